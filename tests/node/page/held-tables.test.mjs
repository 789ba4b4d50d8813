// A table crosses to the core once, and a change of settings hands the same lists on.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createTrainer } from "mlp-playground";
import { range } from "../support.mjs";
import { engine, Tab } from "./tab.mjs";

function table(salt, rows = 60) {
  const inputs = range(rows).map((row) => range(4).map((column) => Math.sin(salt + row * 4 + column)));
  return { kind: "table", inputs, targets: inputs.map(([x]) => Number(x > 0)) };
}

/** The same run in the package, which holds no tables. */
async function assertSameRun(tab) {
  await tab.steps(3);
  const trainer = await createTrainer(JSON.parse(JSON.stringify(tab.state.experiment)));
  trainer.train(tab.metrics.epoch);
  assert.deepEqual(tab.metrics, trainer.metrics());
  trainer.dispose();
}

test("changes of settings neither copy a table nor alter its runs", async () => {
  const split = range(60).map((row) => (row % 4 ? "train" : "test"));
  const tab = await Tab.open({ experiment: { data: { ...table(0), split } }, lock: ["l1"] });
  await tab.edit({ seed: 2 });
  const first = tab.state.experiment.data;
  const changes = [{ seed: 5 }, { layers: [{ units: 3 }] }, { data: { ...first, standardize: false } }, { l2: 0.01 }];
  for (const change of changes) {
    await tab.edit(change);
    for (const list of ["inputs", "targets", "split"]) assert.equal(tab.state.experiment.data[list], first[list], list);
    await assertSameRun(tab);
  }
  assert.deepEqual([first.inputs, first.split], [table(0).inputs, split]);

  await tab.edit({ data: { ...first, split: undefined, testFraction: 0.5 } });
  assert.equal(tab.state.experiment.data.split, undefined);
  await assertSameRun(tab);
});

test("a copy of the table in use is no change, and a table with one other number is", async () => {
  const tab = await Tab.open({ experiment: { data: table(1) } });
  await tab.steps(2);
  await tab.edit({ data: table(1) });
  assert.equal(tab.metrics.epoch, 2);

  const other = table(1);
  other.inputs[59][3] = 7;
  await tab.edit({ data: other });
  assert.equal(tab.metrics.epoch, 0);
  assert.deepEqual((await tab.saved()).data.inputs, other.inputs);
  await assertSameRun(tab);
});

test("tables that are no longer in use are let go, and still open when they are asked for", async () => {
  const tab = await Tab.open({ experiment: { data: table(2) } });
  const bookmark = tab.store.run.bookmark;
  const comparison = engine.createComparison({ base: bookmark.experiment, variants: [{ name: "same" }], seeds: 1 });
  const heapAfter = async (salts) => {
    for (const salt of salts) await tab.edit({ data: table(salt, 400) });
    return engine.heapInUse();
  };
  const bytesOfOne = 400 * 5 * 8;
  const [early, late] = [await heapAfter([3, 4, 5]), await heapAfter([6, 7, 8, 9, 10, 11])];
  assert.ok(late - early < bytesOfOne, `${late - early} bytes more`);

  assert.deepEqual(comparison.experiment(0).data.inputs, table(2).inputs);
  comparison.dispose();
  tab.store.open(bookmark.experiment);
  await assertSameRun(tab);
  assert.deepEqual((await tab.saved()).data.inputs, table(2).inputs);
});

test("no file or link can name a held table", async () => {
  await Tab.open({ experiment: { data: table(12) } });
  const forged = Object.assign(Float64Array.of(1, 0), { columns: 2 ** 30 });
  assert.throws(
    () => engine.complete({ data: { kind: "table", inputs: forged, targets: forged } }),
    /data\.inputs\[0\]/,
  );
});
