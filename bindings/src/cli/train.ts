import { setImmediate } from "node:timers/promises";
import type { Command } from "commander";
import { resultFigure } from "../figures/index.ts";
import { countOf, formatCount, formatNumber, formatShare } from "../format.ts";
import { engine } from "../shared-engine.ts";
import type { Trainer } from "../trainer.ts";
import type { Finding, Metrics } from "../types/index.ts";
import { addExperimentOptions, type ExperimentOptions, readExperiment } from "./experiment.ts";
import { BadInput, Interrupted } from "./faults.ts";
import { readSetup } from "./input.ts";
import { wholeNumber } from "./options.ts";
import { type Contents, checkOutputs, nameForStopped, writeOutputs } from "./output.ts";
import { type Progress, withProgress } from "./progress.ts";
import { print, printJson, table, wrap } from "./terminal.ts";

const TURN_MS = 50;
const EPOCHS = 300;

interface Options extends ExperimentOptions {
  out?: string;
  plot?: string;
  json?: boolean;
}

/** Returns false if Ctrl-C came first. */
async function trainUntil(trainer: Trainer, epochs: number, { signal, show }: Progress): Promise<boolean> {
  while (!trainer.trainWithin(epochs - trainer.epoch, TURN_MS) || !trainer.measureWithin(TURN_MS)) {
    const measured = process.stderr.isTTY ? trainer.history().at(-1) : undefined;
    const loss = measured ? `, loss ${formatNumber(measured.trainLoss)}` : "";
    show(trainer.epoch / (epochs || 1), `epoch ${formatCount(trainer.epoch)} of ${formatCount(epochs)}${loss}`);
    await setImmediate();
    if (signal.aborted) return false;
  }
  return true;
}

const savedText = (trainer: Trainer): string => `${JSON.stringify(trainer.save())}\n`;

/** Saves the whole epochs of an interrupted run under a name of their own, since `out` may hold a finished one. */
async function keepAndStop(trainer: Trainer, out: string | undefined): Promise<never> {
  const stopped = `Stopped at epoch ${formatCount(trainer.epoch)}`;
  if (!out || trainer.epoch === 0) throw new Interrupted(`${stopped}; nothing was written.`);
  const path = nameForStopped(out);
  await writeOutputs([[path, savedText(trainer)]]);
  throw new Interrupted(`${stopped}; the network so far is in ${path}.`);
}

function scores(metrics: Metrics): string[] {
  const parts = (["train", "validation", "test"] as const).filter(
    (part) => part === "train" || metrics[`${part}Loss`] !== null,
  );
  const rows = [
    ["", ...parts],
    ["loss", ...parts.map((part) => formatNumber(metrics[`${part}Loss`]))],
  ];
  if (metrics.trainAccuracy !== null)
    rows.push(["accuracy", ...parts.map((part) => formatShare(metrics[`${part}Accuracy`]))]);
  return table(rows);
}

function explain({ title, message, remedies }: Finding): string[] {
  const advice = remedies.flatMap(({ label }) => wrap(`Try: ${label}`, "  "));
  return ["", title, ...wrap(message, "  "), ...advice];
}

async function train(source: string | undefined, options: Options): Promise<void> {
  if (/\.(png|jpe?g|pdf)$/i.test(options.plot ?? "")) throw new BadInput("--plot writes SVG; end its name in .svg");
  await checkOutputs([options.out, options.plot], [source, options.data]);
  const experiment = await readExperiment(source, await readSetup(source), options);
  const trainer = (await engine()).createTrainer(experiment);
  const files: [string, Contents][] = [];
  // The files are written while Ctrl-C is still caught, so that there is no moment at which it loses the run.
  await withProgress(async (progress) => {
    if (!(await trainUntil(trainer, options.epochs ?? EPOCHS, progress))) await keepAndStop(trainer, options.out);
    if (options.out) files.push([options.out, savedText(trainer)]);
    if (options.plot) files.push([options.plot, resultFigure(trainer)]);
    await writeOutputs(files);
  });

  const metrics = trainer.metrics();
  const diagnosis = trainer.diagnose();
  if (options.json) return printJson({ ...metrics, diagnosis });
  const { layers, output, data } = experiment;
  const shape = layers.map(({ units, activation }) => `${units} ${activation}`);
  const network = [countOf(trainer.plane().features.length, "input"), ...shape, output.activation].join(" → ");
  print(`${network}, on ${data.kind}, for ${countOf(metrics.epoch, "epoch")}`, "", ...scores(metrics));
  // As on the page, a finding takes the place of the trend, which it may well contradict.
  print(...(diagnosis.length > 0 ? diagnosis.flatMap(explain) : ["", ...wrap(trainer.trend().sentence)]));
  if (files.length > 0) print("", `Wrote ${files.map(([path]) => path).join(" and ")}.`);
}

export function addTrain(program: Command): void {
  const command = program
    .command("train")
    .description("train a network, and say how it went")
    .argument("[experiment]", "a JSON file or a link; without one, the page's opening experiment")
    .option("--epochs <n>", `how many, unless a goal is met first (default: ${EPOCHS})`, wholeNumber(0));
  addExperimentOptions(command)
    .option("-o, --out <saved.json>", "save the settings and the trained weights")
    .option("--plot <plot.svg>", "draw the result and the curves")
    .option("--json", "print the metrics and the diagnosis as JSON")
    .action(train);
}
