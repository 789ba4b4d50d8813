// Each feature through the API, the command and the page, on a small table, a large one and all of the digits.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import * as api from "../../dist/package/index.js";
import { launchChromium, linkTo, SITE } from "../browser/support.mjs";
import { withPage } from "./on-page.mjs";
import { figure, table } from "./report.mjs";
import { medianMs } from "./timing.mjs";

const COMMAND = fileURLToPath(new URL("../../dist/package/cli.js", import.meta.url));
const DIGITS = { data: { kind: "digits", count: 60_000, testCount: 10_000 }, layers: [{ units: 96 }], batchSize: 100 };
const BIASES = [0, 1].map((unit) => ({ layer: 0, unit, name: "b" }));

/** A table as people have them: an ID, a date, categories, free text, and numbers with gaps. */
function csvOf(count) {
  const random = (row, column) => Math.abs(Math.sin(12.9898 * row + 78.233 * column) * 43758.5453) % 1;
  const measures = Array.from({ length: 11 }, (_, at) => `m${at}`);
  const line = (_, row) => {
    const numbers = measures.map((_, at) => random(row, at));
    const plan = ["basic", "plus", "pro"][Math.floor(3 * random(row, 11))];
    const leaves = numbers[0] + numbers[4] * numbers[8] + (plan === "pro" ? 0.3 : 0) > 0.85;
    const cells = numbers.map((number, at) => (random(row, 20 + at) < 0.04 ? "" : number.toFixed(3)));
    const [day, city] = [`${2010 + (row % 13)}-0${1 + (row % 9)}-15`, `city ${Math.floor(23 * random(row, 12))}`];
    return [row + 1, day, city, plan, `call ${random(row, 13)} later`, ...cells, leaves ? "yes" : "no"];
  };
  const header = ["id", "when", "city", "plan", "note", ...measures, "churn"];
  return [header, ...Array.from({ length: count }, line)].join("\n");
}

const challengeOn = (experiment) => ({ experiment, allow: ["units"], goal: { trainLoss: 0 }, epochs: 1, seeds: 2 });

async function throughApi({ file }) {
  const times = {};
  const time = async (name, call) => {
    times[name] = await medianMs(call, 3);
  };
  const read = async () => api.suggestExperiment((await api.readTable(readFileSync(file))).data);
  if (file) await time("readTable and suggestExperiment", read);
  const experiment = file ? await read() : DIGITS;
  await time("createTrainer", async () => (await api.createTrainer(experiment)).dispose());
  const trainer = await api.createTrainer(experiment);
  await time("an epoch", () => trainer.train(1));
  for (const name of ["importance", "explainStep", "hiddenSpace"].slice(file ? 0 : 1))
    await time(name, () => trainer[name]());
  await time("landscape", () => trainer.landscape({ axes: BIASES }));
  await time("save and exportModel, as PyTorch", () => api.exportModel(trainer.save(), "pytorch"));
  trainer.dispose();
  const tooSlow = { ...experiment, optimizer: { kind: "sgd", learningRate: 1e-6 } };
  await time("explain, 5 epochs", () => api.explain(tooSlow, { epochs: 5 }));
  await time("checkChallenge, an epoch on 2 seeds", () => api.checkChallenge(challengeOn(experiment), experiment));
  return times;
}

async function throughCommand({ file }, folder) {
  const times = {};
  const time = async (name, words) => {
    times[name] = await medianMs(() => {
      const { status, stderr } = spawnSync(process.execPath, [COMMAND, ...words.split(" ")], { cwd: folder });
      if (status !== 0 && status !== 1) throw new Error(`${words}: ${stderr}`);
    }, 3);
  };
  const write = (name, json) => writeFileSync(join(folder, name), JSON.stringify(json));
  write("digits.json", DIGITS);
  if (file) writeFileSync(join(folder, "rows.csv"), readFileSync(file));
  const source = file ? "--data rows.csv" : "digits.json";
  await time(
    "train, 2 epochs, with --out and --plot",
    `train ${source} --epochs 2 --no-explain -o saved.json --plot a.svg`,
  );
  if (file) await time("predict", "predict saved.json rows.csv -o answers.csv");
  await time("export, as ONNX", "export saved.json --format onnx -o model.onnx");
  await time("pack, as SCORM", "pack saved.json -o course.zip");
  await time("compare, an epoch of 4 runs", "compare saved.json --vary activation=relu,tanh --seeds 2 --epochs 1");
  const { weights: _, ...answer } = JSON.parse(readFileSync(join(folder, "saved.json")));
  write("challenge.json", challengeOn(answer));
  write("answer.json", answer);
  await time("check, an epoch on 2 seeds", "check challenge.json answer.json");
  return times;
}

/** From a click until what it asked for has been drawn. */
async function throughPage({ file }, ui, page) {
  const times = {};
  const press = (name, hasInner) =>
    ui.button(name).evaluate(async (button, waitsForInner) => {
      const [root, start] = [button.getRootNode(), performance.now()];
      button.click();
      await root.host.ready;
      // A teacher's view has a playground of its own, which comes once the draft has been read.
      while (waitsForInner && !root.querySelector("mlp-playground")?.metrics) await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      return performance.now() - start;
    }, hasInner);
  const time = async (name, hasInner) => {
    times[name] = await press(name, hasInner);
  };
  if (file) {
    await ui.click("Table");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), ui.click("Choose a file")]);
    await chooser.setFiles(file);
    await ui.until((element) => element.shadowRoot.querySelector(".cells"));
    await time("Use this table");
  }
  await time("Add a unit to layer 1");
  await time("Step");
  for (const name of ["Backpropagation", "Hidden space", "Share"]) {
    await time(name);
    await (name === "Share" ? page.keyboard.press("Escape") : press(name));
  }
  await time("Side by side");
  for (const name of ["Make a challenge", "Write a lesson"]) {
    await press("Teach");
    await time(name, true);
  }
  await time("Add as a step");
  return times;
}

export async function features() {
  const folder = mkdtempSync(join(tmpdir(), "mlp-bench-"));
  const tables = [700, 70_000].map((count) => {
    const file = join(folder, `${count}.csv`);
    writeFileSync(file, csvOf(count));
    return { name: `${figure(count)} rows`, file };
  });
  const inputs = [...tables, { name: "70,000 digits" }];
  const browser = await launchChromium();
  const interfaces = {
    "the API": throughApi,
    "the command": (input) => throughCommand(input, folder),
    "the page": (input) =>
      withPage(browser, input.file ? SITE : linkTo(DIGITS), (ui, page) => throughPage(input, ui, page)),
  };
  for (const [name, measure] of Object.entries(interfaces)) {
    const columns = [];
    for (const input of inputs) columns.push(await measure(input));
    const rows = Object.keys(columns[0]).map((job) => [
      job,
      ...columns.map((one) => (one[job] ? figure(one[job]) : "")),
    ]);
    table(`Milliseconds through ${name}`, ["job", ...inputs.map((input) => input.name)], rows);
  }
  await browser.close();
  rmSync(folder, { recursive: true });
}
