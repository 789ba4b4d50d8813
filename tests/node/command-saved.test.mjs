// Trained weights stay with their data, its scaling and its split, whatever options the command is given.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { checkChallenge, createTrainer, readTable } from "mlp-playground";
import { workspace } from "./command-support.mjs";
import { after, assertClose, range } from "./support.mjs";

const csv = (columns, rows) => [columns, ...rows.map((row) => columns.map((name) => row[name]))].join("\n");
/** From −1 to 1, and unrelated from one index to the next. */
const noise = (index) => createHash("sha256").update(String(index)).digest().readInt16BE() / 32768;
const save = async (text, epochs, more = {}, options = {}) =>
  after(epochs, { data: (await readTable(text, options)).data, ...more }, (trainer) => trainer.save());
const withoutDiagnosis = ({ diagnosis, ...metrics }) => metrics;

const COINS = range(100).map((row) => ({
  a: noise(row),
  b: noise(row + 500),
  c: noise(row + 900),
  side: noise(row + 200) > 0 ? "heads" : "tails",
}));
const COIN_COLUMNS = ["a", "b", "c", "side"];
const memorized = await save(csv(COIN_COLUMNS, COINS), 400, { layers: [{ units: 32 }, { units: 32 }] });

const fruit = (row) => {
  const size = 50 + 45 * noise(row);
  const kind = size < 35 ? "cherry" : size < 65 ? "plum" : "melon";
  return {
    size,
    age: 1000 + 900 * noise(row + 7000),
    colour: ["gold", "green", "red"][row % 3],
    kind,
    price: 3 * size + 100,
  };
};
const OLD = range(200).map(fruit);
/** Larger on average, and without the first class or the first colour. */
const NEW = range(200, 1000)
  .map(fruit)
  .filter(({ size, colour }) => size > 40 && colour !== "gold");
const sorter = await save(csv(["size", "age", "colour", "kind"], OLD), 100);

test("another seed starts a new run, and says so; the same seed changes nothing", async (t) => {
  const { weights, ...settings } = memorized;
  const edited = { ...settings, changes: [{ epoch: 1, change: { weights, l2: 0.01 } }] };
  const { run, json } = workspace(t, { "saved.json": memorized, "edited.json": edited });
  const { stdout, stderr } = await run("train", "saved.json", "--seed", "2", "--epochs", "0", "--json");
  assert.deepEqual(withoutDiagnosis(JSON.parse(stdout)), await after(0, { ...settings, seed: 2 }));
  assert.match(stderr, /weights were left out, because another seed/);
  assert.deepEqual(
    withoutDiagnosis(await json("train", "edited.json", "--seed", "2", "--epochs", "2")),
    await after(2, { ...settings, seed: 2, changes: [{ epoch: 1, change: { l2: 0.01 } }] }),
  );
  assert.deepEqual(
    withoutDiagnosis(await json("train", "saved.json", "--seed", "1", "--epochs", "0")),
    await after(0, memorized),
  );
});

test("rows that a network was trained on never become its test rows", async (t) => {
  const before = await after(0, memorized);
  assert.ok(before.trainAccuracy > 0.95 && before.testAccuracy < 0.8, JSON.stringify(before));
  const files = {
    "saved.json": memorized,
    "same.csv": csv(COIN_COLUMNS, COINS),
    "turned.csv": csv(COIN_COLUMNS, COINS.toReversed()),
  };
  const { json, read } = workspace(t, files);
  for (const [source, table] of [
    ["saved.json", "same.csv"],
    ["saved.json", "turned.csv"],
    ["turned.csv.json", "same.csv"],
  ]) {
    const { trainAccuracy, testAccuracy } = await json(
      "train",
      source,
      "--data",
      table,
      "--epochs",
      "0",
      "-o",
      `${table}.json`,
    );
    assert.deepEqual([trainAccuracy, testAccuracy], [before.trainAccuracy, before.testAccuracy], table);
  }
  assert.equal(JSON.parse(read("turned.csv.json")).data.split.length, 100);
});

test("rows of every earlier table stay out of the validation and test rows", async (t) => {
  const [first, second] = [COINS.slice(0, 50), COINS.slice(50)].map((rows) => csv(COIN_COLUMNS, rows));
  const { data } = await readTable(first);
  const split = range(50).map((row) => (row < 30 ? "train" : row < 40 ? "validation" : "test"));
  const saved = await after(1, { data: { ...data, split } }, (trainer) => trainer.save());
  const { run, read } = workspace(t, { "0.json": saved, "first.csv": first, "second.csv": second });
  for (const [at, table] of [["--data", "second.csv"], [], ["--data", "first.csv"]].entries()) {
    await run("train", `${at}.json`, ...table, "--epochs", "1", "--no-explain", "-o", `${at + 1}.json`);
  }
  const last = JSON.parse(read("3.json"));
  assert.deepEqual(last.data.split.slice(0, 30), split.slice(0, 30));
  assert.deepEqual(last.data.split.toSorted(), split.toSorted());

  await run("train", "3.json", "--seed", "2", "--epochs", "0", "--no-explain", "-o", "new.json");
  assert.deepEqual([last.earlierRows.length, JSON.parse(read("new.json")).earlierRows], [60, undefined]);
});

test("a new table is read with the saved columns, categories, classes and scales", async (t) => {
  const pricer = await save(csv(["size", "age", "colour", "price"], OLD), 100);
  for (const saved of [sorter, pricer]) {
    const files = {
      "saved.json": saved,
      "new.csv": `${csv(["kind", "price", "colour", "age", "size"], NEW)}\nplum,1,red,?,50`,
    };
    const { run, json, read, path } = workspace(t, { ...files, "rows.csv": csv(["size", "age", "colour"], NEW) });
    const { stdout, stderr } = await run(
      "train",
      "saved.json",
      "--data",
      "new.csv",
      "--epochs",
      "0",
      "-o",
      "next.json",
      "--json",
    );
    assert.match(stderr, /dropped 1 row[\s\S]*matched by name/);
    const { trainAccuracy, trainLoss } = JSON.parse(stdout);
    assert.ok(saved === sorter ? trainAccuracy > 0.9 : trainLoss < 0.01, stdout);
    assert.deepEqual(await json("predict", "next.json", "rows.csv"), await json("predict", "saved.json", "rows.csv"));

    await run("train", "next.json", "--epochs", "5", "-o", "last.json");
    await run("export", "last.json", "--format", "js", "-o", "model.mjs");
    const { predict } = await import(pathToFileURL(path("model.mjs")));
    const { inputs } = JSON.parse(read("last.json")).data;
    assertClose(predict(inputs), await json("predict", "last.json", "rows.csv"), 1e-4);
  }
});

test("classes that are numbers, and tables without a header, are matched too", async (t) => {
  const lines = (rows, digits) =>
    rows.map(({ size, age }) => `${(size > 50 ? 7 : 3).toFixed(digits)},${size},${age}`).join("\n");
  const saved = await save(lines(OLD, 0), 50, {}, { target: 0 });
  const { json } = workspace(t, { "saved.json": saved, "new.csv": lines(NEW, 1) });
  assert.ok(
    (await json("train", "saved.json", "--data", "new.csv", "--target", "0", "--epochs", "0")).trainAccuracy > 0.9,
  );
});

test("a table or an option that the saved network does not fit is refused", async (t) => {
  const columns = ["size", "age", "colour", "price", "kind"];
  const { start } = workspace(t, {
    "saved.json": sorter,
    "new.csv": csv(columns, NEW),
    "short.csv": csv(["size", "colour", "kind"], NEW),
    "blue.csv": csv(columns, [...NEW, { ...NEW[0], colour: "blue" }]),
    "fig.csv": csv(columns, [...NEW, { ...NEW[0], kind: "fig" }]),
  });
  for (const [line, cause] of [
    ["short.csv", /no column "age"/],
    ["blue.csv", /"blue" is new to the model/],
    ["fig.csv", /"fig" is new to the model/],
    ["new.csv --target price", /trained to predict "kind"/],
    ["new.csv --task regression", /trained for classification/],
    ["new.csv --ignore age", /trained with column "age"/],
    ["new.csv --use price", /trained without column "price"/],
  ]) {
    const { status, stderr } = await start("train", "saved.json", "--data", ...line.split(" ")).ended;
    assert.equal(status, 2, line);
    assert.match(stderr, cause);
  }
});

test("weights are left out where a table starts a new run", async (t) => {
  const text = csv(["a", "b", "side"], COINS);
  const circle = await after(20, {}, (trainer) => trainer.save());
  const { run } = workspace(t, { "circle.json": circle, "sorter.json": sorter, "coins.csv": text });
  const { data } = await readTable(text);
  for (const [source, seed] of [
    ["circle.json", 1],
    ["sorter.json", 2],
  ]) {
    const { stdout, stderr } = await run(
      "train",
      source,
      "--data",
      "coins.csv",
      "--seed",
      `${seed}`,
      "--epochs",
      "0",
      "--json",
    );
    assert.deepEqual(withoutDiagnosis(JSON.parse(stdout)), await after(0, { data, seed }), source);
    assert.match(stderr, /weights were left out/);
  }
  const { stderr } = await run(
    "compare",
    "sorter.json",
    "--data",
    "coins.csv",
    "--vary",
    "width=2,3",
    "--seeds",
    "1",
    "--epochs",
    "1",
  );
  assert.match(stderr, /weights were left out/);
});

const TABLE = { kind: "table", inputs: [[1], [2], [3], [4]], targets: [0, 0, 1, 1] };
const SPLIT = ["train", "test", "train", "train"];

test("a table's scales and split are checked", async () => {
  for (const [more, message] of [
    [
      {
        scales: [
          [0, 1],
          [0, 1],
        ],
      },
      /data.scales: expected \[mean, deviation\] for each input, got 2 pairs/,
    ],
    [{ scales: [[0, 0]] }, /data.scales\[0\]: the deviation must be above 0/],
    [{ split: ["train"] }, /data.split: expected one for each of the 4 rows/],
    [{ split: SPLIT.with(0, "held") }, /data.split\[0\]: unknown "held"/],
    [{ split: SPLIT.map(() => "test") }, /data.split: leaves no row for training/],
    [{ split: SPLIT, testFraction: 0.5 }, /data.testFraction: split has 1 of the 4 rows/],
  ]) {
    await assert.rejects(createTrainer({ data: { ...TABLE, ...more } }), message);
  }
});

test("an answer cannot bring its own scales or split to a challenge's table", async () => {
  const challenge = { experiment: { data: TABLE }, allow: ["units"], goal: { trainLoss: 100 }, epochs: 1 };
  assert.ok((await checkChallenge(challenge, { data: TABLE })).passed);
  for (const more of [{ split: SPLIT }, { scales: [[0, 1]] }]) {
    assert.equal((await checkChallenge(challenge, { data: { ...TABLE, ...more } })).passed, false);
  }
});
