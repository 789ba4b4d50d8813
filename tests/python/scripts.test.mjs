// Runs the exported scripts in real PyTorch and Keras. `scripts/python-check.ts` installs them and sets PYTHON.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { catalog, exportModel } from "mlp-playground";
import { CASES, caseNamed, HOSTILE_NAMES, inSpreads, trained } from "../node/export-cases.mjs";
import { assertClose } from "../node/support.mjs";

assert.ok(process.env.PYTHON, "PYTHON must name an interpreter that has PyTorch and Keras 3");

const EPOCHS = 3;
/** Each side rounds to float32 in its own order, and has its own exp and erf. */
const TOLERANCE = 1e-4;
/** Keras's Adam adds ε before it corrects for the means' start at zero, which shows where a gradient is tiny. */
const KERAS_ADAM_TOLERANCE = 1e-3;
/** Each side draws its own masks. */
const DROPOUT_TOLERANCE = 0.2;

const folder = mkdtempSync(join(tmpdir(), "mlp-export-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
const python = (...args) => execFileSync(process.env.PYTHON, ["-X", "utf8", ...args], { encoding: "utf8" });

assert.equal((await trained(caseNamed("early stopping").saved, EPOCHS)).metrics.status, "stopped");
const shuffled = { name: "the defaults, shuffled", ...(await trained({}, 1)) };
const cases = [...CASES, shuffled];
const RUN_AS_MAIN = ["hostile names", "a standardized target", "no test rows", "tanh output with mse on circle"];
const RELOADED = [
  ...(await catalog()).activations.map(({ name }) => name),
  "sgd with penalties",
  "negative options",
  "skips",
  "batch norm",
  "formulas with learned names",
];

async function probe(format) {
  const jobs = [];
  for (const [index, { name, saved, rows }] of cases.entries()) {
    const module = `${format}_${index}`;
    writeFileSync(join(folder, `${module}.py`), await exportModel(saved, format));
    const reload = format === "keras" && RELOADED.includes(name);
    jobs.push({ module, rows, epochs: EPOCHS, main: RUN_AS_MAIN.includes(name), reload });
  }
  writeFileSync(join(folder, "jobs.json"), JSON.stringify(jobs));
  python(fileURLToPath(new URL("probe.py", import.meta.url)), folder);
  const results = JSON.parse(readFileSync(join(folder, "results.json"), "utf8"));
  return (name) => {
    const result = results[cases.findIndex((item) => item.name === name)];
    assert.ok(!result.error, result.error);
    return result;
  };
}

const measured = ({ expected, metrics }) => ({ outputs: expected, trainLoss: metrics.trainLoss });

function toleranceAfterTraining(format, { optimizer, layers, batchSize }) {
  if (layers.some(({ dropout }) => dropout)) return DROPOUT_TOLERANCE;
  if (format === "pytorch") return TOLERANCE;
  // Keras's running variance is smaller than PyTorch's by one part in the batch size.
  if (layers.some(({ norm }) => norm === "batch")) return 0.5 / batchSize;
  return optimizer.kind.startsWith("adam") ? KERAS_ADAM_TOLERANCE : TOLERANCE;
}

for (const format of ["pytorch", "keras"]) {
  const resultOf = await probe(format);

  for (const item of CASES) {
    test(`${format} predicts, scores and trains on as the trainer does: ${item.name}`, async () => {
      const { before, after, testLoss } = resultOf(item.name);
      assertClose(before, measured(item), TOLERANCE, "before");
      if (item.metrics.testLoss !== null) assertClose(testLoss, item.metrics.testLoss, TOLERANCE, "testLoss");
      const next = measured(await trained(item.saved, EPOCHS));
      assertClose(after, next, toleranceAfterTraining(format, item.saved), "after");
    });
  }

  test(`${format} lowers the loss on shuffled batches`, () => {
    const { before, after } = resultOf(shuffled.name);
    assertClose(before, measured(shuffled), TOLERANCE);
    assert.ok(after.trainLoss < 0.9 * before.trainLoss, `from ${before.trainLoss} to ${after.trainLoss}`);
  });

  test(`${format} drops units in training, and only there`, () => {
    assert.deepEqual(
      ["dropout", "skips"].map((name) => resultOf(name).dropsInTraining),
      [true, false],
    );
  });

  test(`${format} keeps the differences of a target far from zero`, () => {
    for (const { name, expected } of ["a target far from zero", "timestamps in and out"].map(caseNamed)) {
      assertClose(inSpreads(resultOf(name).before.outputs), inSpreads(expected), TOLERANCE, name);
    }
  });

  test(`names stay text in ${format}`, () => {
    const { INPUT_NAMES, TARGET_NAME, CLASSES } = resultOf("hostile names");
    assert.deepEqual([INPUT_NAMES, TARGET_NAME, CLASSES], [HOSTILE_NAMES, HOSTILE_NAMES.join(""), HOSTILE_NAMES]);
  });

  test(`${format}'s main() reports a test loss where there are test rows`, () => {
    for (const name of RUN_AS_MAIN) {
      const { printed } = resultOf(name);
      assert.match(printed, /^Prediction: .*^Training loss now: \d/ms, name);
      assert.equal(/^Test loss now: \d/m.test(printed), caseNamed(name).metrics.testLoss !== null, name);
    }
  });

  test(`the ${format} script runs as a program, and names the class that it predicts`, async () => {
    const data = { kind: "table", inputs: [[5], [1], [6], [2]], targets: [1, 0, 1, 0], testFraction: 0 };
    const { saved } = await trained({ data: { ...data, inputNames: ["size"], classes: ["small", "large"] } }, 100);
    const path = join(folder, "network.py");
    writeFileSync(path, await exportModel(saved, format));
    const printed = python(path);
    assert.match(printed, /^Row: \{'size': 5\.0\}\nPrediction: large /);
    const loss = (when) => Number(printed.match(new RegExp(`Training loss ${when}: (.*)`))[1]);
    assert.ok(loss("now") < loss("as exported"), printed);
  });
}
