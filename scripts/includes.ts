import { readFileSync } from "node:fs";
import { sep } from "node:path";
import { TaskError } from "./shell.ts";

/** The core's folders, from the lowest. The JSON library stands among them, so that none before it can use JSON. */
const ORDER = ["base", "math", "nn", "data", "training", "nlohmann", "experiment", "analysis", "api"];

function faultsIn(file: string): string[] {
  const own = ORDER.indexOf(file.split(sep)[1] ?? "");
  if (own < 0) return [`${file} is in none of the core's folders`];
  const includes = readFileSync(file, "utf8").matchAll(/^\s*#\s*include\s*([<"])([^/>"]*).*/gm);
  return [...includes]
    .filter(([, bracket, folder = ""]) => (ORDER.includes(folder) ? ORDER.indexOf(folder) > own : bracket === '"'))
    .map(([line]) => `${file}: ${line.trim()}`);
}

/** Refuses a file of the core that includes a later folder, or a header by any path but the one from `core/`. */
export function checkIncludes(files: string[]): void {
  const faults = files.flatMap(faultsIn);
  if (faults.length === 0) return;
  throw new TaskError([`A folder may include only those before it: ${ORDER.join(", ")}.`, ...faults].join("\n"));
}
