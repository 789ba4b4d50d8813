import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { explain, memoryInUse } from "mlp-playground";
import { drawsFrom } from "../bench/planted-faults.mjs";
import { after, range, withActivation, XOR } from "./support.mjs";

const FAILURES = JSON.parse(readFileSync(new URL("../reference/failures.json", import.meta.url)));
const sgd = (learningRate) => ({ optimizer: { kind: "sgd", learningRate } });
const changedKeys = (findings) =>
  findings.flatMap(({ remedies }) => remedies.flatMap(({ change }) => Object.keys(change)));

/** The share of the variation explained, or the mean of the classes' accuracies, measured without the diagnosis. */
function scoreOf(trainer) {
  const { confusion, regression } = trainer.outcomes();
  if (regression) return Math.max(0, regression.rSquared);
  const shares = confusion.map((row, label) => row[label] / row.reduce((sum, count) => sum + count));
  return shares.reduce((sum, share) => sum + share) / shares.length;
}

async function meanScore(epochs, experiment) {
  const scores = await Promise.all(range(5, 9000).map((seed) => after(epochs, { ...experiment, seed }, scoreOf)));
  return scores.reduce((sum, score) => sum + score) / scores.length;
}

for (const { name, kind, epochs, experiment } of FAILURES) {
  test(`${name} is ${kind}, and its remedy works on other seeds`, async () => {
    const [first] = await explain(experiment, { epochs });
    assert.equal(first.kind, kind);
    if (kind === "no_signal") return assert.deepEqual(first.remedies, []);
    for (const { trial } of first.remedies) assert.ok(trial.after > trial.before && 2 * trial.helped > trial.seeds);
    const before = await meanScore(epochs, experiment);
    const mended = await meanScore(epochs, { ...experiment, ...first.remedies[0].change });
    assert.ok(mended > before + 0.12, `from ${before} to ${mended}`);
  });
}

const DEEP = withActivation("sigmoid", [6, 6, 6, 6, 6]);
/** [title, the key that its first remedy changes, experiment] */
const HELD_BACK = [
  ["Too much dropout", "layers", { layers: [{ units: 8, dropout: 0.9 }] }],
  ["No learning rate left", "schedule", { schedule: { kind: "cosine", epochs: 2 } }],
  ["Clipped too hard", "clip", { ...sgd(0.03), clip: 0.0001 }],
  ["Stopped too soon", "stop", { stop: { epochs: 2 } }],
  ["Weight decay too strong", "optimizer", { optimizer: { kind: "adamw", weightDecay: 20 } }],
  ["Vanishing gradient", "layers", { ...DEEP, ...sgd(0.03) }],
  ["Inputs left out", "features", { features: ["x1"] }],
  ["Diverged", "optimizer", { data: { kind: "plane" }, ...sgd(3) }],
];

for (const [title, key, experiment] of HELD_BACK) {
  test(`finds "${title}", and mends it through ${key}`, async () => {
    const [first] = await explain(experiment, { epochs: 200 });
    assert.deepEqual([first.title, Object.keys(first.remedies[0].change)], [title, [key]]);
    assert.ok(await after(200, { ...experiment, ...first.remedies[0].change }, (run) => run.trend().goodFit));
  });
}

test("batch norm, clipping, dropout and early stopping are offered where they help", async () => {
  const labels = async (experiment, lock) =>
    (await explain(experiment, { lock })).flatMap(({ remedies }) => remedies.map(({ label }) => label)).join();
  assert.match(await labels({ ...DEEP, ...sgd(0.03) }), /batch norm/);
  assert.match(await labels({ data: { kind: "plane" }, ...withActivation("tanh", [8, 8]), ...sgd(1) }), /Clip/);
  const noisy = { data: { kind: "gauss", noise: 0.5, count: 200 }, ...withActivation("relu", [24, 24]) };
  assert.match(await labels(noisy, ["l1", "l2", "count"]), /Stop early/);
  assert.match(await labels(FAILURES.at(-1).experiment), /dropout/);
});

test("a trial's figures are those of the runs that it names", async () => {
  const [{ remedies }] = await explain({ layers: [{ units: 2 }] });
  const { change, trial } = remedies[0];
  const median = async (experiment) => {
    const runs = await Promise.all(range(trial.seeds, 1).map((seed) => after(trial.epochs, { ...experiment, seed })));
    return runs.map(({ testAccuracy }) => testAccuracy).sort((a, b) => a - b)[(trial.seeds - 1) >> 1];
  };
  assert.deepEqual([trial.before, trial.after], [await median({ layers: [{ units: 2 }] }), await median(change)]);
  assert.match(trial.sentence, /^\d+% instead of \d+%, on 5 of 5 seeds$/);
  assert.equal(trial.measured, "test accuracy after 300 epochs");
});

test("a local minimum is named with how often other seeds succeed, and with one that does", async () => {
  const classic = { ...XOR, layers: [{ units: 2, activation: "tanh" }] };
  const ends = await Promise.all(range(30, 1).map((seed) => after(2000, { ...classic, seed })));
  const seed = 1 + ends.findIndex(({ status }) => status !== "converged");
  const [first] = await explain({ ...classic, seed }, { epochs: 2000 });
  const successes = ends.slice(seed - 1, seed + 9).filter(({ status }) => status === "converged").length;
  assert.deepEqual([first.kind, first.title], ["stuck", "Local minimum"]);
  assert.match(first.message, RegExp(`succeed on ${successes} of 10 seeds`));
  const { change } = first.remedies.find(({ change }) => "seed" in change);
  assert.equal((await after(2000, { ...classic, ...change })).status, "converged");
});

test("a dead layer is named first, even when its remedies are locked", async () => {
  const layers = Array(4).fill({ units: 4, activation: "relu" });
  const dying = { layers, optimizer: { kind: "adam", learningRate: 0.1 }, seed: 2 };
  const [first] = await explain(dying, { epochs: 100, lock: ["network", "training", "data"] });
  assert.equal(first.kind, "dead_units");
});

test("a locked setting is neither offered nor listed as tried", async () => {
  const small = { layers: [{ units: 2 }] };
  const [first, ...rest] = await explain(small, { lock: ["units"] });
  assert.deepEqual([first.kind, first.remedies, rest], ["unexplained", [], []]);
  assert.match(first.message, /None of these helped .*: other seeds; .*raise the learning rate/);
  assert.doesNotMatch(first.message, /units/);
  const findings = await explain({ layers: [] }, { lock: ["layers"] });
  assert.deepEqual([findings[0].kind, changedKeys(findings)], ["linear", ["features"]]);
  const [slow] = await explain(sgd(1e-6), { lock: ["training"] });
  assert.deepEqual([slow.kind, slow.remedies], ["slow", []]);
  await assert.rejects(explain({}, { lock: ["nothing"] }), { path: "lock[0]" });
});

test("healthy runs have no findings, with noisy labels or early stopping too", async () => {
  const stopping = { data: { validationFraction: 0.2, noise: 0.2 }, stop: { patience: 20 } };
  const noisyLabels = { data: { kind: "gauss", labelNoise: 0.2 }, layers: [{ units: 3 }] };
  for (const experiment of [{}, stopping, noisyLabels, { stop: { epochs: 100 } }, { goal: { testAccuracy: 0.8 } }]) {
    for (const seed of range(3, 1))
      assert.deepEqual(await explain({ ...experiment, seed }), [], JSON.stringify(experiment));
  }
});

test("a run that only needs more epochs is told so", async () => {
  const [first] = await explain(sgd(0.03), { epochs: 12 });
  assert.deepEqual([first.kind, first.title], ["slow", "Still learning"]);
});

test("a run that a change on the way has spoiled is told to start again", async () => {
  const changes = [
    { epoch: 5, change: { optimizer: { kind: "adam", learningRate: 30 } } },
    { epoch: 20, change: { optimizer: { kind: "adam" }, clip: 0 } },
  ];
  const experiment = { ...withActivation("relu"), clip: 5, changes };
  const [{ remedies }] = await explain(experiment);
  assert.match(remedies[0].label, /Start again/);
  const mended = await after(300, { ...experiment, ...remedies[0].change }, (run) => [
    run.trend().goodFit,
    run.settings().clip,
  ]);
  assert.deepEqual(mended, [true, undefined]);
});

test("a formula that is not finite stays the cause, and a feature that is not stops no trial", async () => {
  const [first] = await explain({ layers: [{ units: 6, activation: "formula", formula: "log(z)" }] });
  assert.deepEqual([first.title, first.remedies[0].label], ["Formula not finite", "Use Tanh"]);
  const data = {
    kind: "table",
    inputs: range(100, 1).map((x) => [100 * x]),
    targets: range(100).map((x) => Math.sin(x / 8)),
    standardize: false,
  };
  const findings = await explain({ data, features: ["x1", "log(x1)"] });
  assert.ok(findings.length > 0 && !changedKeys(findings).includes("data"));
});

test("a large table is tried on a sample, and its remedy is for the whole table", async () => {
  const { normal } = drawsFrom(1);
  const inputs = range(24_000).map(() => [5000 + 1000 * normal(), 5000 + 1000 * normal()]);
  const data = { kind: "table", inputs, targets: inputs.map(([a, b]) => +(a > b)), standardize: false };
  const [{ kind, remedies }] = await explain({ data, ...withActivation("tanh", [48, 48]) }, { epochs: 20 });
  const { change, trial } = remedies[0];
  assert.deepEqual([kind, change.data.standardize, change.data.inputs.length], ["unscaled", true, inputs.length]);
  assert.ok(trial.rows < 12_000 && trial.after > 0.95);
  assert.match(trial.measured, /on a sample of [\d,]+ examples/);
});

test("the answer repeats, and an abort rejects and frees everything", async () => {
  const experiment = { data: { kind: "spiral" }, layers: [{ units: 2 }] };
  assert.deepEqual(await explain(experiment), await explain(experiment));
  const memory = await memoryInUse();
  await assert.rejects(explain(experiment, { epochs: 1e9, signal: AbortSignal.timeout(20) }), { name: "TimeoutError" });
  const stop = new AbortController();
  const options = { epochs: 3000, signal: stop.signal, onProgress: () => stop.abort() };
  await assert.rejects(explain(experiment, options), { name: "AbortError" });
  await assert.rejects(explain({}, { epochs: -1 }), { path: "epochs" });
  assert.ok((await memoryInUse()) < memory + 10_000);
});

test("batch norm over two rows is named as the cause, and not the learning rate", async () => {
  const [{ title, remedies }] = await explain({ layers: [{ units: 8, norm: "batch" }], batchSize: 2 }, { epochs: 600 });
  assert.equal(title, "Batches too small for batch norm");
  assert.ok(remedies[0].trial.after > 0.9);
});

test("a network that is well ahead of guessing on a few test points is not told that nothing beats it", async () => {
  const experiment = { data: { kind: "moons", count: 60, noise: 0.5 }, ...withActivation("relu", [32, 32]) };
  assert.notEqual((await explain(experiment, { epochs: 580 }))[0].kind, "no_signal");
});

test("a hundred digits that are learned by heart are told to get more", async () => {
  const data = { kind: "digits", count: 100, testCount: 500 };
  const [{ kind, remedies }] = await explain({ data, ...withActivation("relu", [32]) }, { epochs: 60 });
  assert.deepEqual([kind, remedies[0].change.data.count], ["overfitting", 400]);
});
