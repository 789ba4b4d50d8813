import { setImmediate } from "node:timers/promises";
import type { Command } from "commander";
import { resultFigure } from "../figures/index.ts";
import { countOf, formatCount, formatNumber, formatShare } from "../format.ts";
import { readPresentation } from "../presentation.ts";
import type { Setup } from "../setup.ts";
import { engine } from "../shared-engine.ts";
import type { Trainer } from "../trainer.ts";
import type { Finding, FullExperiment, Metrics } from "../types/index.ts";
import { addExperimentOptions, type ExperimentOptions, readExperiment, type Saved } from "./experiment.ts";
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
  explain?: boolean;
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

const savedText = (trainer: Trainer, { earlierRows }: Saved): string =>
  `${JSON.stringify({ ...trainer.save(), earlierRows })}\n`;

/** Saves the whole epochs of an interrupted run under a name of their own, since `out` may hold a finished one. */
async function keepAndStop(trainer: Trainer, start: Saved, out: string | undefined): Promise<never> {
  const stopped = `Stopped at epoch ${formatCount(trainer.epoch)}`;
  if (!out || trainer.epoch === 0) throw new Interrupted(`${stopped}; nothing was written.`);
  const path = nameForStopped(out);
  await writeOutputs([[path, savedText(trainer, start)]]);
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

function findingLines({ title, message, remedies }: Finding): string[] {
  const advice = remedies.map(({ label, trial }) => (trial ? `${label}: ${trial.sentence}.` : `Try: ${label}`));
  const measured = remedies[0]?.trial?.measured;
  if (measured) advice.push(`These figures are the ${measured}.`);
  return ["", title, ...[message, ...advice].flatMap((line) => wrap(line, "  "))];
}

/** The tried findings, or nothing if they were not wanted, would take long, or were cut short by Ctrl-C. */
async function tryRemedies(trainer: Trainer, setup: Setup, options: Options, { signal, show }: Progress) {
  if (options.explain === false) return;
  const core = await engine();
  const inquiry = trainer.ask("inquire", { epochs: options.epochs ?? EPOCHS });
  if (inquiry.isCostly && !options.explain) return;
  const { hidden, locked } = readPresentation(core, setup);
  const onProgress = (share: number) => show(share, "trying remedies");
  return core.tryRemedies(inquiry, [...hidden, ...locked], { signal, onProgress }).catch((error) => {
    if (!signal.aborted) throw error;
    return undefined;
  });
}

async function train(source: string | undefined, options: Options): Promise<void> {
  if (/\.(png|jpe?g|pdf)$/i.test(options.plot ?? "")) throw new BadInput("--plot writes SVG; end its name in .svg");
  await checkOutputs([options.out, options.plot], [source, ...(options.data ?? [])]);
  const setup = await readSetup(source);
  const experiment = await readExperiment(source, setup, options);
  const trainer = (await engine()).createTrainer(experiment);
  const files: [string, Contents][] = [];
  // The files are written while Ctrl-C is still caught, so that there is no moment at which it loses the run.
  const { tried, wasInterrupted } = await withProgress(async (progress) => {
    if (!(await trainUntil(trainer, options.epochs ?? EPOCHS, progress)))
      await keepAndStop(trainer, experiment, options.out);
    if (options.out) files.push([options.out, savedText(trainer, experiment)]);
    if (options.plot) files.push([options.plot, resultFigure(trainer)]);
    await writeOutputs(files);
    return { tried: await tryRemedies(trainer, setup, options, progress), wasInterrupted: progress.signal.aborted };
  });

  const diagnosis = tried ?? trainer.diagnose();
  if (options.json) printJson({ ...trainer.metrics(), diagnosis });
  else {
    report(trainer, experiment, diagnosis);
    if (!tried && options.explain === undefined && !wasInterrupted)
      print("", ...wrap("Trying remedies on a network of this size takes a while; --explain does it."));
    if (files.length > 0) print("", `Wrote ${files.map(([path]) => path).join(" and ")}.`);
  }
  if (wasInterrupted && !tried) throw new Interrupted("Stopped while trying remedies; the training had finished.");
}

function report(trainer: Trainer, experiment: FullExperiment, diagnosis: Finding[]): void {
  const metrics = trainer.metrics();
  const { layers, output, data } = experiment;
  const shape = layers.map(({ units, activation }) => `${units} ${activation}`);
  const network = [countOf(trainer.plane().features.length, "input"), ...shape, output.activation].join(" → ");
  print(`${network}, on ${data.kind}, for ${countOf(metrics.epoch, "epoch")}`, "", ...scores(metrics));
  // As on the page, a finding takes the place of the trend, which it may well contradict.
  print(...(diagnosis.length > 0 ? diagnosis.flatMap(findingLines) : ["", ...wrap(trainer.trend().sentence)]));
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
    .option("--explain", "try remedies for a poor run even if that takes long")
    .option("--no-explain", "try no remedies")
    .option("--json", "print the metrics and the diagnosis as JSON")
    .action(train);
}
