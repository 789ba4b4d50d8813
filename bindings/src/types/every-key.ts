// Experiments that use every key of the types in `experiment.ts`. The build has tsc check them against those types,
// and then has the core read them and write them back, so neither side can rename a key alone.
import type {
  Change,
  Experiment,
  FullExperiment,
  GeneratedData,
  LayerWeights,
  Optimizer,
  TableData,
} from "./experiment.ts";

/** With every optional key, at every depth. */
type Whole<Value> = Value extends object ? { [Key in keyof Value]-?: Whole<Value[Key]> } : Value;

/** No optimizer takes every option. */
const optimizers = [
  { kind: "momentum", learningRate: 0.5, momentum: 0.5 },
  { kind: "adamw", learningRate: 0.5, beta1: 0.5, beta2: 0.5, weightDecay: 0.5 },
] as const;
({ ...optimizers[0], ...optimizers[1] }) satisfies Whole<Optimizer>;

const change = {
  batchSize: 2,
  l1: 0.25,
  l2: 0.125,
  goal: { trainLoss: 0, testLoss: 0, trainAccuracy: 1, testAccuracy: 1 },
  clip: 1,
  stop: { epochs: 3, patience: 2 },
  weights: [
    { w: [[1]], b: [0], gain: [1], shift: [0], learned: { a: [0.5] } },
    { w: [[1]], b: [0] } as Whole<LayerWeights>,
  ],
} satisfies Whole<Omit<Change, "optimizer" | "schedule">>;

const shares = { testFraction: 0.25, validationFraction: 0.25, labelNoise: 0.5, hideTest: true };

const generated: Whole<GeneratedData> = {
  kind: "formula",
  formula: "x1 > x2",
  count: 4,
  noise: 0,
  ...shares,
  standardize: true,
};

const table: Whole<TableData> = {
  kind: "table",
  task: "classification",
  inputs: [[0], [1], [null], [1]],
  targets: [0, 1, 1, 0],
  ...shares,
  standardize: true,
  inputNames: ["colour=red"],
  targetName: "ripe",
  classes: ["no", "yes"],
  categories: [{ name: "colour", column: 0, values: ["red"] }],
  bounds: [[0, 1]],
  scales: [[0, 1]],
  split: ["train", "train", "validation", "test"],
  groupCopies: true,
  image: { width: 1, height: 1 },
};

const variants = [
  { data: generated, optimizer: optimizers[0], schedule: { kind: "step", every: 2, factor: 0.5 } },
  { data: table, optimizer: optimizers[1], schedule: { kind: "cosine", epochs: 2 } },
] as const;

type Rest<Of> = Whole<Omit<Of, "optimizer" | "changes">>;

const experiments = variants.map(({ data, ...training }): Rest<Experiment> & Rest<FullExperiment> & FullExperiment => ({
  version: 1,
  seed: 2,
  data,
  features: ["x1"],
  layers: [
    {
      units: 1,
      activation: "formula",
      formula: "a * z",
      bias: true,
      learned: { a: 0.5 },
      norm: "layer",
      dropout: 0.5,
      residual: true,
    },
  ],
  output: { activation: "sigmoid", bias: true },
  loss: "mse",
  classWeights: "balanced",
  shuffle: false,
  init: { kind: "he", scale: 2, bias: 0 },
  ...change,
  ...training,
  changes: [{ epoch: 1, change: { ...change, ...training } }],
}));

/** With its test rows hidden, an experiment can have no goal for them, so each is tried both ways. */
const valid = experiments.flatMap(({ changes, data: { hideTest, ...data }, ...rest }) => [
  { ...rest, data, changes },
  { ...rest, data: { ...data, hideTest }, goal: { trainLoss: 0 } },
]);

/** @internal Pictures are written without `features`. */
export const EVERY_KEY = valid.map(({ features, ...rest }) => ("image" in rest.data ? rest : { ...rest, features }));
