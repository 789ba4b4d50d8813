// Uses the package as it was installed into PROJECT, a folder outside the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { bundleExample } from "../browser/bundled.mjs";
import { pageTests } from "../browser/support.mjs";
import { after } from "../node/support.mjs";

const project = process.env.PROJECT;
const run = (program, ...args) => execFileSync(program, args, { cwd: project, encoding: "utf8" });
const command = (...args) => run(join(project, "node_modules/.bin/mlp-playground"), ...args);
const pageTest = pageTests();

test("the import trains as the checkout does, and the element's is harmless in Node", async () => {
  const script = `import { createTrainer } from "mlp-playground";
    import "mlp-playground/element";
    const trainer = await createTrainer({});
    trainer.train(20);
    console.log(JSON.stringify(trainer.metrics()));`;
  assert.deepEqual(JSON.parse(run(process.execPath, "--input-type=module", "--eval", script)), await after(20, {}));
});

test("the command trains as the checkout does", async () => {
  const { diagnosis, ...metrics } = JSON.parse(command("train", "--epochs", "20", "--json"));
  assert.deepEqual(metrics, await after(20, {}));
});

test("the digits are there for the command and its threads", async () => {
  const experiment = { data: { kind: "digits", count: 60_000, testCount: 10_000 }, layers: [] };
  writeFileSync(join(project, "digits.json"), JSON.stringify(experiment));
  const { diagnosis, ...metrics } = JSON.parse(command("train", "digits.json", "--epochs", "1", "--json"));
  assert.deepEqual(metrics, await after(1, experiment));
  const args = ["compare", "digits.json", "--vary", "optimizer", "--seeds", "1", "--epochs", "1", "--json"];
  assert.equal(command(...args), command(...args, "--threads", "1"));
});

test("the command compares on every core as it does on one", () => {
  const args = ["compare", "--vary", "dropout", "--seeds", "20", "--json"];
  assert.equal(command(...args), command(...args, "--threads", "1"));
});

test("the types accept right use and refuse wrong use", () => {
  writeFileSync(
    join(project, "typed.ts"),
    `import { createTrainer, type Metrics } from "mlp-playground";
    import type { MlpPlaygroundElement } from "mlp-playground/element";
    const metrics: Metrics = (await createTrainer({ layers: [{ units: 2 }] })).metrics();
    const element: MlpPlaygroundElement = document.createElement("mlp-playground");
    element.addEventListener("progress", ({ detail }) => detail.epoch + metrics.epoch);
    element.addEventListener("click", ({ clientX }) => clientX);
    // @ts-expect-error
    await createTrainer({ layers: 2 });
    // @ts-expect-error
    element.addEventListener("change", ({ detail }) => detail.epoch);`,
  );
  for (const module of ["nodenext", "preserve"]) {
    const options = ["--noEmit", "--strict", "--target", "es2022", "--module", module];
    run(resolve("node_modules/.bin/tsc"), ...options, "typed.ts");
  }
});

test("the schema and the licences are there", () => {
  const script = 'require("mlp-playground/experiment.schema.json").properties.layers.type';
  assert.equal(run(process.execPath, "--input-type=commonjs", "--print", script).trim(), "array");
  assert.match(
    readFileSync(join(project, "node_modules/mlp-playground/dist/package/LICENSES.txt"), "utf8"),
    /commander.*MNIST/s,
  );
});

pageTest("the element trains once bundled", { url: null }, async (playground, page) => {
  await playground.goto(await bundleExample(project));
  await page.getByText(/^Learned in \d+ epochs/).waitFor();
});

pageTest("the command packs a page that trains", { url: null }, async (playground) => {
  command("pack", "--out", "packed.html");
  await playground.goto(`file://${join(project, "packed.html")}`);
  await playground.steps(3);
  assert.deepEqual(await playground.metrics(), await after(3, {}));
});
