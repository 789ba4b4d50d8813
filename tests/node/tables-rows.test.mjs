import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { readRows, readTable } from "mlp-playground";
import { after } from "./support.mjs";

const file = (name) => readFileSync(new URL(`tables/${name}`, import.meta.url));
const { data } = await readTable(file("clean.csv"));

test("new rows are matched by name, in any order and among other columns", async () => {
  const saved = await after(1, { data }, (trainer) => trainer.save());
  const rows = await readRows("note;Colour;species;mass;length\nnew;RED;;1000;0,5\n;blue;dog;20;7\n", saved.data);
  assert.deepEqual(rows, [
    [0.5, 1000, 0, 1],
    [7, 20, 1, 0],
  ]);
});

test("without a header they are matched by position, and a class may follow", async () => {
  assert.deepEqual(await readRows("0.5,1000,red", data), [[0.5, 1000, 0, 1]]);
  assert.deepEqual(await readRows(file("no-header.csv"), data), data.inputs);
});

test("a model of a file without a header reads that file, or its inputs alone", async () => {
  const trained = (await readTable(file("no-header.csv"), { target: 0 })).data;
  assert.deepEqual(await readRows(file("no-header.csv"), trained), trained.inputs);
  assert.deepEqual(await readRows("5,red,dog", trained), [[5, 0, 1, 0, 1]]);
});

test("generated data has the inputs x1 and x2", async () => {
  assert.deepEqual(await readRows("x2,x1\n1,2\n", { kind: "circle" }), [[2, 1]]);
  assert.deepEqual(await readRows("0 1\n", { kind: "xor" }), [[0, 1]]);
  assert.deepEqual(await readRows("x1\n1,5\n2,5\n", { kind: "sine" }), [[1.5], [2.5]]);
});

const HEADER = "length,mass,colour\n";
for (const [text, message] of [
  [`${HEADER}1,2,red\n1,,red\n`, /line 3, column "mass": the cell is missing/],
  [`${HEADER}1,2,green\n`, /line 2, column "colour": "green" is new to the model, which knows "blue", "red"/],
  [`${HEADER}long,heavy,red\n1,2,red\n3,4,red\n`, /line 2, column "length": "long" is not a number/],
  [`${HEADER}1,2,red\n3,4,red\nlost\n`, /line 4 has 1 cell/],
  ["length,colour\n1,red\n", /line 1 has no column "mass"/],
  ["7,1,2,red\n", /line 1 has 4 cells, but the model needs 3/],
  ["1\n1,2,red\n3,4,red\n", /line 1 has 1 cell/],
]) {
  test(`no row is passed over: ${message.source}`, () => assert.rejects(readRows(text, data), message));
}

test("empty cells at the end of every new row are gaps, like any others", async () => {
  const data = {
    kind: "table",
    inputs: [
      [1, 2, 3],
      [4, null, 6],
    ],
    targets: [0, 1],
    testFraction: 0,
  };
  assert.deepEqual(await readRows("7,8,", data), [[7, 8, null]]);
  assert.deepEqual(await readRows("7,,\n9,,", data), [
    [7, null, null],
    [9, null, null],
  ]);
  await assert.rejects(readRows("7,8", data), /has 2 cells/);
});
