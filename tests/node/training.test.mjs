import assert from "node:assert/strict";
import { test } from "node:test";
import { catalog, createTrainer } from "mlp-playground";
import { after, assertClose, range, withActivation } from "./support.mjs";

const { activations } = await catalog();

async function seedsThatLearn(experiment) {
  const runs = await Promise.all(range(20, 1).map((seed) => after(500, { ...experiment, seed })));
  return runs.filter((run) => (run.testAccuracy ?? run.trainAccuracy) >= 0.95).length;
}

for (const { name } of activations) {
  const learns = name !== "identity" && name !== "step";
  test(`the default network ${learns ? "learns" : "cannot learn"} the circle with ${name}`, async () => {
    const count = await seedsThatLearn(withActivation(name));
    assert.ok(learns ? count >= 18 : count === 0, `${count} of 20 seeds`);
  });
}

for (const kind of ["xor", "gauss", "moons", "xor_table", "blobs"]) {
  test(`the default network learns ${kind}`, async () => assert.ok((await seedsThatLearn({ data: { kind } })) >= 18));
}

test("one neuron, with no hidden layer, learns to add", () =>
  after(
    200,
    { data: { kind: "addition" }, layers: [], output: { bias: false }, optimizer: { kind: "sgd" } },
    (trainer) => assertClose(trainer.save().weights, [{ w: [[1, 1]] }], 1e-5),
  ));

test("a run stops at the first epoch that meets its goal, and a new goal lets it go on", () =>
  after(1000, { goal: { trainLoss: 0.05 } }, async (trainer) => {
    const { epoch, status, trainLoss } = trainer.metrics();
    assert.equal(status, "converged");
    assert.ok(trainLoss <= 0.05 && (await after(epoch - 1, {})).trainLoss > 0.05);
    trainer.train(10);
    assert.equal(trainer.epoch, epoch);
    trainer.update({ goal: {} });
    trainer.train(10);
    assert.deepEqual(trainer.metrics(), await after(epoch + 10, {}));
    assert.deepEqual(trainer.metrics(), await after(epoch + 10, trainer.experiment()));
  }));

test("a diverged run stops, and reports only finite numbers", async () => {
  const sgd = (learningRate) => ({ kind: "sgd", learningRate });
  const doomed = [
    { data: { kind: "plane" }, optimizer: sgd(3) },
    { data: { kind: "plane", count: 8 }, ...withActivation("identity", [4, 4, 4]), optimizer: sgd(1) },
    { optimizer: sgd(1), l2: 10 },
    { ...withActivation("abs"), optimizer: { kind: "adam", learningRate: 1e15 } },
  ];
  for (const experiment of doomed) {
    await after(1000, experiment, async (trainer) => {
      const metrics = trainer.metrics();
      assert.equal(metrics.status, "diverged", JSON.stringify(experiment));
      const weights = trainer.save().weights.flatMap((layer) => Object.values(layer).flat(2));
      assert.ok([metrics.trainLoss, metrics.testLoss, ...weights].every(Number.isFinite));
      assert.equal(metrics.trainLoss, (await after(metrics.epoch - 1, experiment)).trainLoss);
      assert.deepEqual(await after(metrics.epoch, experiment), metrics);
      assert.equal(trainer.trend().state, "diverged");
    });
  }
});

test("starting weights that overflow end the run at once, with no NaN to report", async () => {
  const metrics = await after(5, { ...withActivation("identity"), init: { scale: 1e30 } });
  assert.deepEqual([metrics.epoch, metrics.status, metrics.trainLoss], [0, "diverged", null]);
});

test("cross-entropy is exact on a confident wrong answer, however extreme", async () => {
  const data = (classes) => ({
    kind: "table",
    inputs: [[1]],
    targets: [0],
    classes,
    testFraction: 0,
    standardize: false,
  });
  for (const size of [50, 1e4, 1e30]) {
    const binary = await after(0, { data: data(["a", "b"]), layers: [], weights: [{ w: [[size]] }] });
    assertClose(binary.trainLoss, size, 1e-6);
    const softmax = await after(0, {
      data: data(["a", "b", "c"]),
      layers: [],
      weights: [{ w: [[-size], [size], [0]] }],
    });
    assertClose(softmax.trainLoss, 2 * size, 1e-6);
  }
});

test("a batch of several blocks takes the step of its mean gradient", async () => {
  const inputs = range(200).map((row) => [Math.sin(row), Math.cos(3 * row)]);
  const data = {
    kind: "table",
    task: "regression",
    inputs,
    targets: inputs.map(([a]) => a),
    testFraction: 0,
    standardize: false,
  };
  const experiment = {
    data,
    layers: [],
    init: { kind: "zeros" },
    optimizer: { kind: "sgd", learningRate: 0.5 },
    batchSize: 1000,
  };
  const mean = (of) => inputs.reduce((sum, row) => sum + of(row), 0) / inputs.length;
  const expected = [{ w: [[mean(([a]) => a * a), mean(([a, b]) => a * b)]], b: [mean(([a]) => a)] }];
  assertClose(await after(1, experiment, (trainer) => trainer.save().weights), expected, 1e-6);
});

test("the trend tells learning from levelling off, and a good fit from a poor one", async () => {
  const trend = (epochs, experiment) =>
    after(epochs, experiment, (trainer) => [trainer.trend().state, trainer.trend().goodFit]);
  assert.deepEqual(await trend(0, {}), ["ready", false]);
  assert.deepEqual(await trend(2, {}), ["learning", false]);
  assert.deepEqual(await trend(600, {}), ["levelled", true]);
  assert.deepEqual(await trend(600, { layers: [] }), ["levelled", false]);
  assert.deepEqual(await trend(600, { layers: [], data: { kind: "gauss", noise: 0.5 } }), ["levelled", true]);
});

test("edits within one epoch replay to the bit, even if one of them makes the run diverge", async () => {
  for (const values of [
    [1e38, 0.5],
    [0.5, 1e38],
    [0.5, 1e38, 0.2],
    [0.1, 0.2, 0.3],
  ]) {
    const trainer = await createTrainer({ data: { kind: "plane" }, layers: [] });
    trainer.train(3);
    for (const [at, value] of values.entries()) trainer.edit({ layer: 0, unit: 0, name: "w", input: at % 2, value });
    trainer.train(3);
    const replayed = await after(6, trainer.experiment(), (again) => [again.metrics(), again.save().weights]);
    assert.deepEqual(replayed, [trainer.metrics(), trainer.save().weights], String(values));
    if (!values.includes(1e38)) assert.equal(trainer.experiment().changes.length, 1);
    trainer.dispose();
  }
});

test("a layer says where its learned parameters start", async () => {
  const layers = [{ units: 2, activation: "prelu", learned: { slope: -0.5 } }];
  const saved = await after(0, { layers }, (trainer) => trainer.save());
  assert.deepEqual([saved.layers[0].learned, saved.weights[0].slope], [{ slope: -0.5 }, [-0.5, -0.5]]);
  await assert.rejects(createTrainer({ layers: [{ learned: {} }] }), { path: "layers[0].learned" });
});
