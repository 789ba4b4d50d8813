import { countOf, formatCount } from "../format.ts";
import { engine } from "../shared-engine.ts";
import { readTableFor, readTableWith } from "../tables/read-table.ts";
import type { TableOptions, TableReading, TableRefusal } from "../tables/types.ts";
import type { FullExperiment } from "../types/index.ts";
import { blaming } from "./faults.ts";
import { nameOf, readBytes } from "./input.ts";
import { warn } from "./terminal.ts";

/** The options that say how to read the table after --data. */
export interface DataOptions extends Pick<TableOptions, "task" | "decimal" | "header" | "missing"> {
  target?: string;
  ignore?: string[];
  use?: string[];
}

function reportReading(name: string, { data, classes, columns, droppedRows }: TableReading): void {
  const task = classes.length > 0 ? `${classes.length} classes` : "a number";
  const inputs = columns.filter(({ role }) => role === "input").length;
  const size = `${countOf(data.targets.length, "row")}; predicting "${data.targetName}" (${task})`;
  warn(`${name}: ${size} from ${countOf(inputs, "column")}`);
  for (const { name: column, role, reason } of columns) {
    if (role === "ignored" && reason) warn(`${name}: left out "${column}", which ${reason}`);
  }
  if (droppedRows > 0) warn(`${name}: dropped ${countOf(droppedRows, "row")} with a missing cell`);
}

function reportKept(name: string, { data, header }: TableReading): void {
  const matched = header ? "matched by name" : "taken in the order of its own table, as this one has no header";
  warn(`${name}: the saved network goes on with its weights and its scaling; columns are ${matched}`);
  if (!data.split) return;
  const tested = formatCount(data.split.filter((part) => part === "test").length);
  warn(`${name}: rows that it was trained on stay training rows; test rows: ${tested}`);
}

/** Adds the option to a refusal that a word among numbers caused. */
function suggestMissing(error: TableRefusal): never {
  const word = error.columns?.find(({ strayWord }) => error.message.includes(`"${strayWord}"`))?.strayWord;
  if (word) error.message += ` (--missing ${JSON.stringify(word)})`;
  throw error;
}

/** A table as an experiment's data: for a new network, or for more training of a `trained` one. */
export async function readData(
  path: string,
  options: DataOptions,
  trained?: FullExperiment,
): Promise<TableReading["data"]> {
  const { target, task, decimal, header, missing, ignore = [], use = [] } = options;
  const roles = Object.fromEntries([...use.map((name) => [name, "input"]), ...ignore.map((name) => [name, "ignored"])]);
  const choices = { target, task, decimal, header, missing, roles };
  const [core, bytes, name] = [await engine(), await readBytes(path), nameOf(path)];
  const read = async () =>
    trained ? readTableFor(core, trained, bytes, choices) : readTableWith(core, bytes, choices);
  const blamed = trained ? `${name}, read for the saved network` : name;
  const reading = await blaming(blamed, () => read().catch(suggestMissing));
  reportReading(name, reading);
  if (trained) reportKept(name, reading);
  return reading.data;
}
