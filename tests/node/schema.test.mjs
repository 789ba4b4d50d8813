import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import Ajv from "ajv";
import { catalog, readTable } from "mlp-playground";
import { after, withActivation } from "./support.mjs";

const ajv = new Ajv({ strict: true });
const validate = ajv.compile(createRequire(import.meta.url)("mlp-playground/experiment.schema.json"));
const assertValid = (experiment) => assert.ok(validate(experiment), ajv.errorsText(validate.errors));

/** Only an error with a `path` is a refusal. Any other is a crash, and fails the test. */
const coreTakes = (experiment) =>
  after(0, experiment, () => true).catch((error) => {
    if (typeof error?.path !== "string") throw error;
    return false;
  });

test("the examples are valid", () => {
  const folder = new URL("../../examples/experiments/", import.meta.url);
  for (const name of readdirSync(folder)) assertValid(JSON.parse(readFileSync(new URL(name, folder), "utf8")));
});

test("what a trainer saves is valid, for every activation and data set, and for a table", async () => {
  const { activations, datasets } = await catalog();
  const { data } = await readTable("size,colour,price\n1.5,red,2.5\n2,blue,3.1\n7,red,4.9\n4,blue,1.2\n");
  const experiments = [
    ...activations.map(({ name }) => withActivation(name)),
    ...datasets.map(({ name }) => ({ data: { kind: name } })),
    { data },
  ];
  for (const experiment of experiments) {
    await after(1, experiment, (trainer) => {
      trainer.update({ l2: 0.1, goal: { trainLoss: 0 } });
      assertValid(trainer.save());
      assertValid(trainer.experiment());
    });
  }
});

/** Copies of a value with one part replaced, or one unknown key added. */
function* mutations(value) {
  yield* [null, true, "word", -1, 0, 0.5, 2, 1025, [], {}];
  if (typeof value !== "object") return;
  if (!Array.isArray(value)) yield { ...value, unknown: 1 };
  for (const [key, member] of Object.entries(value)) {
    for (const mutated of mutations(member)) yield Object.assign(structuredClone(value), { [key]: mutated });
  }
}

test("it agrees with the core on every one-place change to an experiment", async () => {
  const base = {
    version: 1,
    seed: 1,
    data: { kind: "circle", count: 20, noise: 0.1, standardize: true },
    features: ["x1", "sin(x2)"],
    layers: [
      { activation: "maxout", pieces: 2 },
      { activation: "rbf", width: 1 },
      { activation: "elu", alpha: 1 },
      { units: 3, bias: true },
    ],
    output: { activation: "sigmoid", bias: true },
    loss: "mse",
    shuffle: true,
    optimizer: { kind: "adam", learningRate: 0.1 },
    batchSize: 5,
    l1: 0,
    l2: 0,
    init: { kind: "he", scale: 1, bias: "random" },
    goal: { trainLoss: 0.1, trainAccuracy: 1 },
    changes: [{ epoch: 3, change: { batchSize: 2 } }],
  };
  const disagreements = [];
  for (const experiment of mutations(base)) {
    if (validate(experiment) !== (await coreTakes(experiment))) disagreements.push(JSON.stringify(experiment));
  }
  assert.deepEqual(disagreements, []);
});
