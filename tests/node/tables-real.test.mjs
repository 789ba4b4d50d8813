import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { readRows, readTable } from "mlp-playground";
import { after, assertClose, range } from "./support.mjs";

const folder = new URL("../../../shared/tables/", import.meta.url);
const skip = !existsSync(folder) && "the real tables are not in ../shared/tables";
const file = (name) => readFileSync(new URL(name, folder));

/** The columns that name rows. Every other one is the target or an input. */
const IGNORED = {
  "Advertising.csv": [0],
  "BloodDonation.csv": [0],
  "iris-with-id.csv": [0],
  "ecoli.data": [0],
  "auto-mpg.data": [8],
};

test("real tables are read as their manifest says", { skip }, async (t) => {
  for (const { file: name, target, task, ...expected } of JSON.parse(file("manifest.json"))) {
    await t.test(name, async () => {
      const { data, columns, classes, droppedRows } = await readTable(file(name), { target, task });
      assert.deepEqual(
        [data.inputs.length, droppedRows, columns.length, classes],
        [expected.rows, expected.droppedRows, expected.columns, expected.classes ?? []],
      );
      const ignored = range(columns.length).filter((index) => columns[index].role === "ignored");
      assert.deepEqual(ignored, IGNORED[name] ?? []);
      if (task === "regression") {
        // The manifest has six significant digits.
        assertClose(data.targets.reduce((sum, value) => sum + value) / expected.rows, expected.targetMean, 1e-5);
      }
      if (droppedRows === 0) assert.deepEqual(await readRows(file(name), data), data.inputs);
    });
  }
});

test("the cells of csv-spectrum are split as it expects", { skip }, async (t) => {
  for (const name of readdirSync(new URL("csv-spectrum/csvs", folder))) {
    await t.test(name, async () => {
      // Most are too small to train on, and the refusal has the same outline.
      const { columns, preview } = await readTable(file(`csv-spectrum/csvs/${name}`)).catch((error) => error);
      const records = preview.map((row) => Object.fromEntries(row.map((cell, index) => [columns[index].name, cell])));
      const expected = file(`csv-spectrum/json/${name.replace(".csv", ".json")}`).toString();
      assert.deepEqual(records, JSON.parse(expected.replaceAll("\\r\\n", "\\n")));
    });
  }
});

for (const [name, options] of [["iris.data"], ["penguins.csv", { target: "species" }]]) {
  test(`${name} reaches a median test accuracy of 93% on default settings`, { skip }, async (t) => {
    const { data } = await readTable(file(name), options);
    const accuracies = [];
    for (const seed of range(15, 1)) accuracies.push((await after(200, { data, seed })).testAccuracy);
    const median = accuracies.sort((a, b) => a - b)[7];
    t.diagnostic(`median ${median}`);
    assert.ok(median >= 0.93, `the median is ${median}`);
  });
}

const hasNote = ({ notes }, pattern) => notes.some((note) => pattern.test(note));
const count = (items, wanted) => items.filter((item) => item === wanted).length;

/** For each made-up table: its rows, its target, and what else must hold. */
const MADE_UP = {
  "label-first.csv": [18, "label"],
  "outcome-in-the-middle.csv": [24, "Survived"],
  "name-last.csv": [40, "power", ({ columns }) => columns[3].role === "ignored"],
  "gaps-everywhere.csv": [30, "safe", ({ data }) => data.categories[0].values.length === 3],
  "stars-and-dots.csv": [18, "yield", ({ data }) => data.categories[0].values.length === 2],
  "two-sections.csv": [16, "alarm"],
  "unnamed-class-first.data": [15, "column 1", ({ columns }) => columns.length === 4],
  "one-short-row.csv": [299, "kind", (reading) => hasNote(reading, /line 213/)],
  "lines-in-quotes.csv": [10, "effect", ({ columns }) => columns.length === 3],
  "by-month.csv": [24, "Visitors", ({ data }) => data.inputs[1][0] === 31],
  "currencies.tsv": [12, "price", ({ data }) => data.inputs[0][1] === 0 && data.targets[0] === 150],
  "case-matters.csv": [24, "genotype", ({ classes }) => classes.join() === "TT,Tt,tt"],
  "na-is-a-class.csv": [24, "continent", ({ classes }) => classes.join() === "EU,NA,OC"],
  "rising-code.csv": [40, "state", ({ columns }) => columns[0].role === "ignored"],
  "rows-twice.csv": [60, "coin", (reading) => reading.data.groupCopies && hasNote(reading, /copies/)],
  "own-split.csv": [30, "y", ({ data }) => count(data.split, "train") === 18 && count(data.split, "test") === 6],
};

test("the made-up tables are read rightly with no options", { skip }, async () => {
  for (const [name, [rows, target, holds = () => true]] of Object.entries(MADE_UP)) {
    const reading = await readTable(file(`made-up/${name}`));
    assert.deepEqual(
      [reading.data.targets.length, reading.data.targetName, holds(reading)],
      [rows, target, true],
      name,
    );
  }
  await assert.rejects(readTable(file("made-up/points-for-thousands.tsv")), /"1\.388 €" could have a decimal mark/);
});
