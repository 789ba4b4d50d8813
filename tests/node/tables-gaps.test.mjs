import assert from "node:assert/strict";
import { test } from "node:test";
import { createTrainer, readLink, readRows, readTable, writeLink } from "mlp-playground";
import { workspace } from "./command-support.mjs";
import { after, assertClose, range } from "./support.mjs";

const csv = (header, count, row) => [header, ...range(count).map(row)].join("\n");
const withGaps = (gaps, count = 20, shift = 0) =>
  csv("mass,coat,pet", count, (at) => [
    at < gaps && at % 2 === 0 ? "" : shift + at * 1.5,
    at < gaps && at % 2 === 1 ? "?" : ["long", "short"][at % 2],
    at % 3 ? "cat" : "dog",
  ]);

const SPLIT = ["train", "train", "train", "validation", "test", "test"];
const tableOf = (gap, standardize) => ({
  kind: "table",
  inputs: [
    [1, gap],
    [3, 10],
    [gap === null ? null : 2, 30],
    [500, gap],
    [900, -700],
    [gap === null ? null : 2, 5],
  ],
  targets: [0, 1, 0, 1, 0, 1],
  split: SPLIT,
  standardize,
});

test("rows with gaps are dropped up to a fifth of them and filled past it, unless the option says otherwise", async () => {
  const outcome = async (gaps, options) => {
    const { data, droppedRows, gaps: how } = await readTable(withGaps(gaps), options);
    return [how, data.targets.length, droppedRows];
  };
  assert.deepEqual(await outcome(0), [undefined, 20, 0]);
  assert.deepEqual(await outcome(4), ["drop", 16, 4]);
  assert.deepEqual(await outcome(5), ["fill", 20, 0]);
  assert.deepEqual(await outcome(4, { gaps: "fill" }), ["fill", 20, 0]);
  assert.deepEqual(await outcome(5, { gaps: "drop" }), ["drop", 15, 5]);
  await assert.rejects(outcome(5, { gaps: "mean" }), /gaps: unknown "mean"; choose from drop, fill/);
});

test("a missing number is null, missing text is a value of its own, and a row without its target is dropped", async () => {
  const { data, decisions, droppedRows } = await readTable(`${withGaps(6)}\n1.5,long,`);
  assert.deepEqual(data.inputNames, ["mass", "coat=(missing)", "coat=long", "coat=short"]);
  assert.deepEqual([data.inputs[0], data.inputs[1], droppedRows], [[null, 0, 1, 0], [1.5, 1, 0, 0], 1]);
  assert.match(decisions.join(), /Gaps are filled in 6 of 20 rows/);
});

for (const standardize of [true, false]) {
  test(`a gap counts as the mean of the training rows alone, ${standardize ? "" : "not "}standardized`, async () => {
    const look = (rows) => (trainer) => [
      trainer.metrics(),
      trainer.save().weights,
      trainer.predict(rows),
      trainer.plane().train,
    ];
    assert.deepEqual(
      await after(
        5,
        { data: tableOf(null, standardize) },
        look([
          [null, 7],
          [4, null],
        ]),
      ),
      await after(
        5,
        { data: tableOf(20, standardize) },
        look([
          [2, 7],
          [4, 20],
        ]),
      ),
    );
  });
}

test("predict takes a gap though the table had none, and a column of gaps alone counts as 0", async () => {
  const [gap, mean] = await after(2, { data: tableOf(20, true) }, (trainer) =>
    trainer.predict([
      [null, 1],
      [2, 1],
    ]),
  );
  assert.deepEqual(gap, mean);
  const data = { kind: "table", inputs: range(10).map((at) => [null, at]), targets: range(10).map((at) => at % 2) };
  const [plane, { trainLoss }] = await after(2, { data }, (trainer) => [trainer.plane(), trainer.metrics()]);
  assert.ok(plane.axes[0].low < 0 && plane.axes[0].high > 0 && trainLoss > 0);
});

test("gaps last through a saved network and a link, and no other value passes for one", async () => {
  const { data } = await readTable(withGaps(9));
  const saved = await after(1, { data }, (trainer) => trainer.save());
  assert.deepEqual(saved.data.inputs, data.inputs);
  assert.deepEqual((await readLink(await writeLink({ experiment: saved }))).setup.experiment.data, saved.data);
  const inputs = data.inputs.with(3, [Number.NaN, 0, 0, 1]);
  await assert.rejects(
    createTrainer({ data: { ...data, inputs } }),
    /data\.inputs\[3\]\[0\]: expected a finite number, got NaN/,
  );
  await assert.rejects(
    createTrainer({ data: { ...data, targets: data.targets.with(3, null) } }),
    /targets\[3\].*got null/,
  );
  saved.weights[0].w[2][1] = null;
  await assert.rejects(createTrainer(saved), /w\[2\]\[1\]: expected a finite number, got null/);
});

test("new rows have their gaps filled if the table had, or if that is asked for", async () => {
  const rows = "mass,coat\n,long\n3,\n-999,short";
  const gapped = (await readTable(withGaps(9))).data;
  assert.deepEqual(await readRows(rows, gapped, { missing: ["-999"] }), [
    [null, 0, 1, 0],
    [3, 1, 0, 0],
    [null, 0, 0, 1],
  ]);
  await assert.rejects(readRows(rows, gapped, { gaps: "refuse" }), /line 2, column "mass": the cell is missing/);
  const whole = (await readTable(withGaps(0))).data;
  await assert.rejects(readRows(rows, whole), /the cell is missing/);
  assert.deepEqual(await readRows(rows, whole, { gaps: "fill" }), [
    [null, 1, 0],
    [3, null, null],
    [-999, 0, 1],
  ]);
});

for (const standardize of [true, false]) {
  test(`a network that is trained further keeps its means, ${standardize ? "" : "not "}standardized`, async (t) => {
    const { run, json, read } = workspace(t, {
      "start.json": { data: { standardize }, optimizer: { kind: "sgd", learningRate: 1e-12 } },
      "first.csv": withGaps(9),
      "second.csv": withGaps(2, 30, 1000),
      "rows.csv": "mass,coat\n,long\n",
    });
    await run("train", "start.json", "--data", "first.csv", "--epochs", "1", "--out", "a.json");
    await run("train", "a.json", "--data", "second.csv", "--epochs", "1", "--out", "b.json");
    assert.equal(JSON.parse(read("b.json")).data.targets.length, 30);
    // At that rate the weights stay as they are, so only other means could change the answer.
    assertClose(await json("predict", "b.json", "rows.csv"), await json("predict", "a.json", "rows.csv"), 1e-6);
  });
}
