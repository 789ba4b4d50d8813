import assert from "node:assert/strict";
import { test } from "node:test";
import { checkChallenge, compare, explain } from "mlp-playground";
import { after, range } from "./support.mjs";

const inputs = range(120).map((row) => [Math.sin(row), Math.cos(3 * row)]);
const split = range(120).map((row) => (row % 4 ? "train" : "test"));
const table = { kind: "table", inputs, targets: inputs.map(([x, y]) => Number(x * y > 0)), split };
const hidden = (data) => ({ data: { ...data, hideTest: true } });
const TASK = { allow: ["units"], goal: { testAccuracy: 0.9 }, epochs: 60, seeds: 3 };

for (const data of [{ kind: "circle" }, table, { kind: "digits", count: 100, testCount: 50 }]) {
  test(`hiding the test rows of the kind ${data.kind} leaves training as it was`, async () => {
    assert.deepEqual(await after(3, hidden(data)), {
      ...(await after(3, { data })),
      testLoss: null,
      testAccuracy: null,
    });
  });
}

test("nothing that a run, a comparison or a diagnosis says depends on the hidden labels", async () => {
  const flipped = { ...table, targets: table.targets.map((label, row) => (split[row] === "test" ? 1 - label : label)) };
  const said = async (data) => {
    const experiment = { data, layers: [{ units: 1 }] };
    const variants = [{ change: {} }, { change: { layers: [{ units: 4 }] } }];
    const run = await after(200, experiment, (one) => [
      one.history(),
      one.plane(),
      one.outcomes(),
      one.diagnose(),
      one.trend(),
    ]);
    const all = [run, await compare({ base: experiment, variants, seeds: 3, epochs: 20 }), await explain(experiment)];
    return JSON.stringify(all, (key, value) => (key === "targets" ? undefined : value));
  };
  assert.equal(await said(hidden(table).data), await said(hidden(flipped).data));
  assert.notEqual(await said(table), await said(flipped));
});

test("a check scores the test rows, whether or not the challenge or the answer hides them", async () => {
  const experiment = { data: table };
  const grade = await checkChallenge({ ...TASK, experiment }, experiment);
  assert.ok(grade.runs.every(({ testAccuracy }) => testAccuracy > 0));
  assert.deepEqual(await checkChallenge({ ...TASK, experiment, hideTest: true }, hidden(table)), grade);
  assert.deepEqual(await checkChallenge({ ...TASK, experiment }, hidden(table)), grade);
});

test("a challenge cannot hide test rows that it lacks, or that a student could choose", async () => {
  const check = (part) => checkChallenge({ ...TASK, hideTest: true, ...part }, {});
  await assert.rejects(check({ experiment: { data: { kind: "xor_table" } } }), { path: "challenge.hideTest" });
  for (const name of ["data", "dataset", "ownData", "count", "testFraction"]) {
    await assert.rejects(check({ allow: [name] }), { path: "challenge.allow", message: /out of sight/ });
  }
});
