// The four rules of state, in the cases that have broken them. four-rules.test.mjs looks for others.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { readLink } from "mlp-playground";
import { after, withActivation, XOR, XOR_RIVALS } from "../support.mjs";
import { engine, page, Tab } from "./tab.mjs";

const example = (name) => JSON.parse(readFileSync(new URL(`../../../examples/${name}.json`, import.meta.url)));
const SMALL = { data: { count: 40 }, ...withActivation("tanh", [3]) };
const rate = (learningRate) => ({ optimizer: { learningRate } });
const shape = ({ layers }) => layers.map(({ units, activation }) => `${units} ${activation}`).join();
const addLayer = (tab) => tab.edit({ layers: [...tab.state.experiment.layers, {}] });
const removeLayer = (tab) => tab.edit({ layers: tab.state.experiment.layers.slice(0, -1) });
const choose = (tab, kind) => tab.edit({ data: { kind } });
const table = (shift) => ({ kind: "table", inputs: [0, 1, 2, 3, 4].map((x) => [x, shift]), targets: [0, 1, 0, 1, 0] });

describe("what is on the screen is what is kept", () => {
  test("weights set by hand after a step survive a link, a reload and Back", async () => {
    const tab = await Tab.open({ experiment: XOR });
    await tab.steps(1);
    await tab.setWeight(3);
    const seen = await tab.saved();
    assert.match(tab.store.run.frame.trend.sentence, /as they were set/);
    const link = await tab.share();
    await tab.reload();
    assert.deepEqual(await tab.saved(), seen);
    await choose(tab, "circle");
    await tab.back();
    assert.deepEqual([await tab.saved(), tab.store.run.epoch], [seen, 1]);
    assert.deepEqual(await (await Tab.open(link)).saved(), seen);
  });

  test("an exercise starts at epoch 0 with the settings in force", async () => {
    const tab = await Tab.open({ experiment: SMALL });
    await tab.steps(24);
    await tab.edit({ optimizer: { kind: "sgd", learningRate: 0.3 } });
    await tab.setWeight(3);
    const { state, store } = await Tab.open(await tab.share({ lock: ["training"] }));
    assert.deepEqual(
      [state.experiment.optimizer, state.experiment.changes, state.experiment.weights, store.run.epoch],
      [{ kind: "sgd", learningRate: 0.3 }, undefined, undefined, 0],
    );
  });

  const CHANGED = { ...SMALL, changes: [{ epoch: 81, change: rate(1) }] };
  test("a change drops those that lay ahead, even where the curve has not reached them", async () => {
    const tab = await Tab.open({ experiment: CHANGED, epoch: 0 });
    await tab.steps(8);
    await tab.edit(rate(0.1));
    await tab.steps(100);
    const changes = [{ epoch: 8, change: rate(0.1) }];
    assert.deepEqual(tab.metrics, await after(108, { ...SMALL, changes }));
  });

  test("a reload of a rewound run shows the settings of that epoch, and keeps what lay ahead", async () => {
    const tab = await Tab.open({ experiment: CHANGED });
    assert.deepEqual([tab.store.run.epoch, tab.state.settings.optimizer.learningRate], [81, 1]);
    await tab.seek(8);
    await tab.reload();
    assert.deepEqual([tab.state.settings.optimizer.learningRate, tab.state.experiment.changes.length], [0.01, 1]);
    assert.equal(tab.entries.length, 1);
  });

  test("Replay runs a rate that was chosen after the goal was met, and otherwise the same run", async () => {
    const start = { ...SMALL, goal: { trainLoss: 0.6 } };
    const tab = await Tab.open({ experiment: start });
    await tab.steps(2);
    await tab.edit(rate(0.03));
    await tab.playTo(1000);
    const first = tab.metrics;
    await tab.playTo(1000);
    assert.deepEqual([tab.metrics, first.status], [first, "converged"]);
    await tab.edit(rate(0.1));
    await tab.playTo(1000);
    assert.deepEqual(tab.metrics, await after(1000, { ...start, ...rate(0.1) }));
  });

  test("a change during a seek lands at the epoch sought, and ends the curve there", async () => {
    const tab = await Tab.open({ experiment: SMALL });
    await tab.steps(300);
    tab.store.run.seek(20);
    await tab.edit(rate(0.3));
    assert.deepEqual([tab.state.experiment.changes[0].epoch, tab.state.curve.at(-1).epoch], [20, 20]);
    assert.equal(tab.state.previousCurve.at(-1).epoch, 300);
  });

  test("changes that follow each other at once are all made", async () => {
    const tab = await Tab.open({ experiment: SMALL });
    await tab.steps(3);
    tab.store.edit(rate(0.3));
    await tab.edit(rate(0.01));
    assert.equal((await tab.saved()).optimizer.learningRate, 0.01);
    tab.store.edit({ l2: 0.1 });
    await tab.edit({ shuffle: false });
    assert.equal(tab.state.experiment.l2, 0.1);
  });

  test("Back undoes a mid-run change where it was made, and leaves the tools alone", async () => {
    const tab = await Tab.open({ experiment: SMALL });
    await tab.steps(9);
    tab.store.showTools(["unit"]);
    await tab.setWeight(2);
    tab.store.showTools(["layers"]);
    await tab.settled();
    await tab.back();
    assert.deepEqual([tab.metrics, tab.state.open], [await after(9, SMALL), ["layers"]]);
    await tab.reload();
    assert.deepEqual(tab.state.open, ["layers"]);
  });

  test("Back undoes a later change where it was made too", async () => {
    const tab = await Tab.open({ experiment: SMALL });
    await tab.setWeight(1);
    await tab.steps(4);
    await tab.edit(rate(0.1));
    await tab.steps(5);
    const before = tab.metrics;
    await tab.setWeight(2);
    await tab.back();
    assert.deepEqual(tab.metrics, before);
    await tab.back();
    assert.deepEqual([tab.metrics.epoch, tab.state.settings.optimizer.learningRate], [4, 0.01]);
  });

  const EARLY = { ...SMALL, ...rate(0.3), data: { count: 40, validationFraction: 0.3 }, stop: { patience: 20 } };
  for (const [name, experiment] of Object.entries({ "a run": SMALL, "a run that stops early": EARLY })) {
    test(`the curve of ${name} is the same when it is replayed as when it is watched`, async () => {
      const tab = await Tab.open({ experiment });
      for (let epoch = 0; epoch < 70 && tab.metrics.status === "training"; epoch++) await tab.steps(1);
      const { curve } = tab.state;
      assert.equal(tab.metrics.status, experiment.stop ? "stopped" : "training");
      const replayed = await Tab.open({ experiment, epoch: 70 });
      assert.deepEqual(replayed.state.curve, curve);
    });
  }

  test("a long replay can be cancelled, and loses no change", async () => {
    const tab = await Tab.open({ experiment: SMALL });
    tab.store.present({ experiment: { ...SMALL, changes: [{ epoch: 1e9, change: rate(1) }] } });
    assert.deepEqual([tab.state.replayTo, tab.state.settings.optimizer.learningRate], [1e9, 1]);
    while (tab.store.run.epoch === 0) await new Promise(setImmediate);
    await tab.store.run.pause();
    const { replayTo, settings, experiment } = tab.state;
    assert.deepEqual([replayTo, settings.optimizer.learningRate, experiment.changes.length], [undefined, 0.01, 1]);
  });

  test("a change during a long replay is in the address at once", async () => {
    const tab = await Tab.open({ experiment: SMALL });
    tab.store.present({ experiment: { ...SMALL, changes: [{ epoch: 1e9, change: rate(1) }] } });
    tab.store.edit({ l2: 0.1 });
    await tab.address.written;
    const { changes } = (await readLink(tab.hash)).setup.experiment;
    tab.store.close();
    assert.deepEqual(changes.at(-1), { epoch: 1e9, change: { l2: 0.1 } });
  });

  test("in a challenge a change starts the run again, and an answer with a mid-run change opens as it is graded", async () => {
    const challenge = example("challenges/overfitting");
    const tab = await Tab.open({ challenge });
    await tab.steps(3);
    await tab.edit({ l2: 0.03 });
    assert.deepEqual(
      [tab.store.run.epoch, tab.state.experiment.l2, tab.state.experiment.changes],
      [0, 0.03, undefined],
    );
    const { experiment } = tab.state;
    const returned = await Tab.open({ challenge });
    returned.store.resume({ ...challenge.experiment, changes: [{ epoch: 3, change: { l2: 0.03 } }] });
    await returned.store.run.reset();
    assert.deepEqual(returned.state.experiment, experiment);
  });

  test("under a goal for the loss, a run with another loss never says that it has met it", async () => {
    const challenge = { experiment: SMALL, allow: ["loss"], goal: { trainLoss: 0.2 }, epochs: 5 };
    const tab = await Tab.open({ challenge });
    await tab.edit({ loss: "half_mse" });
    await tab.steps(5);
    assert.deepEqual([tab.metrics.status, tab.metrics.trainLoss < 0.2], ["training", true]);
    await tab.edit({ loss: "cross_entropy" });
    assert.deepEqual(tab.state.settings.goal, challenge.goal);
  });

  test("a held arrow key writes the address less often than Safari allows, and ends on the right one", async () => {
    const tab = await Tab.open({ experiment: SMALL });
    for (let count = 41; count <= 200; count++) {
      tab.store.edit({ data: { count } });
      await new Promise(setImmediate);
    }
    await tab.settled();
    assert.ok(tab.writes < 80, `${tab.writes} writes`);
    await tab.reload();
    assert.equal(tab.state.experiment.data.count, 200);
  });
});

describe("the teacher's values stay", () => {
  test("a new layer takes them, after a reload too", async () => {
    for (const [layers, expected] of [
      [withActivation("relu", [2]).layers, "2 relu,2 relu,2 relu"],
      [[{ units: 5 }, { units: 2, activation: "abs" }], "5 tanh,2 abs,2 abs"],
    ]) {
      const tab = await Tab.open({ experiment: { ...SMALL, layers }, lock: ["units"], hide: ["activation"] });
      for (const _ of layers) await removeLayer(tab);
      await tab.reload();
      for (let count = 0; count < 3; count++) await addLayer(tab);
      assert.equal(shape(tab.state.experiment), expected);
    }
  });

  test("a setting that did not apply for a while returns to them", async () => {
    const experiment = {
      data: { noise: 0.3, count: 60, testFraction: 0.2 },
      features: ["x2", "x1^2"],
      output: { activation: "tanh" },
      loss: "half_mse",
      goal: { testAccuracy: 0.9 },
    };
    const tab = await Tab.open({
      experiment,
      lock: ["noise", "count", "testFraction", "features", "network", "training"],
    });
    for (const kind of ["xor_table", "sine", "blobs"]) {
      await choose(tab, kind);
      await tab.reload();
      await choose(tab, "circle");
      assert.deepEqual(tab.state.experiment, engine.complete(experiment), kind);
    }
  });

  test("no remedy changes a hidden control", async () => {
    const experiment = { ...SMALL, ...withActivation("identity", [3]) };
    const remedies = async (hide) => {
      const tab = await Tab.open({ experiment, hide });
      await tab.steps(200);
      const findings = await tab.store.run.ask(async (run) => run.diagnose());
      return findings.flatMap((finding) => page.allowedRemedies(tab.store, finding)).map(({ label }) => label);
    };
    assert.deepEqual(await remedies([]), ["Use Tanh", "Add curved features"]);
    assert.deepEqual(await remedies(["activation"]), ["Add curved features"]);
  });

  test("resumed work gets them back, and keeps the rest", async () => {
    const tab = await Tab.open({
      experiment: { ...SMALL, ...withActivation("relu", [2]) },
      lock: ["units", "activation", "l2"],
    });
    tab.store.resume({
      ...SMALL,
      ...withActivation("tanh", [4]),
      batchSize: 5,
      changes: [{ epoch: 2, change: { l1: 0.1, l2: 0.1 } }],
    });
    const { l1, l2, batchSize, layers } = await tab.saved();
    assert.deepEqual([l1, l2, batchSize, shape({ layers })], [0.1, 0, 5, "2 relu"]);
    assert.match(tab.state.notice.text, /Activations, L2 penalty, and Units of layer 1/);
  });

  test("a TensorFlow Playground link with no hidden layer keeps its activation", async () => {
    const tab = await Tab.open("#activation=relu&networkShape=");
    await tab.edit({ seed: 5 });
    await tab.reload();
    await addLayer(tab);
    assert.equal(shape(tab.state.experiment), "4 relu");
  });
});

describe("nothing is lost or altered unasked", () => {
  const RELU = withActivation("relu", [3]).layers;
  for (const [name, start, there, back, said] of [
    ["the loss", {}, { output: { activation: "tanh" } }, { output: { activation: "sigmoid" } }, /Loss/],
    ["a goal", { goal: { testLoss: 0.1 } }, { data: { kind: "xor_table" } }, { data: { kind: "circle" } }, /Goal/],
    ["features", { features: ["x2"] }, { data: { kind: "sine" } }, { data: { kind: "circle" } }, /Features/],
    [
      "a layer's bias",
      { layers: [{ ...RELU[0], bias: false }] },
      { layers: [{ activation: "rbf" }] },
      { layers: RELU },
    ],
  ]) {
    test(`taking a change back restores ${name}`, async () => {
      const tab = await Tab.open({ experiment: { ...SMALL, ...start } });
      const { experiment } = tab.state;
      await tab.edit(there);
      if (said) assert.match(tab.state.notice.text, said);
      await tab.reload();
      await tab.edit(back);
      assert.deepEqual([tab.state.experiment, tab.state.notice], [experiment, undefined]);
    });
  }

  for (const epochs of [0, 4]) {
    test(`adding a unit says that it leaves weights set at epoch ${epochs}, and removing it brings them back`, async () => {
      const tab = await Tab.open({ experiment: SMALL });
      await tab.steps(epochs);
      await tab.setWeight(3);
      const seen = await tab.saved();
      await tab.edit({ layers: [{ units: 4 }] });
      assert.match(tab.state.notice.text, /weights/);
      await tab.edit({ layers: [{ units: 3 }] });
      assert.deepEqual(await tab.saved(), seen);
    });
  }

  test("given weights stay when a unit gains a bias", async () => {
    const weights = [{ w: [[1, 2]] }, { w: [[3]], b: [4] }];
    const tab = await Tab.open({ experiment: { ...SMALL, layers: [{ units: 1, bias: false }], weights } });
    await tab.edit({ layers: [{ bias: true }] });
    assert.deepEqual(tab.state.experiment.weights, [{ ...weights[0], b: [0] }, weights[1]]);
  });

  test("a change to a rewound run says that it drops weights set later, and can be undone", async () => {
    const tab = await Tab.open({ experiment: SMALL });
    await tab.steps(5);
    await tab.setWeight(3);
    const { experiment } = tab.state;
    await tab.seek(2);
    await tab.edit({ batchSize: 5 });
    tab.state.notice.action.act();
    await tab.settled();
    assert.deepEqual(tab.state.experiment, experiment);
  });

  test("choosing what is already chosen leaves the run alone, and other data says nothing of defaults", async () => {
    const tab = await Tab.open();
    await tab.steps(2);
    await choose(tab, "circle");
    assert.deepEqual([tab.store.run.epoch, tab.entries.length], [2, 1]);
    for (const kind of ["xor_table", "sine", "blobs"]) {
      await choose(tab, kind);
      assert.deepEqual([tab.state.notice, tab.store.setup.aside], [undefined, undefined]);
    }
  });

  test("a remedy's Undo outlasts Pause and Play", async () => {
    const tab = await Tab.open({ experiment: SMALL });
    await tab.steps(7);
    page.applyRemedy(tab.store, { change: rate(0.1) });
    await tab.store.run.pause();
    await tab.playTo(3);
    tab.state.notice.action.act();
    await tab.settled();
    assert.deepEqual(tab.metrics, await after(7, SMALL));
  });

  test("a refusal uses the control's name and units", async () => {
    const tab = await Tab.open();
    for (const [change, words] of [
      [{ goal: { testAccuracy: 1.5 } }, "Test accuracy: expected a number from 0% to 100%, got 150%"],
      [{ layers: [{ units: 0 }] }, "Units in layer 1: expected a whole number from 1 to 1,024, got 0"],
      [{ init: { scale: -1 } }, "Scale: expected a number of at least 0, got -1"],
    ]) {
      await tab.edit(change);
      assert.equal(tab.state.notice.text, `That change was not made. ${words}.`);
    }
  });
});

describe("a result belongs to the settings that made it", () => {
  const compare = { variants: [{ name: "Sigmoid" }, XOR_RIVALS[1]], seeds: 3, epochs: 5 };

  test("a comparison keeps its base when one of its runs has been opened", async () => {
    const tab = await Tab.open({ experiment: XOR, compare });
    const base = tab.contest.experiment;
    tab.comparer.open(tab.contest.records[5]);
    assert.deepEqual([shape(tab.state.experiment), tab.state.experiment.seed], ["2 tanh", 3]);
    tab.store.navigate(tab.comparer.destination);
    tab.comparer.change({ epochs: 6 });
    tab.comparer.setGoal({ trainLoss: 0.5 });
    await tab.settled();
    await tab.reload();
    const { contest } = tab;
    const { experiment } = tab.state;
    assert.deepEqual([contest.spec.base, contest.result.epochs], [{ ...base, goal: { trainLoss: 0.5 } }, 6]);
    assert.deepEqual([shape(experiment), experiment.goal], ["2 tanh", XOR.goal]);
  });

  test("no seeds at all are refused, and the results stay", async () => {
    const tab = await Tab.open({ experiment: XOR, compare });
    const { contest } = tab;
    tab.comparer.change({ seeds: 0 });
    await tab.settled();
    assert.match(tab.state.notice.text, /Seeds: expected a whole number from 1/);
    assert.equal(tab.contest, contest);
  });

  test("trained weights and the faint curve stay with their data and its split", async () => {
    for (const [data, other] of [
      [SMALL.data, { kind: "spiral" }],
      [SMALL.data, { testFraction: 0.2 }],
      [table(0), table(1)],
      [table(0), { ...table(0), standardize: false }],
    ]) {
      const experiment = await after(20, { ...SMALL, data }, (trainer) => trainer.save());
      const tab = await Tab.open({ experiment });
      await tab.steps(3);
      await tab.edit({ data: other });
      assert.equal(tab.state.experiment.weights, undefined);
      assert.equal(tab.state.previousCurve.length > 0, "testFraction" in other);
      await tab.edit({ data: experiment.data });
      assert.deepEqual(tab.state.experiment, experiment);
    }
  });
});

test("batch norm is refused, and not passed over, where a batch size of one is locked", async () => {
  const tab = await Tab.open({ experiment: { layers: [{ units: 2 }], batchSize: 1 }, lock: ["batchSize"] });
  await tab.edit({ layers: [{ ...tab.state.experiment.layers[0], norm: "batch" }] });
  assert.match(tab.state.notice.text, /This exercise fixes Batch size/);
});

test("under a lock, the weights that an opened run left behind do not come back with the next change", async () => {
  const experiment = { data: { count: 12 }, layers: [] };
  const weights = [{ w: [[1, 2]], b: [3] }];
  const tab = await Tab.open({ experiment: { ...experiment, weights }, lock: ["batchSize"] });
  tab.store.open(engine.complete(experiment));
  await tab.edit({ l2: 0.01 });
  assert.deepEqual([tab.state.experiment.l2, tab.state.experiment.weights], [0.01, undefined]);
});
