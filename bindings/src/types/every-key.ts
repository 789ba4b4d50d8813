// Experiments that use every key of the types in `experiment.ts`. The build has tsc check them against those types,
// and then has the core read them and write them back, so neither side can rename a key alone.
import type { Change, Experiment, FullExperiment, GeneratedData, TableData } from "./experiment.ts";

/** With every optional key, at every depth. */
type Whole<Value> = Value extends object ? { [Key in keyof Value]-?: Whole<Value[Key]> } : Value;

const change: Whole<Change> = {
  optimizer: { kind: "sgd", learningRate: 0.5 },
  batchSize: 2,
  l1: 0.25,
  l2: 0.125,
  goal: { trainLoss: 0, testLoss: 0, trainAccuracy: 1, testAccuracy: 1 },
  weights: [
    { w: [[1]], b: [0], slope: [0.5] },
    { w: [[1]], b: [0] },
  ],
};

const generated: Whole<GeneratedData> = { kind: "circle", count: 4, noise: 0, testFraction: 0.5, standardize: true };

const table: Whole<TableData> = {
  kind: "table",
  task: "classification",
  inputs: [[0], [1]],
  targets: [0, 1],
  testFraction: 0.5,
  standardize: true,
  inputNames: ["colour=red"],
  targetName: "ripe",
  classes: ["no", "yes"],
  categories: [{ name: "colour", column: 0, values: ["red"] }],
  bounds: [[0, 1]],
  scales: [[0, 1]],
  split: ["train", "test"],
};

/** @internal */
export const EVERY_KEY = [generated, table].map((data): Whole<Experiment> & Whole<FullExperiment> => ({
  version: 1,
  seed: 2,
  data,
  features: ["x1"],
  layers: [{ units: 1, activation: "prelu", bias: true, learned: { slope: 0.5 } }],
  output: { activation: "sigmoid", bias: true },
  loss: "mse",
  shuffle: false,
  init: { kind: "he", scale: 2, bias: 0 },
  ...change,
  changes: [{ epoch: 1, change }],
}));
