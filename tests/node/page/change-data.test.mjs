// The settings that nobody has chosen follow the data, and all others stay.
import assert from "node:assert/strict";
import { test } from "node:test";
import { suggestExperiment } from "mlp-playground";
import { range } from "../support.mjs";
import { page, Tab } from "./tab.mjs";

function table(count) {
  const inputs = range(count).map((row) => range(3).map((column) => Math.floor(9 * Math.sin(1 + row * 3 + column))));
  return { kind: "table", inputs, targets: inputs.map(([x]) => Number(x > 0)) };
}

async function choose(tab, data) {
  page.changeData(tab.store, { data });
  await tab.settled();
  return tab.state.experiment;
}

test("a table brings its settings, says so, and takes them along when it goes, also after a reload", async () => {
  const tab = await Tab.open();
  const first = tab.state.experiment;
  assert.deepEqual(await choose(tab, table(600)), await suggestExperiment(table(600)));
  assert.match(tab.state.notice.text, /^Set to suit this table: Validation share, Hidden layers, .*and Stopping\.$/);
  assert.deepEqual(await choose(tab, table(100)), await suggestExperiment(table(100)));
  await choose(tab, table(600));
  await tab.reload();
  assert.deepEqual(await choose(tab, { kind: "circle" }), first);
  assert.match(tab.state.notice.text, /^Your own data is replaced\. Back to the default: /);
  await tab.back();
  assert.deepEqual(tab.state.experiment, await suggestExperiment(table(600)));
});

test("what the user chose stays, until the offer is taken", async () => {
  const tab = await Tab.open();
  await tab.edit({ layers: [{ units: 3, activation: "relu" }], optimizer: { kind: "sgd" } });
  const chosen = tab.state.experiment;
  const suggested = await suggestExperiment(table(600));
  assert.deepEqual(await choose(tab, table(600)), { ...suggested, layers: chosen.layers, optimizer: chosen.optimizer });
  assert.match(tab.state.notice.text, /Kept as you chose: Hidden layers and Optimizer\./);
  tab.state.notice.action.act();
  assert.deepEqual(tab.state.experiment, suggested);
});

test("early stopping that was switched off stays off for the next table", async () => {
  const tab = await Tab.open();
  await choose(tab, table(600));
  await tab.edit({ stop: {} });
  const next = await choose(tab, table(700));
  assert.deepEqual([next.stop, next.data.validationFraction], [undefined, 0.15]);
});

test("a table that was stored with the defaults opens with them, and has no choices to keep", async () => {
  const tab = await Tab.open({ experiment: { data: table(600) } });
  assert.deepEqual([tab.state.experiment.batchSize, tab.state.experiment.stop], [10, undefined]);
  assert.deepEqual(await choose(tab, table(700)), await suggestExperiment(table(700)));
});

test("what a teacher locked or hid stays, and is not said to have changed", async () => {
  const tab = await Tab.open({ lock: ["activation", "testFraction"], hide: ["l2"] });
  const { layers, l2 } = tab.state.experiment;
  const now = await choose(tab, table(600));
  assert.deepEqual([now.layers, now.l2, now.stop, now.data.validationFraction], [layers, l2, undefined, undefined]);
  assert.deepEqual([tab.state.notice.text, now.batchSize], ["Set to suit this table: Batch size.", 32]);
});

test("a chosen value that a table would have been given anyway is still a choice when the table goes", async () => {
  const tab = await Tab.open();
  await tab.edit({ batchSize: (await suggestExperiment(table(100))).batchSize });
  const chosen = tab.state.experiment;
  await choose(tab, table(100));
  await tab.reload();
  assert.deepEqual(await choose(tab, { kind: "circle" }), chosen);
});

test("pictures in between change nothing of this", async () => {
  const pictures = { ...table(20), image: { width: 3, height: 1 } };
  const tab = await Tab.open();
  await tab.edit({ batchSize: 7 });
  const first = tab.state.experiment;
  for (const count of [600, 5000]) {
    await choose(tab, pictures);
    assert.deepEqual(await choose(tab, table(count)), { ...(await suggestExperiment(table(count))), batchSize: 7 });
  }
  await choose(tab, pictures);
  await tab.reload();
  assert.deepEqual(await choose(tab, { kind: "circle" }), first);
});
