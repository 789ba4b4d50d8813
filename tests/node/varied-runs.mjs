// The lists and the generator are spelled out here, so that a seed's run stays the same as the catalog and libraries grow.

import { createHash } from "node:crypto";

const ACTIVATIONS = `relu leaky_relu prelu abs elu selu gelu gelu_learned silu mish softplus sigmoid tanh hard_tanh
  identity step sin softmax maxout rbf`.split(/\s+/);
const CLASSES = ["circle", "xor", "xor_table", "gauss", "moons", "spiral", "blobs"];
const PLANES = [...CLASSES, "plane", "bumps", "addition"];
const CURVES = ["parabola", "sine"];
const OPTIMIZERS = ["sgd", "momentum", "rmsprop", "adam"];
const INITIALIZERS = ["auto", "auto", "auto", "xavier", "he", "lecun", "uniform", "normal", "zeros"];
// With the widths, these reach both layouts of the lanes, and batches of less and more than one block of rows.
const BATCHES = [1, 2, 3, 4, 7, 10, 16, 32, 63, 64, 65, 100, 128, 129, 257, 1000];
const WIDTHS = [1, 2, 3, 4, 5, 8, 9, 16, 17, 33, 70];

function dice(seed) {
  let draws = 0;
  const fraction = () => createHash("sha256").update(`${seed} ${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const pick = (values) => values[Math.floor(fraction() * values.length)];
  const list = (length, make) => Array.from({ length }, (_, index) => make(index));
  return { fraction, pick, list };
}

function table({ fraction, pick, list }) {
  const [rows, columns, classes] = [pick([9, 40, 150]), pick([1, 3, 6, 21]), pick([0, 2, 3, 5])];
  const spread = pick([1, 50]);
  return {
    kind: "table",
    task: classes ? "classification" : "regression",
    inputs: list(rows, () => list(columns, (column) => column + spread * fraction())),
    targets: list(rows, (row) => (classes ? row % classes : spread * fraction())),
  };
}

const settings = ({ pick }) => ({
  optimizer: { kind: pick(OPTIMIZERS), learningRate: pick([0.001, 0.01, 0.03, 0.03, 0.1, 1, 100]) },
  batchSize: pick(BATCHES),
  l1: pick([0, 0, 0.003]),
  l2: pick([0, 0, 0.01]),
  goal: pick([{}, {}, { trainLoss: 0.2 }]),
});

function outputAndLoss({ pick }, data) {
  const hasClasses = data.task === "classification" || CLASSES.includes(data.kind);
  const bias = pick([true, true, false]);
  if (hasClasses && pick([true, false])) return { output: { bias, activation: pick([undefined, "softmax"]) } };
  const activation = pick(["identity", "sigmoid", "tanh", hasClasses ? "softmax" : "identity"]);
  return { output: { bias, activation }, loss: pick(["mse", "half_mse"]) };
}

/** An experiment, with a change to make and a weight to set while it runs. */
export function variedRun(seed) {
  const random = dice(seed);
  const { pick, list } = random;
  const data = {
    ...(seed % 3 ? { kind: pick([...PLANES, ...CURVES]), count: pick([8, 30, 200, 400]) } : table(random)),
    testFraction: pick([0, 0.25, 0.5]),
    standardize: pick([true, false]),
  };
  const experiment = {
    seed,
    data,
    features: PLANES.includes(data.kind) ? pick([undefined, ["x1", "x2^2", "x1*x2", "sin(x2)"]]) : undefined,
    layers: list(pick([0, 1, 1, 2, 2, 3]), () => ({
      units: pick(WIDTHS),
      activation: pick(ACTIVATIONS),
      bias: pick([true, true, false]),
    })),
    ...outputAndLoss(random, data),
    ...settings(random),
    shuffle: pick([true, true, false]),
    init: { kind: pick(INITIALIZERS), bias: pick([0, 0.1, "random"]) },
    changes: pick([[], [{ epoch: 2, change: settings(random) }]]),
  };
  const edit = { layer: 0, unit: 0, name: "w", input: 0, value: 0.5 };
  return { experiment, change: pick([undefined, settings(random)]), edit: pick([undefined, undefined, edit]) };
}

/** The same with layers wide enough to skip the zeros of ReLU, which the first release multiplied like any number. */
export function wideRun(seed) {
  const run = variedRun(seed);
  const { pick, list } = dice(`wide ${seed}`);
  run.experiment.layers = list(pick([2, 3]), () => ({
    units: pick([97, 128, 141, 256]),
    activation: pick(["relu", "relu", "relu", "maxout", "step"]),
    bias: pick([true, true, false]),
  }));
  return run;
}

export async function digestOfRun(createTrainer, { experiment, change, edit }) {
  const trainer = await createTrainer(experiment);
  const seen = [trainer.save().weights];
  trainer.train(3);
  if (change) trainer.update(change);
  if (edit && trainer.metrics().status !== "diverged") trainer.edit(edit);
  trainer.train(3);
  const columns = experiment.data.inputs?.[0].length ?? (CURVES.includes(experiment.data.kind) ? 1 : 2);
  const rows = [-1, 0.25, 3].map((value) => Array(columns).fill(value));
  seen.push(trainer.save().weights, trainer.metrics(), trainer.history(), trainer.predict(rows));
  trainer.dispose();
  // Keys are sorted, since their order is no part of a result.
  // These runs have no validation rows, and the digests were taken without those two null measures.
  const isMeasured = ([key, value]) => !key.startsWith("validation") || value !== null;
  const sorted = (_, value) =>
    value?.constructor === Object ? Object.entries(value).filter(isMeasured).sort() : value;
  return createHash("sha256").update(JSON.stringify(seen, sorted)).digest("hex").slice(0, 8);
}
