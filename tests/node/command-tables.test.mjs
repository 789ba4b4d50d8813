import assert from "node:assert/strict";
import { test } from "node:test";
import { workspace } from "./command-support.mjs";
import { range } from "./support.mjs";
import { TWO_TABLES } from "./workbooks.mjs";

test("train says why it chose the target, and has one line for each reason to leave columns out", async (t) => {
  const header = ["label", "id", "ink", ...range(100).map((at) => `p${at}`)];
  const rows = range(12).map((at) => [at % 3, 7 * at, Math.sin(at), ...range(100).fill(0)]);
  const { run } = workspace(t, { "digits.csv": [header, ...rows].join("\n") });
  const { stderr } = await run("train", "--data", "digits.csv", "--epochs", "1");
  assert.deepEqual(stderr.match(/(left out|the target).*/g), [
    'left out "id", which looks like IDs',
    'left out "p0", "p1", "p2", "p3" and 96 more, each of which is the same in every row',
    'the target is "label", because its name says so',
  ]);
});

test("a table that comes alone gets settings that suit it, and stops early unless --epochs is given", async (t) => {
  const rows = range(500).map((at) => [Math.sin(at), Math.sin(at * at), Math.sin(at) + Math.sin(at ** 3)]);
  const text = [["a", "b", "y"], ...rows].join("\n");
  const { run, read } = workspace(t, { "noisy.csv": text, "plain.json": "{}" });
  const train = async (...args) => {
    const { stdout } = await run("train", ...args, "--data", "noisy.csv", "--json", "--out", "saved.json");
    const { status, epoch } = JSON.parse(stdout);
    const { layers, stop } = JSON.parse(await read("saved.json"));
    return { status, epoch, layers: layers.map(({ units }) => units), stop };
  };
  const { epoch, ...alone } = await train();
  assert.ok(epoch < 300);
  assert.deepEqual(alone, { status: "stopped", layers: [16], stop: { patience: 30 } });
  assert.deepEqual(await train("--epochs", "200"), { status: "training", epoch: 200, layers: [16], stop: undefined });
  assert.deepEqual(await train("plain.json"), { status: "training", epoch: 300, layers: [8, 6], stop: undefined });
});

test("a decimal mark in doubt names the command's option", async (t) => {
  const { start, run } = workspace(t, { "rents.tsv": "area\trent\n40\t480 €\n114\t1.388 €\n51\t642 €" });
  const { status, stderr } = await start("train", "--data", "rents.tsv").ended;
  assert.equal(status, 2);
  assert.match(stderr, /rents\.tsv: line 3.*choose the decimal mark \(--decimal \. or --decimal ,\)/);
  await run("train", "--data", "rents.tsv", "--decimal", ",", "--epochs", "1");
});

test("train, predict and pack read a workbook's sheet", async (t) => {
  const { run, json, read } = workspace(t, { "book.xlsx": TWO_TABLES });
  const { stderr } = await run(
    "train",
    "--data",
    "book.xlsx",
    "--sheet",
    "Rents",
    "--epochs",
    "1",
    "--out",
    "saved.json",
  );
  assert.match(stderr, /read the sheet "Rents", of 3 sheets/);
  assert.equal((await json("predict", "saved.json", "book.xlsx", "--sheet", "Rents")).length, 3);
  await run("pack", "--data", "book.xlsx", "--sheet", "Rents", "--out", "with.html");
  assert.match(read("with.html"), /"targets":\[934,1\.388,642\]/);
});
