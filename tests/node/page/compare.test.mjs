import assert from "node:assert/strict";
import { test } from "node:test";
import { catalog, Tab } from "./tab.mjs";

const BRIEF = { seeds: 2, epochs: 2 };

test("what is locked is not compared, so every run that a student makes can be opened", async () => {
  const tab = await Tab.open({ lock: ["activation"], view: "compare" });
  const byHand = [{ change: { layers: [{ units: 2, activation: "sigmoid" }] } }];
  for (const part of [{ factors: [{ name: "activation" }] }, { variants: byHand }]) {
    tab.comparer.change({ ...part, ...BRIEF });
    await tab.settled();
    assert.equal(tab.contest, undefined);
    assert.match(tab.state.notice.text, /fixes Activations/);
  }
  tab.comparer.change({ factors: [{ name: "width" }], ...BRIEF });
  await tab.settled();
  const record = tab.contest.records.at(-1);
  tab.comparer.open(record);
  await tab.settled();
  assert.deepEqual([tab.state.view, tab.metrics], ["train", record.metrics]);
});

test("a link with empty and repeated names still runs", async () => {
  const tab = await Tab.open({ compare: { variants: [{ name: "a" }, { name: "a" }, { name: "" }], ...BRIEF } });
  assert.deepEqual(
    tab.contest.result.variants.map(({ name }) => name),
    ["a", "a (2)", "Variant 3"],
  );
});

test("a run that stopped early opens as it ended", async () => {
  const experiment = { data: { count: 80, noise: 0.5 } };
  const tab = await Tab.open({ experiment, compare: { factors: [{ name: "patience", levels: [2] }], seeds: 1 } });
  const [record] = tab.contest.records;
  tab.comparer.open(record);
  await tab.settled();
  assert.deepEqual([record.metrics.status, tab.metrics], ["stopped", record.metrics]);
});

test("under any lock, a factor is refused or else all its runs open, also where it needs another setting", async () => {
  const experiment = { data: { count: 20 } };
  for (const lock of ["optimizer", "units2", "validationFraction", "schedule", "network"]) {
    const refused = [];
    for (const { name } of catalog.factors) {
      const tab = await Tab.open({ experiment, lock: [lock], view: "compare" });
      if (!tab.comparer.change({ factors: [{ name }], seeds: 1, epochs: 1 })) refused.push(name);
      await tab.settled();
      for (const record of tab.contest?.records ?? []) {
        tab.comparer.open(record);
        await tab.settled();
        assert.deepEqual(tab.metrics, record.metrics, `${name} with ${lock} locked`);
      }
      tab.store.close();
    }
    assert.ok(refused.length > 0 && !refused.includes("l2"), `${lock}: ${refused}`);
  }
});

test("a locked dropout cannot be compared away by switching it off", async () => {
  const tab = await Tab.open({ experiment: { layers: [{ units: 2, dropout: 0.5 }] }, lock: ["dropout"] });
  tab.store.navigate({ view: "compare" });
  assert.equal(tab.comparer.change({ factors: [{ name: "dropout", levels: [0, 0.5] }], seeds: 1, epochs: 1 }), false);
  assert.match(tab.state.notice.text, /This exercise fixes Dropout/);
  tab.store.close();
});
