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
/** Where Play does not stop, a claim is checked for so many more epochs, which take about half a minute to watch. */
const FAR = 3000;

/** The control that each label in bold belongs to. */
const LABELS = {
  play: /^Play$/,
  step: /^Step$/,
  reset: /^Reset$/,
  seed: /^New seed$/,
  speed: /^Speed$/,
  learningRate: /^Learning rate$/,
  loss: /^Loss$/,
  l2: /^L2 penalty$/,
  init: /^Scale$/,
  units: /^−$/,
  dataset: /^(Circle|Clouds)$/,
  curves: /^log$/,
  plot: /^(Mistakes|Draw|Confusion)$/,
  inspect: /^(Layers|Landscape|Backpropagation|Bias|Stage|Race rate|hidden space)$/,
};

const SUMMARIES = {
  every: (values) => values,
  median: (values) => [values.toSorted((a, b) => a - b)[values.length >> 1]],
  mean: (values) => [values.reduce((sum, value) => sum + value) / values.length],
};

const isWithin = (value, [low, high]) => value !== null && value >= low && value <= high;

function assertWithin(value, bounds, check) {
  assert.ok(isWithin(value, bounds), `got ${value} for ${JSON.stringify(check)}`);
}

/** The value of a check's measure for a trainer as it is now. */
async function measured(trainer, { measure, atLeast }) {
  const [name, ...parameters] = [measure].flat();
  const value = await MEASURES[name](trainer, ...parameters);
  return atLeast === undefined ? value : Number(value >= atLeast);
}

const isChosen = (trainer, { startingSign }) =>
  !startingSign || Math.sign(trainer.save().weights.at(-1).w[0][0]) === startingSign;

async function checkSeeds(experiment, check) {
  const { epochs, seeds = SEEDS } = check;
  const values = [];
  for (const seed of range(seeds, experiment.seed ?? 1)) {
    await after(0, { ...experiment, seed }, async (trainer) => {
      if (!isChosen(trainer, check)) return;
      trainer.train(epochs);
      values.push(await measured(trainer, check));
    });
  }
  const summaries = Object.keys(SUMMARIES).filter((summary) => check[summary]);
  assert.ok(values.length >= seeds / 3 && summaries.length > 0, "a check has runs, and bounds for them");
  for (const summary of summaries) {
    for (const value of SUMMARIES[summary](values)) assertWithin(value, check[summary], check);
  }
}

/** The last epoch at which a student may read a claim beside its run. */
function lastWatched({ text, stopAt, still, kind }, { compare }, { epochs, until }) {
  if (until) {
    assert.match(text.join(" "), new RegExp(`epoch ${until}\\b|\\b${until} epochs`), "the words name that epoch");
    return until;
  }
  if (epochs === 0 || still || compare || kind === "predict") return epochs;
  return stopAt >= epochs ? stopAt : epochs + FAR;
}

/** The scene's own seed, at every epoch from the check's on. */
async function checkSeenRun(experiment, check, last) {
  const bounds = check.seen ?? check.every;
  assert.ok(bounds || !check.median || check.epochs === 0, "a claim about the typical run bounds the student's too");
  if (!bounds) return;
  await after(0, experiment, async (trainer) => {
    if (!isChosen(trainer, check)) return;
    const values = [];
    for (let epoch = check.epochs; epoch <= last; epoch++) {
      trainer.train(epoch - trainer.epoch);
      values.push([epoch, await measured(trainer, check)]);
      if (trainer.metrics().status !== "training") break;
    }
    const outside = values.filter(([, value]) => !isWithin(value, bounds));
    assert.deepEqual(
      outside.slice(0, 3),
      [],
      `${outside.length} epochs of the student's run miss ${JSON.stringify(check)}`,
    );
  });
}

async function checkRuns(step, scene, check) {
  const experiment = { ...scene.experiment, ...check.change };
  await checkSeeds(experiment, check);
  await checkSeenRun(experiment, check, lastWatched(step, scene, check));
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

    const sceneAt = (at) => {
      const start = steps.slice(0, at + 1).findLast((step) => step.experiment);
      return { experiment: { ...experiment, ...start.experiment }, compare: start.compare };
    };

    test("each step lights up what its words name", () => {
      for (const [at, { text, point = [] }] of steps.entries()) {
        const bold = text
          .join(" ")
          .replace(/`.*?`/g, "")
          .split("*")
          .filter((_, part) => part % 2);
        const labels = sceneAt(at).compare ? { curves: /^Converged$/ } : LABELS;
        const named = Object.keys(labels).filter((control) => bold.some((words) => labels[control].test(words)));
        assert.ok(point.length > 0, `step ${at + 1} points at something`);
        for (const control of named) assert.ok(point.includes(control), `step ${at + 1} points at ${control}`);
      }
    });

    for (const [at, step] of steps.entries()) {
      const { text, choices = [], claims = {} } = step;
      const scene = sceneAt(at);
      for (const [words, checks] of Object.entries(claims)) {
        test(`step ${at + 1}: ${words}`, async () => {
          assert.ok(
            [...text, ...choices.map(({ feedback }) => feedback)].join(" ").includes(words),
            "a claim quotes its step",
          );
          for (const check of checks)
            await (check.measure ? checkRuns(step, scene, check) : checkComparison(scene, check));
        });
      }
    }
  });
}

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

test("the page is given the lessons' words, and none of their checks", async () => {
  const { listLessons, moreLessons } = await tsImport("../../scripts/lessons.ts", import.meta.url);
  const page = JSON.stringify([listLessons(), moreLessons()]);
  assert.ok(page.includes("Closing the circle"));
  assert.ok(page.includes("Each contour joins places of equal loss"));
  assert.doesNotMatch(page, /worstMissOfSquare|weightAfterStep/);
});

test("the manual lists every lesson", () => {
  const manual = read("docs/lessons.md").replace(/ +/g, " ");
  for (const { name, title } of LESSONS) assert.ok(manual.includes(`| \`${name}\` | ${title} |`), name);
});
