import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { tsImport } from "tsx/esm/api";
import * as api from "../../dist/package/index.js";
import { table, verdict } from "./report.mjs";

const inRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const SCRIPT = inRoot("tests/bench/scikit_learn.py");
const PACKAGES = ["python=3.13", "scikit-learn=1.9.1"];
/** The suggested settings were chosen on seeds below 100. */
const SEEDS = Array.from({ length: 20 }, (_, index) => 101 + index);
/** As many as the command trains for. */
const EPOCHS = 300;
const MOST_POINTS_BEHIND = 2;

/** The package does not tell which rows a split sets aside, so this asks the core itself. */
async function startCore() {
  const { asker } = await tsImport("../../bindings/src/wire.ts", import.meta.url);
  const { default: load } = await import("../../build/wasm/engine.cjs");
  const module = await WebAssembly.compile(readFileSync(inRoot("build/wasm/engine.wasm")));
  const native = await load({
    instantiateWasm: (imports, done) => void WebAssembly.instantiate(module, imports).then(done),
  });
  return asker(() => native);
}

let core;

/** Its scores on the splits that these seeds give the experiment. They take minutes, so they are kept under build/. */
export async function scikitLearn(experiment, seeds) {
  core ??= await startCore();
  const { inputs, targets, task } = experiment.data;
  const testRows = (seed) => core("tabulate", { ...experiment, seed }).testRows.sort((a, b) => a - b);
  const input = JSON.stringify({
    inputs,
    targets,
    task,
    splits: seeds.map((seed) => ({ seed, testRows: testRows(seed) })),
  });
  const digest = createHash("sha256")
    .update(`${PACKAGES}${readFileSync(SCRIPT)}${input}`)
    .digest("hex");
  const path = inRoot(`build/scikit-learn/${digest.slice(0, 16)}.json`);
  if (!existsSync(path)) {
    const { ensurePrefix } = await tsImport("../../scripts/toolchain.ts", import.meta.url);
    const python = join(ensurePrefix("scikit-learn", PACKAGES), "bin", "python");
    const scores = execFileSync(python, [SCRIPT], { input, env: { ...process.env, OMP_NUM_THREADS: "1" } });
    mkdirSync(inRoot("build/scikit-learn"), { recursive: true });
    writeFileSync(path, scores);
  }
  return JSON.parse(readFileSync(path, "utf8"));
}

export async function ourScore(experiment, seed) {
  const trainer = await api.createTrainer({ ...experiment, seed });
  trainer.train(EPOCHS);
  const score = trainer.metrics().testAccuracy ?? trainer.outcomes().regression.rSquared;
  trainer.dispose();
  return score;
}

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

function standardError(values) {
  const centre = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
}

export async function accuracy(folder = inRoot("../shared/tables")) {
  if (!existsSync(folder)) return console.log("\nSkipped accuracy: the public tables are not in ../shared/tables.");
  const rows = [];
  for (const { file, target, task } of JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"))) {
    const { data } = await api.readTable(readFileSync(join(folder, file)), { target, task });
    const suggested = await api.suggestExperiment(data);
    const theirs = await scikitLearn(suggested, SEEDS);
    const [linear, mlp] = ["linear", "mlp"].map((model) => theirs.map((scores) => scores[model]));
    const [plain, ours] = [[], []];
    for (const seed of SEEDS) {
      plain.push(await ourScore({ data }, seed));
      ours.push(await ourScore(suggested, seed));
    }
    const better = mean(mlp) > mean(linear) ? mlp : linear;
    const leads = ours.map((score, at) => 100 * (score - better[at]));
    rows.push([
      file,
      data.targets.length,
      task === "regression" ? "R²" : "accuracy",
      ...[plain, ours, linear, mlp].map((scores) => (100 * mean(scores)).toFixed(1)),
      `${mean(leads).toFixed(1)} ±${standardError(leads).toFixed(1)}`,
      verdict(mean(leads) >= -MOST_POINTS_BEHIND),
    ]);
  }
  table(
    `Mean test score over ${SEEDS.length} splits, in points`,
    ["table", "rows", "score", "no settings", "suggested", "linear", "MLP", "lead on the better", "within 2"],
    rows,
  );
}
