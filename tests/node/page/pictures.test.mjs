import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, Tab } from "./tab.mjs";

const DATA = { kind: "digits", count: 4000, testCount: 200 };
const OWN = { layers: [{ units: 3, activation: "gelu" }, {}, {}], optimizer: { kind: "sgd" }, batchSize: 7, l2: 0.01 };
const turn = () => new Promise(setImmediate);

async function inTab(setup, use) {
  const tab = await Tab.open(setup);
  try {
    await use(tab);
  } finally {
    tab.store.close();
  }
}

test("pictures and the plane each keep their own network and training settings, through a reload too", () =>
  inTab({ experiment: OWN }, async (tab) => {
    const before = tab.state.experiment;
    await tab.edit({ data: DATA });
    const { layers, optimizer, batchSize, l2 } = tab.state.experiment;
    assert.deepEqual(
      [layers.map(({ units, activation }) => [units, activation]), optimizer.kind, batchSize, l2],
      [[[128, "relu"]], "adam", 64, 0.0001],
    );
    assert.match(
      tab.state.notice.text,
      /^Set to suit pictures: Hidden layers, Optimizer, .*Batch size, and L2 penalty\.$/,
    );
    // The batch size is the one that the plane starts with, and is a choice here.
    await tab.edit({ layers: [{ units: 5 }, { units: 4 }], batchSize: engine.complete().batchSize });
    const forPictures = tab.state.experiment;
    await tab.reload();
    await tab.edit({ data: { kind: "circle" } });
    assert.deepEqual(tab.state.experiment, before);
    await tab.edit({ data: { kind: "digits" } });
    assert.deepEqual(tab.state.experiment, forPictures);
  }));

test("a link to digits leads on to the usual network of the plane", () =>
  inTab({ experiment: { data: DATA, layers: [{ units: 20 }], batchSize: 50 } }, async (tab) => {
    await tab.edit({ data: { kind: "circle" } });
    assert.deepEqual(tab.state.experiment, engine.complete());
  }));

test("the proposal for pictures leaves what a teacher has fixed", () =>
  inTab({ experiment: OWN, lock: ["layers", "activation"], hide: ["batchSize"] }, async (tab) => {
    await tab.edit({ data: DATA });
    const { layers, optimizer, batchSize } = tab.state.experiment;
    assert.deepEqual(
      [layers.length, layers[0].activation, layers[0].units, batchSize, optimizer.kind],
      [3, "gelu", 128, 7, "adam"],
    );
  }));

test("frames from within an epoch change no bit of the run, and it rests only between epochs", () =>
  inTab(
    { experiment: { data: DATA, layers: [{ units: 64, norm: "batch", dropout: 0.1 }], batchSize: 20 } },
    async (tab) => {
      const { run } = tab.store;
      const start = run.metrics;
      // So slow that the first epoch outlasts the first frames, however busy the machine is.
      run.setSpeed(0.05);
      await run.play();
      while (tab.state.curve.length < 4) await turn();
      const within = tab.state.curve.slice(1, 3);
      assert.ok(within.every(({ epoch, trainLoss }) => epoch > 0 && epoch < 1 && trainLoss < start.trainLoss));
      assert.deepEqual(run.metrics, start, "the metrics that the element gives are a full pass");
      assert.match(run.frame.trend.sentence, /^Learning: \d+% of the test pictures are right/);

      await tab.edit({ optimizer: { learningRate: 0.001 } });
      assert.equal(tab.state.experiment.changes[0].epoch, 1, "a change in the first epoch keeps the run");
      while (!run.frame.live) await turn();
      await run.pause();
      assert.deepEqual([tab.metrics.epoch, run.frame.live], [2, undefined]);
      const alone = engine.createTrainer(tab.state.experiment);
      alone.train(2);
      assert.deepEqual([tab.metrics, await tab.saved()], [alone.metrics(), alone.save()]);
      alone.dispose();
    },
  ));
