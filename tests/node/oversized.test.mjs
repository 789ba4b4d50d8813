import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { checkChallenge, compare, createTrainer, readLink, vary } from "mlp-playground";
import { workspace } from "./command-support.mjs";
import { after, range } from "./support.mjs";

const many = (count, item = {}) => new Array(count).fill(item);
const keys = (count) => Object.fromEntries(range(count).map((index) => [`k${index}`, 0]));
const linkOf = (text) => `#experiment=${deflateSync(text).toString("base64url")}`;
const CHALLENGE = { allow: ["units"], goal: { trainLoss: 100 }, epochs: 1 };
const RAGGED = { data: { kind: "table", inputs: [many(100_000, 0), ...many(99_999, [0])], targets: [0] } };

test("a list or an object past the limits is refused by its size, wherever it is", async () => {
  const width = (count) => ({ name: "width", levels: range(count, 1) });
  for (const [refused, message] of [
    [() => createTrainer({ changes: many(1e6) }), /^changes: has 1,000,000 items; the limit is 250,000$/],
    [() => createTrainer({ layers: many(200, many(10_000)) }), /^layers\[99\]: there are too many values/],
    [() => createTrainer({ optimizer: keys(30_000) }), /^optimizer: has 30,000 keys; the limit is 10,000$/],
    [() => createTrainer({ data: { inputs: many(1e5, many(1e5, 0)) } }), /^data.inputs: has 10,000,000,000 numbers/],
    [() => createTrainer(RAGGED), /^data.inputs: has 10,000,000,000 cells/],
    [() => compare({ variants: [{ change: keys(30_000) }] }), /^variants\[0\].change: has 30,000 keys/],
    [() => checkChallenge({ ...CHALLENGE, allow: many(1e6, "units") }, {}), /^challenge.allow: has 1,000,000 items/],
    [() => vary({}, [{ name: "learningRate", levels: range(1e5, 1) }]), /levels: has 100,000 levels; the limit is 400/],
    [() => vary({}, [width(400), { ...width(400), name: "learningRate" }]), /160,000 variants; the limit is 400/],
    [() => readLink(linkOf(`{"layers":[${"{},".repeat(5e6)}{}]}`)), /^there are too many values/],
    [() => readLink(linkOf("[".repeat(5e6))), /^there are too many values/],
  ]) {
    await assert.rejects(refused, { message });
  }
});

test("long lists of changes, wide tables and texts full of braces still open", async () => {
  const changes = range(100_000).map((epoch) => ({ epoch, change: { optimizer: { kind: "sgd", learningRate: 0.1 } } }));
  assert.equal((await after(2, { changes })).epoch, 2);
  const inputNames = range(100_000).map(String);
  const data = { kind: "table", inputs: many(2, many(100_000, 0)), targets: [0, 1], inputNames };
  assert.equal((await after(1, { data })).epoch, 1);
  const named = { data: { targetName: `\\"${"{:".repeat(2e6)}` } };
  assert.deepEqual((await readLink(linkOf(JSON.stringify(named)))).setup.experiment, named);
});

test("no answer spoils the grading of the others", async (t) => {
  const { start } = workspace(t, {
    "challenge.json": CHALLENGE,
    "ragged.json": RAGGED,
    "deep.json": `{"layers":${"[".repeat(1e5)}${"]".repeat(1e5)}}`,
    "many.json": `{"layers":[${"{},".repeat(5e6)}{}]}`,
    "good.json": {},
  });
  const answers = ["ragged.json", "deep.json", "many.json", "good.json"];
  const { status, stdout } = await start("check", "challenge.json", ...answers, "--json").ended;
  const [ragged, deep, large, good] = JSON.parse(stdout);
  assert.equal(status, 1);
  assert.match(ragged.error, /data.inputs: has 10,000,000,000 cells/);
  assert.match(deep.error, /nested too deeply/);
  assert.match(large.error, /^there are too many values/);
  assert.ok(good.passed);
});
