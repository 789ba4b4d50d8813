import { readFileSync } from "node:fs";

/** These play with the page's script alone. The script has only the titles of the others, which lie in a side file. */
const IN_SCRIPT = [
  "one-neuron",
  "linear",
  "circle",
  "parabola",
  "xor",
  "vanishing",
  "dying-relu",
  "maxout",
  "unusual-units",
  "fair-contest",
  "output-and-loss",
  "overfitting",
];

/** A lesson's claims are only for tests. */
function read(name: string) {
  const text = readFileSync(`examples/lessons/${name}.json`, "utf8");
  return JSON.parse(text, (key, value) => (key === "claims" ? undefined : value));
}

function readAll() {
  const courses: { title: string; lessons: string[] }[] = read("courses");
  return courses.flatMap(({ title, lessons }) => lessons.map((name) => ({ name, course: title, lesson: read(name) })));
}

/** The module `examples:lessons`: every lesson in order, and whole if it is in the script. */
export const listLessons = (): unknown[] =>
  readAll().map(({ name, course, lesson }) => ({
    name,
    course,
    title: lesson.title,
    lesson: IN_SCRIPT.includes(name) ? lesson : undefined,
  }));

/** The module `examples:more-lessons`: the lessons of the side file, by name. */
export function moreLessons() {
  const entries = readAll().flatMap(({ name, lesson }) => (IN_SCRIPT.includes(name) ? [] : [[name, lesson]]));
  return { contents: JSON.stringify(Object.fromEntries(entries)), loader: "json" } as const;
}
