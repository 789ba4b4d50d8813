import { readdirSync, readFileSync } from "node:fs";

const FOLDER = "examples/lessons";

/** A file's number gives the order, and the rest of its name is the lesson's. Its claims are only for tests. */
function readLesson(file: string): unknown {
  const text = readFileSync(`${FOLDER}/${file}`, "utf8");
  const lesson = JSON.parse(text, (key, value) => (key === "claims" ? undefined : value));
  return { name: file.replace(/^\d+-|\.json$/g, ""), lesson };
}

export const readLessons = (): unknown[] => readdirSync(FOLDER).sort().map(readLesson);
