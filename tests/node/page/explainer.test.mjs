// A tried answer belongs to the run that it was found for.
import assert from "node:assert/strict";
import { test } from "node:test";
import { explain } from "mlp-playground";
import { page, Tab } from "./tab.mjs";

const LINEAR = { layers: [] };
const turn = () => new Promise(setImmediate);
const stageOf = (tab) => page.explanation.of(tab.state)?.stage;
const trials = (tab) =>
  page.findingsOnShow(tab.state).flatMap(({ remedies }) => remedies.flatMap(({ trial }) => trial ?? []));

async function answered(tab) {
  while (stageOf(tab) === undefined || stageOf(tab) === "trying") await turn();
  return page.findingsOnShow(tab.state);
}

async function poorRun(setup = { experiment: LINEAR }, epochs = 300) {
  const tab = await Tab.open(setup);
  tab.events.addEventListener("state", () => page.explainerOf(tab.store).follow());
  await tab.steps(epochs);
  return tab;
}

test("the page gives the answer of explain, and leaves the run alone", async () => {
  const tab = await poorRun();
  const before = await tab.saved();
  assert.deepEqual(await answered(tab), await explain(LINEAR));
  assert.deepEqual([await tab.saved(), tab.metrics.epoch], [before, 300]);
});

const MOVES = {
  "a change in the middle of the run": (store) => store.edit({ l2: 0.001 }),
  "a change that starts again": (store) => store.edit({ seed: 5 }),
  "a weight set by hand": (store) => store.editParameter({ layer: 0, unit: 0, name: "w", input: 0, value: 3 }),
  "a rewind": (store) => store.run.seek(3),
  "a reset": (store) => store.run.reset(),
  "a new lock": (store) => store.present({ ...store.setup, lock: ["layers"] }),
};

for (const [name, move] of Object.entries(MOVES)) {
  for (const isFinished of [true, false]) {
    test(`${name} drops an answer that is ${isFinished ? "on show" : "on its way"}`, async () => {
      const tab = await poorRun();
      while (stageOf(tab) !== (isFinished ? "done" : "trying")) await turn();
      const stale = JSON.stringify(await explain(LINEAR));
      move(tab.store);
      if (!name.includes("hand")) assert.deepEqual(trials(tab), []);
      await tab.settled();
      for (let turns = 0; turns < 20 || stageOf(tab) === "trying"; turns++) await turn();
      assert.notEqual(JSON.stringify(page.findingsOnShow(tab.state)), stale);
    });
  }
}

test("Back drops the answer of the run that it leaves", async () => {
  const tab = await poorRun({ experiment: {} }, 0);
  await tab.edit(LINEAR);
  await tab.steps(100);
  assert.equal((await answered(tab))[0].kind, "linear");
  await tab.back();
  assert.deepEqual([page.findingsOnShow(tab.state), stageOf(tab)], [[], undefined]);
});

test("a short run's remedies get epochs enough to show their effect", async () => {
  const tab = await poorRun(
    { experiment: { layers: [{ units: 8, activation: "identity" }], data: { kind: "xor_table" } } },
    150,
  );
  const [{ kind, remedies }] = await answered(tab);
  assert.deepEqual([kind, remedies[0].trial.after, remedies[0].trial.epochs], ["linear", 1, 3000]);
});

test("a hidden setting is not tried", async () => {
  const [{ remedies }] = await answered(await poorRun({ experiment: LINEAR, hide: ["layers"] }));
  assert.deepEqual(
    remedies.map(({ label }) => label),
    ["Add curved features"],
  );
});

test("trials of a very large network wait to be asked for", async () => {
  const layers = [700, 700].map((units) => ({ units, activation: "relu" }));
  const tab = await poorRun({ experiment: { layers, init: { kind: "zeros" }, batchSize: 250 } }, 1);
  const [first] = await answered(tab);
  assert.deepEqual([stageOf(tab), first.kind, trials(tab)], ["asking", "symmetric", []]);
});
