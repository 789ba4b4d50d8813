// Validation rows, label noise, class weights, schedules, clipping and the two ways for a run to stop.
import assert from "node:assert/strict";
import { test } from "node:test";
import { checkChallenge, createTrainer } from "mlp-playground";
import { after, assertClose, range } from "./support.mjs";

const NOISY = { kind: "moons", count: 200, noise: 0.4, validationFraction: 0.25 };
const pointsOf = (data) => after(0, { data }, (trainer) => trainer.plane());

test("validation rows come out of the training rows, and the test rows stay", async () => {
  const table = { kind: "table", inputs: range(40).map((x) => [x]), targets: range(40).map((x) => Number(x > 9)) };
  const ownSplit = { ...table, split: range(40).map((x) => (x % 5 ? "train" : "test")) };
  for (const data of [{ count: 40 }, table, ownSplit]) {
    const [whole, less] = [await pointsOf(data), await pointsOf({ ...data, validationFraction: 0.2 })];
    assert.deepEqual(
      [less.train.count, less.validationRows, less.test.points],
      [whole.train.count - 8, 8, whole.test.points],
    );
  }
  // The file is sorted by class, and its last rows would all be of one.
  const sorted = await pointsOf({ ...table, testFraction: 0, validationFraction: 0.2 });
  assert.equal(sorted.train.points.filter(([, label]) => label === 0).length, 8);
});

test("a table's own validation rows are scored apart, and are not in its scaling", () => {
  const data = { kind: "table", task: "regression", inputs: [[0], [2], [100], [4]], targets: [-1, 1, 5, 3] };
  const split = ["train", "train", "validation", "test"];
  return after(0, { data: { ...data, split }, layers: [], weights: [{ w: [[1]] }] }, (trainer) => {
    const { trainLoss, validationLoss, testLoss, validationAccuracy } = trainer.metrics();
    assert.deepEqual([trainLoss, validationLoss, testLoss, validationAccuracy], [0, (99 - 5) ** 2, 0, null]);
  });
});

test("label noise gives exactly its share of the training rows another class, and no other row", async () => {
  const [clean, noisy] = await Promise.all([0, 0.2].map((labelNoise) => pointsOf({ kind: "blobs", labelNoise })));
  const changed = noisy.train.points.filter((point, row) => point[2] !== clean.train.points[row][2]);
  assert.equal(changed.length, 50);
  assert.deepEqual(new Set(changed.map((point) => point[2])), new Set([0, 1, 2]));
  assert.deepEqual(noisy.test, clean.test);
});

test("balanced classes weigh the test loss by the training rows' counts", () => {
  const split = ["train", "train", "train", "train", "test"];
  const data = { kind: "table", inputs: range(5).map((x) => [x]), targets: [0, 0, 0, 1, 1], split };
  return after(0, { data, layers: [], weights: [{ w: [[0]] }], classWeights: "balanced" }, (trainer) => {
    const { trainLoss, testLoss } = trainer.metrics();
    assertClose([trainLoss, testLoss], [Math.LN2, 2 * Math.LN2], 1e-6);
  });
});

test("a cosine schedule stays at zero after its epochs", async () => {
  const weights = (epochs) => after(epochs, { schedule: { kind: "cosine", epochs: 5 } }, (run) => run.save().weights);
  assert.notDeepEqual(await weights(4), await weights(5));
  assert.deepEqual(await weights(5), await weights(12));
});

test("clipping holds a step to its size, even where the gradient's squares overflow", () => {
  const data = {
    kind: "table",
    task: "regression",
    inputs: [[3e12, 4e12]],
    targets: [-1e12],
    testFraction: 0,
    standardize: false,
  };
  const experiment = { data, layers: [], output: { bias: false }, weights: [{ w: [[0, 0]] }], clip: 5 };
  return after(1, { ...experiment, optimizer: { kind: "sgd", learningRate: 1 } }, (trainer) =>
    assertClose(trainer.save().weights[0].w, [[-3, -4]], 1e-6),
  );
});

test("a run stops at its epoch, and goes on as if it had not when the stop is moved", () =>
  after(100, { stop: { epochs: 7 } }, async (trainer) => {
    assert.deepEqual(trainer.metrics(), { ...(await after(7, {})), status: "stopped" });
    assert.match(trainer.trend().sentence, /^Stopped at epoch 7/);
    trainer.update({ stop: {} });
    trainer.train(5);
    assert.deepEqual(trainer.metrics(), await after(12, {}));
  }));

test("early stopping waits for its patience, and goes back to the best epoch's weights", async () => {
  for (const seed of range(8)) {
    const experiment = { seed, data: NOISY };
    const epochs = await after(0, experiment, (trainer) =>
      range(400).map(() => {
        trainer.train(1);
        return { ...trainer.metrics(), weights: trainer.save().weights };
      }),
    );
    let best = epochs[0];
    const last = epochs.find((now) => {
      if (now.validationLoss < best.validationLoss) best = now;
      return now.epoch - best.epoch >= 9;
    });
    await after(1000, { ...experiment, stop: { patience: 9 } }, (trainer) => {
      const expected = { ...best, epoch: last.epoch, status: "stopped" };
      assert.deepEqual({ ...trainer.metrics(), weights: trainer.save().weights }, expected);
      assert.deepEqual(trainer.best(), { epoch: best.epoch, validationLoss: best.validationLoss, isRestored: true });
      assert.equal(trainer.history().at(-1).validationLoss, last.validationLoss);
      assert.match(
        trainer.trend().sentence,
        new RegExp(`at epoch ${last.epoch}, and went back to epoch ${best.epoch}`),
      );
      trainer.remember();
      trainer.seek(last.epoch - 1);
      assert.equal(trainer.metrics().validationLoss, epochs[last.epoch - 2].validationLoss);
      trainer.seek(last.epoch + 5);
      assert.deepEqual(trainer.save().weights, best.weights);
    });
  }
});

test("a challenge's goal for the loss is not made easier by class weights", async () => {
  const data = {
    kind: "table",
    inputs: range(20).map(() => [0]),
    targets: range(20).map((x) => Number(x < 2)),
    testFraction: 0,
  };
  const challenge = {
    experiment: { data, layers: [], classWeights: "balanced" },
    allow: ["classWeights"],
    goal: { trainLoss: 0.5 },
    epochs: 300,
  };
  const answer = { ...challenge.experiment, classWeights: "none" };
  assert.ok((await after(300, answer)).trainLoss < 0.5);
  assert.equal((await checkChallenge(challenge, answer)).passed, false);
});

test("a challenge that allows the activations or the optimizer does not allow what is set beside them", async () => {
  const challenge = { experiment: {}, allow: ["activation", "optimizer"], goal: { testAccuracy: 0.9 }, epochs: 50 };
  for (const [answer, result] of [
    [{ layers: [{ units: 8, norm: "batch" }, { units: 6 }] }, /Normalization/],
    [{ clip: 1 }, /clipping/],
    [
      { changes: [{ epoch: 1, change: { optimizer: { kind: "momentum", learningRate: 0.01, momentum: 0.5 } } }] },
      /Momentum/,
    ],
  ]) {
    assert.match((await checkChallenge(challenge, answer)).conditions[0].result, result);
  }
});

for (const [experiment, path, words] of [
  [{ stop: { patience: 5 } }, "stop.patience", /validation rows/],
  [{ data: { validationFraction: 0.5 } }, "data.validationFraction", /leaves none/],
  [{ data: { kind: "sine", labelNoise: 0.1 } }, "data.labelNoise", /regression/],
  [{ data: { kind: "sine" }, classWeights: "balanced" }, "classWeights", /regression/],
  [{ optimizer: { kind: "sgd", momentum: 0.5 } }, "optimizer.momentum", /unknown key/],
  [{ optimizer: { beta2: 1 } }, "optimizer.beta2", /below 1/],
  [{ schedule: { kind: "cosine", every: 5 } }, "schedule.every", /unknown key/],
  [{ schedule: "linear" }, "schedule", /constant, step, cosine/],
  [{ clip: -1 }, "clip", /at least 0/],
]) {
  test(`refuses ${JSON.stringify(experiment)}`, () =>
    assert.rejects(createTrainer(experiment), { path, message: words }));
}
