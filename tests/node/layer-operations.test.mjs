// Dropout, norms and skips. PyTorch checks their arithmetic, in pytorch.test.mjs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createTrainer } from "mlp-playground";
import { after, assertClose, range } from "./support.mjs";

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const overSeeds = (count, measure) => Promise.all(range(count, 1).map(measure));

test("twelve sigmoid layers stand still under SGD, and learn with batch norm", async () => {
  const accuracies = (norm) =>
    overSeeds(20, async (seed) => {
      const layers = range(12).map(() => ({ units: 8, activation: "sigmoid", norm }));
      const experiment = { seed, layers, optimizer: { kind: "sgd", learningRate: 0.1 }, batchSize: 25 };
      return (await after(150, experiment)).testAccuracy;
    });
  const [plain, normalized] = [await accuracies("none"), await accuracies("batch")];
  assert.ok(Math.max(...plain) < 0.6, `${plain}`);
  assert.ok(normalized.filter((accuracy) => accuracy > 0.9).length >= 18, `${normalized}`);
});

test("dropout and early stopping each lower the test loss of a network that overfits", async () => {
  const losses = (dropout, stop) =>
    overSeeds(20, async (seed) => {
      const data = {
        kind: "moons",
        count: 300,
        noise: 0.3,
        testFraction: 0.6,
        validationFraction: 0.2,
        labelNoise: 0.1,
      };
      const layers = range(2).map(() => ({ units: 32, activation: "relu", dropout }));
      return await after(400, { seed, data, layers, stop });
    });
  const overfitted = await losses(0, {});
  assert.ok(mean(overfitted.map(({ trainLoss, testLoss }) => testLoss - trainLoss)) > 0.5);
  for (const remedied of [await losses(0.5, {}), await losses(0, { patience: 20 })]) {
    const wins = remedied.filter(({ testLoss }, at) => testLoss < overfitted[at].testLoss);
    assert.ok(wins.length >= 18, `${wins.length} of 20`);
  }
});

test("dropout zeroes its share of the values, independently, and scales up the rest", () =>
  after(0, { layers: range(2).map(() => ({ units: 201, dropout: 0.3 })) }, (trainer) => {
    const masksOf = (row) => trainer.explainStep({ row }).layers.map(({ mask }) => mask);
    const rows = range(100).map(masksOf);
    trainer.train(1);
    const later = range(100).map(masksOf);
    assert.deepEqual(new Set(rows[0][0]), new Set([0, Math.fround(1 / 0.7)]));
    const dropped = (steps, layer) => steps.flatMap((masks) => masks[layer].map((factor) => Number(factor === 0)));
    const first = dropped(rows, 0);
    // Of 20,100 values, a share is within 0.013 of its chance in all but one case in 10,000.
    assert.ok(Math.abs(mean(first) - 0.3) < 0.013);
    const others = { unit: first.slice(1), row: first.slice(201), layer: dropped(rows, 1), epoch: dropped(later, 0) };
    for (const [name, next] of Object.entries(others)) {
      const both = mean(next.map((isDropped, at) => isDropped * first[at]));
      assert.ok(Math.abs(both - 0.09) < 0.009, `the next ${name}: ${both}`);
    }
  }));

test("dropout is off in every score, picture and prediction, and leaves the other draws alone", async () => {
  const seen = (trainer) => [
    trainer.metrics(),
    trainer.predict([[1, 2]]),
    trainer.picture(),
    trainer.trace([1, 2]),
    trainer.layers(),
  ];
  assert.deepEqual(await after(0, { layers: [{ dropout: 0.5 }] }, seen), await after(0, { layers: [{}] }, seen));
  assert.notDeepEqual(await after(1, { layers: [{ dropout: 0.5 }] }), await after(1, { layers: [{}] }));
});

test("the step-by-step view takes the step that training takes", async () => {
  const data = {
    kind: "table",
    inputs: [
      [1, 2],
      [0, -1],
      [3, 1],
    ],
    targets: [1, 0, 0],
    testFraction: 0,
  };
  const oneRow = { ...data, inputs: [[1, 2]], targets: [1], standardize: false };
  const training = {
    optimizer: { kind: "adamw", weightDecay: 0.5 },
    clip: 0.1,
    shuffle: false,
    schedule: { kind: "cosine", epochs: 4 },
  };
  for (const [rows, norm] of [
    [data, "batch"],
    [oneRow, "layer"],
  ]) {
    const layers = [
      { units: 7, norm, dropout: 0.2 },
      { units: 7, residual: true, dropout: 0.4 },
    ];
    await after(2, { data: rows, layers, ...training }, (trainer) => {
      const steps = range(7).map((unit) => trainer.explainStep({ weight: { layer: 0, unit, input: 1 } }));
      trainer.train(1);
      assert.equal(steps[0].rows, rows.targets.length);
      assertClose(
        steps.map(({ weight }) => weight.after),
        trainer.save().weights[0].w.map((w) => w[1]),
        1e-6,
      );
    });
  }
});

test("inspection gives a layer's sums before and after its norm, and its output after the skip", () =>
  after(20, { layers: [{ units: 5 }, { units: 5, norm: "layer", residual: true }] }, (trainer) => {
    const [before, { sums, normalized, activations, values }] = trainer.trace([1, -2]).layers;
    const { gain, shift } = trainer.save().weights[1];
    const deviation = Math.sqrt(mean(sums.map((sum) => (sum - mean(sums)) ** 2)) + 1e-5);
    assertClose(
      normalized,
      sums.map((sum, unit) => (gain[unit] * (sum - mean(sums))) / deviation + shift[unit]),
      1e-5,
    );
    assertClose(activations, normalized.map(Math.tanh), 1e-5);
    assertClose(
      values,
      activations.map((value, unit) => value + before.values[unit]),
      1e-6,
    );
    const { pieces, inputs } = trainer.unit({ layer: 1, unit: 3 });
    assert.deepEqual(pieces[0].norm, { gain: gain[3], shift: shift[3] });
    assert.notDeepEqual(inputs.beforeNorm.counts, inputs.counts);
    assert.equal(trainer.unit({ layer: 0, unit: 3 }).inputs.beforeNorm, undefined);
  }));

test("running averages are kept with the weights, but are not counted as parameters", () =>
  after(3, { layers: [{ units: 4, norm: "batch" }] }, async (trainer) => {
    assert.equal(trainer.plane().parameters, 4 * (2 + 1 + 2) + 5);
    assert.deepEqual({ ...(await after(0, trainer.save())), epoch: 3 }, trainer.metrics());
  }));

test("a norm that overflows ends the run as diverged, with finite figures", async () => {
  for (const norm of ["batch", "layer"]) {
    const layers = range(3).map(() => ({ norm, activation: "relu" }));
    const metrics = await after(50, { layers, data: { kind: "plane" }, optimizer: { kind: "sgd", learningRate: 1e6 } });
    assert.equal(metrics.status, "diverged", norm);
    assert.ok(Number.isFinite(metrics.testLoss), norm);
  }
});

const batchNorm = { layers: [{ norm: "batch" }] };
for (const [experiment, path, words] of [
  [{ layers: [{ dropout: 1 }] }, "layers[0].dropout", /below 1/],
  [{ layers: [{ norm: "group" }] }, "layers[0].norm", /none, batch, layer/],
  [{ layers: [{ activation: "rbf", norm: "layer" }] }, "layers[0].norm", /rbf takes no norm/],
  [{ layers: [{ units: 3, residual: true }] }, "layers[0].residual", /2 inputs and 3 units/],
  [{ ...batchNorm, batchSize: 1 }, "batchSize", /batch norm needs at least 2 rows/],
  [{ ...batchNorm, changes: [{ epoch: 3, change: { batchSize: 1 } }] }, "changes[0].change.batchSize", /batch norm/],
  [{ ...batchNorm, data: { count: 2 } }, "layers[0].norm", /2 training rows/],
  [
    { layers: [{ units: 1000, norm: "batch" }], data: { count: 20_000 }, batchSize: 5000 },
    "batchSize",
    /the limit is 3,996 rows/,
  ],
  [
    { layers: [{ units: 1, norm: "batch" }], weights: [{ w: [[1, 1]], runningVariance: [-1] }, { w: [[1]] }] },
    "weights[0].runningVariance[0]",
    /at least 0/,
  ],
]) {
  test(`refuses ${JSON.stringify(experiment)}`, () =>
    assert.rejects(createTrainer(experiment), { path, message: words }));
}
