import { readdirSync, readFileSync } from "node:fs";

const folder = new URL("../examples/lessons/", import.meta.url);

/** The lessons as their files have them, claims and all. */
export const LESSONS = readdirSync(folder)
  .sort()
  .map((file) => ({
    name: file.replace(/^\d+-|\.json$/g, ""),
    ...JSON.parse(readFileSync(new URL(file, folder), "utf8")),
  }));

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
      challenge: JSON.parse(readFileSync(new URL("../challenges/right-features.json", folder), "utf8")),
    },
    { title: "Well done", text: "That is all.", experiment: { seed: 7 } },
  ],
};
