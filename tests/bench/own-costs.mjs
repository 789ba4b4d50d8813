// What each choice costs beside the same epoch without it.
import { asFormula, catalog, createTrainer } from "../../dist/package/index.js";
import { experimentFor } from "./peers/ours.mjs";
import { table, times } from "./report.mjs";
import { race, sampler } from "./timing.mjs";
import { WORKLOADS } from "./workloads.mjs";

const SHAPES = WORKLOADS.slice(1, 5);

/** A variant has a `label`, and any of: `change(workload)`, epochs to train `first`, and its own way to `run`. */
async function timesBesideBase(workload, variants, activation = "tanh") {
  const base = { ...experimentFor({ ...workload, activation }), weights: undefined };
  const trainers = [];
  const samplers = [];
  for (const { change, first = 0, run = (trainer, epochs) => trainer.train(epochs) } of [{}, ...variants]) {
    const trainer = await createTrainer({ ...base, ...change?.(workload) });
    trainer.trainWithin(first, 3000);
    trainers.push(trainer);
    samplers.push(await sampler((epochs) => run(trainer, epochs), 0.05));
  }
  const [usual, ...others] = await race(samplers, { rounds: 9 });
  for (const trainer of trainers) trainer.dispose();
  return others.map(({ median }) => times(median / usual.median));
}

const HEADER = ["", ...SHAPES.map(({ shape, batchSize }) => `${shape.join("-")}, batch ${batchSize}`)];

async function compareWithBase(title, variants) {
  const columns = [];
  for (const workload of SHAPES) columns.push(await timesBesideBase(workload, variants));
  table(
    title,
    HEADER,
    variants.map(({ label }, row) => [label, ...columns.map((column) => column[row])]),
  );
}

const layersOf = ({ shape }, activation) => shape.slice(1, -1).map((units) => ({ units, activation }));

export async function choices() {
  const { activations, optimizers } = await catalog();
  await compareWithBase("An epoch with each activation and optimizer, beside tanh and SGD", [
    ...activations.map(({ name }) => ({ label: name, change: (workload) => ({ layers: layersOf(workload, name) }) })),
    ...optimizers.map(({ name }) => ({
      label: name,
      change: () => ({ optimizer: { kind: name, learningRate: 0.001 } }),
    })),
  ]);
}

export async function formulas() {
  const rows = [];
  for (const { name } of (await catalog()).activations) {
    const spelled = name !== "formula" && (await asFormula({ activation: name }));
    if (!spelled) continue;
    const change = (workload) => ({ layers: layersOf(workload).map((layer) => ({ ...layer, ...spelled })) });
    const row = [name];
    for (const workload of SHAPES) row.push(...(await timesBesideBase(workload, [{ change }], name)));
    rows.push(row);
  }
  table("An epoch with an activation typed as a formula, beside the built-in one (target: 1.5× at most)", HEADER, rows);
}

export async function extras() {
  const adam = { kind: "adam", learningRate: 0.01 };
  const dead = (workload) => ({ layers: layersOf(workload, "relu"), init: { bias: -5 }, optimizer: adam, l2: 0.1 });
  const eachEpoch = (after) => (trainer, epochs) => {
    for (let epoch = 0; epoch < epochs; epoch++) after(trainer, trainer.train(1));
  };
  await compareWithBase("An epoch with each extra, beside plain tanh and SGD", [
    { label: "shuffling", change: () => ({ shuffle: true }) },
    { label: "a goal", change: () => ({ goal: { trainLoss: 0 } }) },
    { label: "L1 and L2", change: () => ({ l1: 1e-5, l2: 1e-5 }) },
    ...Object.entries({
      dropout: { dropout: 0.2 },
      "batch norm": { norm: "batch" },
      "layer norm": { norm: "layer" },
    }).map(([label, operation]) => ({
      label,
      change: (workload) => ({
        layers: layersOf(workload, "tanh").map((layer) => ({ ...layer, ...operation })),
        // Batch norm cannot train on single rows.
        ...(operation.norm === "batch" && workload.batchSize === 1 && { batchSize: 2 }),
      }),
    })),
    {
      label: "skips, where a layer is as wide as its input",
      change: (workload) => ({
        layers: layersOf(workload, "tanh").map((layer, at) => ({
          ...layer,
          residual: layer.units === workload.shape[at],
        })),
      }),
    },
    { label: "clipping", change: () => ({ clip: 0.1 }) },
    { label: "train(1) for each epoch", run: eachEpoch(() => {}) },
    { label: "train(1) and metrics()", run: eachEpoch((trainer) => trainer.metrics()) },
    { label: "Adam, early", change: () => ({ optimizer: { ...adam, learningRate: 1e-6 } }) },
    { label: "Adam, late and saturated", change: () => ({ optimizer: adam }), first: 20_000 },
    { label: "Adam and L2, dead ReLUs", change: dead, first: 2000 },
  ]);
}
