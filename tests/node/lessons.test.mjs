// Runs every claim in examples/lessons. docs/lessons.md describes the format.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { catalog, compare } from "mlp-playground";
import { tsImport } from "tsx/esm/api";
import { LESSONS } from "../lessons.mjs";
import { MEASURES } from "./lesson-measures.mjs";
import { after, range } from "./support.mjs";

const SEEDS = 30;

const SUMMARIES = {
  every: (values) => values,
  median: (values) => [values.toSorted((a, b) => a - b)[values.length >> 1]],
  mean: (values) => [values.reduce((sum, value) => sum + value) / values.length],
};

function assertWithin(value, [low, high], check) {
  assert.ok(value !== null && value >= low && value <= high, `got ${value} for ${JSON.stringify(check)}`);
}

async function checkRuns(scene, check) {
  const { change, epochs, seeds = SEEDS, measure, startingSign, atLeast, ...bounds } = check;
  const experiment = { ...scene.experiment, ...change };
  const [name, ...parameters] = [measure].flat();
  const values = [];
  for (const seed of range(seeds, experiment.seed ?? 1)) {
    await after(0, { ...experiment, seed }, async (trainer) => {
      if (startingSign && Math.sign(trainer.save().weights.at(-1).w[0][0]) !== startingSign) return;
      trainer.train(epochs);
      const value = await MEASURES[name](trainer, ...parameters);
      values.push(atLeast === undefined ? value : Number(value >= atLeast));
    });
  }
  assert.ok(values.length >= seeds / 3 && Object.keys(bounds).length > 0, "a check has runs, and bounds for them");
  for (const [summary, bound] of Object.entries(bounds)) {
    for (const value of SUMMARIES[summary](values)) assertWithin(value, bound, check);
  }
}

const comparisons = new Map();

async function checkComparison(scene, check) {
  const spec = { base: scene.experiment, ...scene.compare, epochs: check.epochs ?? scene.compare.epochs };
  const key = JSON.stringify(spec);
  if (!comparisons.has(key)) comparisons.set(key, await compare(spec));
  const { verdict, variants } = comparisons.get(key);
  if (check.verdict) return assert.ok(verdict.sentence.includes(check.verdict), verdict.sentence);
  const variant = variants.find(({ name }) => name === check.variant);
  const value = check.result.split(".").reduce((part, name) => part[name], variant);
  assertWithin(value, check.within, check);
}

const { controls } = await catalog();

for (const { name, experiment, steps } of LESSONS) {
  describe(name, () => {
    test("asks for a prediction, runs, explains, and ends with something to try", () => {
      assert.deepEqual(new Set(steps.map(({ kind }) => kind)), new Set(["predict", "run", "explain", "try"]));
      assert.ok(steps[0].experiment && steps.at(-1).kind === "try");
      for (const [at, step] of steps.entries()) {
        for (const wanted of step.controls ?? []) assert.ok(controls.some((control) => control.name === wanted));
        if (step.kind === "explain") assert.ok(step.claims, `step ${at + 1} explains, and so has claims`);
        if (step.kind !== "predict") continue;
        assert.equal(step.choices.filter(({ right }) => right).length, 1);
        assert.deepEqual([steps[at + 1].kind, steps[at + 2].kind], ["run", "explain"]);
      }
    });

    for (const [at, { text, choices = [], claims = {} }] of steps.entries()) {
      const start = steps.slice(0, at + 1).findLast((step) => step.experiment);
      const scene = { experiment: { ...experiment, ...start.experiment }, compare: start.compare };
      for (const [words, checks] of Object.entries(claims)) {
        test(`step ${at + 1}: ${words}`, async () => {
          assert.ok(
            [...text, ...choices.map(({ feedback }) => feedback)].join(" ").includes(words),
            "a claim quotes its step",
          );
          for (const check of checks) await (check.measure ? checkRuns : checkComparison)(scene, check);
        });
      }
    }
  });
}

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

test("the page is given the lessons' words, and none of their checks", async () => {
  const { readLessons } = await tsImport("../../scripts/lessons.ts", import.meta.url);
  const page = JSON.stringify(readLessons());
  assert.ok(page.includes("Closing the circle"));
  assert.ok(!page.includes("worstMissOfSquare"));
});

test("the manual lists every lesson", () => {
  const manual = read("docs/lessons.md").replace(/ +/g, " ");
  for (const { name, title } of LESSONS) assert.ok(manual.includes(`| \`${name}\` | ${title} |`), name);
});
