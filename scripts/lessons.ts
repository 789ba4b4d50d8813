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

/** A line does not break inside a short term, such as w − 1. */
const unbroken = (words: string) => words.replace(/ ([−+×]) (?=\d|[a-z]\b)/g, "\u00a0$1\u00a0");

/** A lesson's claims are only for tests. */
function read(name: string) {
  return JSON.parse(readFileSync(`examples/lessons/${name}.json`, "utf8"), (key, value) => {
    if (key === "claims") return;
    // Code is to be typed or copied as it stands.
    const isProse = key === "text" && Array.isArray(value) && !value.join().includes("`");
    return isProse ? value.map(unbroken) : value;
  });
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
