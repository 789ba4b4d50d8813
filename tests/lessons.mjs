import { readFileSync } from "node:fs";

const read = (name) => JSON.parse(readFileSync(new URL(`../examples/lessons/${name}.json`, import.meta.url), "utf8"));

export const COURSES = read("courses");

/** The lessons in order, as their files have them, claims and all. */
export const LESSONS = COURSES.flatMap(({ lessons }) => lessons).map((name) => ({ name, ...read(name) }));

/** A teacher's own lesson, with a step of each sort. */
export const OWN_LESSON = {
  title: "Inside & <outside>",
  experiment: { data: { kind: "circle" }, layers: [{ units: 4, activation: "tanh" }] },
  steps: [
    {
      text: "What shape will the boundary have?",
      choices: [
        { text: "A line", feedback: "Each unit bends." },
        { text: "A loop", feedback: "Four units can enclose a region.", right: true },
      ],
    },
    { kind: "run", text: "Press *Play*.", stopAt: 12, controls: ["seed"], point: ["play"] },
    { kind: "explain", text: "- Each unit is $\\tanh(w_1 x_1 + w_2 x_2 + b)$.\n- The output adds them." },
    {
      text: "Now without a hidden layer.",
      challenge: read("../challenges/right-features"),
    },
    { title: "Well done", text: "That is all.", experiment: { seed: 7 } },
  ],
};
