import type { Command } from "commander";
import { countOf, formatCount, formatNumber, formatShare } from "../format.ts";
import { compare, vary } from "../index.ts";
import type { ComparisonSetup, Setup } from "../setup.ts";
import type { ComparisonResult, ComparisonSpec, FactorChoice, VariantResult } from "../types/index.ts";
import { addExperimentOptions, type ExperimentOptions, readExperiment } from "./experiment.ts";
import { BadInput, blaming, Interrupted } from "./faults.ts";
import { hasKey, nameOf, readSource, setupOf } from "./input.ts";
import { repeated, threadsOption, wholeNumber } from "./options.ts";
import { withProgress } from "./progress.ts";
import { print, printJson, table, warn, wrap } from "./terminal.ts";

interface Options extends ExperimentOptions {
  vary?: string[];
  seeds?: number;
  epochs?: number;
  threads?: number;
  json?: boolean;
}

async function readComparison(source: string | undefined): Promise<Setup> {
  if (source === undefined) return {};
  const read = await readSource(source);
  if ("setup" in read) return { ...read.setup, experiment: read.setup.compare?.base ?? read.setup.experiment };
  if (!["base", "variants", "factors"].some((key) => hasKey(read.json, key))) return setupOf(read.json);
  const { base, ...rest } = read.json as ComparisonSpec;
  return { experiment: base, compare: rest };
}

/** "width" or "width=2,5". */
function readFactor(text: string): FactorChoice {
  const [name = "", levels] = text.split(/=(.*)/s);
  return { name, levels: levels?.split(",").map((level) => level.trim()) };
}

async function plan(source: string | undefined, options: Options): Promise<ComparisonSpec> {
  const setup = await readComparison(source);
  const { factors: own, ...given }: ComparisonSetup = setup.compare ?? {};
  const factors = options.vary?.map(readFactor) ?? own;
  if (!factors && !given.variants) {
    throw new BadInput("there is nothing to compare; add --vary activation, or give a file with variants");
  }
  const base = await readExperiment(source, setup, options, { afresh: true });
  const spec = { ...given, base, seeds: options.seeds ?? given.seeds, epochs: options.epochs ?? given.epochs };
  if (!factors) return spec as ComparisonSpec;
  const { variants, grid } = await blaming(options.vary ? "--vary" : nameOf(source ?? ""), () => vary(base, factors));
  return { ...spec, variants, grid };
}

function summarize({ variants, hasGoal, verdict, epochs }: ComparisonResult): string[] {
  const columns: [heading: string, cell: (variant: VariantResult) => string][] = [
    ["", ({ name }) => name],
    ["parameters", ({ parameters }) => formatCount(parameters)],
  ];
  if (hasGoal) {
    columns.push(
      ["converged", ({ converged }) => formatShare(converged.share)],
      ["95% interval", ({ converged }) => `${formatShare(converged.low)}–${formatShare(converged.high)}`],
      ["epochs", ({ medianEpochs }) => (medianEpochs === null ? "–" : formatCount(Math.round(medianEpochs)))],
    );
  }
  const side = variants.some(({ final }) => final.testLoss) ? "test" : "train";
  columns.push([`${side} loss`, ({ final }) => formatNumber(final[`${side}Loss`]?.median)]);
  if (variants.some(({ final }) => final.trainAccuracy)) {
    columns.push([`${side} accuracy`, ({ final }) => formatShare(final[`${side}Accuracy`]?.median)]);
  }
  if (variants.some(({ diverged }) => diverged > 0)) columns.push(["diverged", ({ diverged }) => String(diverged)]);
  const rows = variants.map((variant) => columns.map(([, cell]) => cell(variant)));
  const seeds = Math.max(...variants.map(({ finished }) => finished));
  return [
    `Medians over ${countOf(seeds, "seed")}, of up to ${countOf(epochs, "epoch")} each`,
    "",
    ...table([columns.map(([heading]) => heading), ...rows]),
    "",
    ...wrap(verdict.sentence),
  ];
}

async function run(source: string | undefined, options: Options): Promise<void> {
  const spec = await plan(source, options);
  const result = await withProgress(({ signal, show }) =>
    compare(spec, {
      signal,
      threads: options.threads,
      onProgress: (done, total) => show(done / total, `${formatCount(done)} of ${formatCount(total)} runs`),
    }),
  );
  if (result.droppedWeights) warn("the given weights were left out, so that each seed starts from its own");
  if (options.json) printJson(result);
  else if (result.finished > 0) print(...summarize(result));
  if (result.finished < result.total) {
    throw new Interrupted(`Stopped after ${formatCount(result.finished)} of ${formatCount(result.total)} runs.`);
  }
}

export function addCompare(program: Command): void {
  const command = program
    .command("compare")
    .description("train variants of a network on the same seeds, and say which is better")
    .argument("[source]", "a comparison file, an experiment file or a link")
    .option("--vary <factor>", "such as activation, activation=relu,tanh or width=2,5; give two for a sweep", repeated)
    .option("--seeds <n>", "how many runs each variant gets", wholeNumber(1))
    .option("--epochs <n>", "the most epochs in a run", wholeNumber(1));
  addExperimentOptions(command)
    .addOption(threadsOption())
    .option("--json", "print the whole result as JSON")
    .action(run);
}
