// What works on any data works on the digits: the command, comparisons, challenges and exports.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { checkChallenge, compare, createTrainer, exportModel, suggestGoal, vary } from "mlp-playground";
import { InferenceSession, Tensor } from "onnxruntime-web";
import { workspace } from "./command-support.mjs";
import { pictureCsv, testDigits } from "./picture-files.mjs";
import { assertClose } from "./support.mjs";

const DIGITS = {
  data: { kind: "digits", count: 1000, testCount: 200 },
  layers: [{ units: 16, activation: "relu" }],
  optimizer: { kind: "adam", learningRate: 0.01 },
  batchSize: 32,
};
const TESTED = testDigits(200);

test("the command trains, plots, predicts its own test score from a file, and exports", async (t) => {
  const { run, json, read, path } = workspace(t, { "digits.json": DIGITS, "new.csv": pictureCsv(TESTED) });
  const { stdout } = await run("train", "digits.json", "--epochs", "5", "-o", "saved.json", "--plot", "plot.svg");
  assert.match(stdout, /^784 inputs → 16 relu → softmax, on digits/);
  assert.match(read("plot.svg"), /Confusion matrix/);
  const trainer = await createTrainer(JSON.parse(read("saved.json")));
  const outputs = await json("predict", "saved.json", "new.csv");
  const right = outputs.filter((row, at) => row.indexOf(Math.max(...row)) === TESTED.targets[at]).length;
  assert.ok(right > 160);
  assert.equal(right / 200, trainer.metrics().testAccuracy);

  const rows = TESTED.inputs.map((row) => row.map((value) => value / 255));
  for (const format of ["js", "onnx"]) await run("export", "saved.json", "--format", format);
  assertClose((await import(pathToFileURL(path("saved.mjs")))).predict(rows), outputs, 1e-4);
  const session = await InferenceSession.create(readFileSync(path("saved.onnx")));
  const { output } = await session.run({ input: new Tensor("float32", rows.flat(), [200, 784]) });
  assertClose([...output.data], outputs.flat(), 1e-4);
});

test("a Python script loads MNIST, and does not hold it", async () => {
  const trainer = await createTrainer({ data: { kind: "digits", count: 60_000, validationFraction: 0.1 }, layers: [] });
  for (const [format, loader] of [
    ["pytorch", /torchvision\.datasets import MNIST/],
    ["keras", /keras\.datasets\.mnist\.load_data/],
  ]) {
    const script = await exportModel(trainer.save(), format);
    assert.match(script, loader);
    assert.match(script, /^VALIDATION_ROWS = range\(53800, 60000\)\n\nTEST_ROWS = range\(60000, 62000\)$/m);
    assert.ok(script.length < 200_000);
  }
});

test("a comparison of pictures takes few seeds and epochs by default, and finds a dead network out", async () => {
  const base = { ...DIGITS, data: { kind: "digits", testCount: 200 }, layers: [{ units: 8, activation: "relu" }] };
  const result = await compare({
    base,
    variants: [{ name: "he" }, { name: "zeros", change: { init: { kind: "zeros" } } }],
  });
  assert.deepEqual(
    [result.seeds, result.epochs, result.variants.map(({ guesses }) => guesses)],
    [10, 5, [false, true]],
  );
});

test("the suggested goal is one that a fair network meets, and a challenge grades by it", async () => {
  const goal = await suggestGoal(DIGITS);
  assert.ok(goal.testAccuracy >= 0.7, JSON.stringify(goal));
  const start = { ...DIGITS, optimizer: { kind: "adam", learningRate: 1e-6 } };
  const challenge = { experiment: start, allow: ["learningRate"], goal, epochs: 10, seeds: 2 };
  assert.equal((await checkChallenge(challenge, start)).passed, false);
  assert.equal((await checkChallenge(challenge, DIGITS)).passed, true);
});

test("a run on all 70,000 digits fits in 300 MB", async (t) => {
  const all = { ...DIGITS, data: { kind: "digits", count: 60_000, testCount: 10_000 }, layers: [{ units: 128 }] };
  const script = `import { createTrainer } from "${import.meta.resolve("mlp-playground")}";
    const trainer = await createTrainer(${JSON.stringify(all)});
    trainer.train(1);
    trainer.diagnose();
    console.log(process.resourceUsage().maxRSS / 1024);`;
  const megabytes = Number(execFileSync(process.execPath, ["--input-type=module", "--eval", script]));
  t.diagnostic(`${Math.round(megabytes)} MB`);
  assert.ok(megabytes > 55 && megabytes < 300, `${megabytes} MB`);
});

test("Compare offers widths and counts that suit pictures, and calls them that", async () => {
  const { factors } = await vary(DIGITS, [{ name: "width" }, { name: "count" }]);
  assert.deepEqual(factors[0].values, [8, 16, 32, 128]);
  assert.deepEqual(factors[1].levels, ["300 pictures", "1,000 pictures", "3,000 pictures", "10,000 pictures"]);
});

test("a diagnosis of digits speaks of pictures", async () => {
  const trainer = await createTrainer({ ...DIGITS, init: { kind: "zeros" } });
  trainer.train(12);
  const words = trainer
    .diagnose()
    .map(({ message }) => message)
    .join(" ");
  trainer.dispose();
  assert.match(words, /training picture/);
  assert.doesNotMatch(words, /point/);
});
