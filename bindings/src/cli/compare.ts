import type { Command } from "commander";
import { formatCount } from "../format.ts";
import { compare, vary } from "../index.ts";
import { type ComparisonSetup, type Setup, withDistinctNames } from "../setup.ts";
import type { ComparisonResult, ComparisonSpec, FactorChoice } from "../types/index.ts";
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
  if ("setup" in read) {
    const { compare: given, experiment } = read.setup;
    return { ...read.setup, experiment: given?.base ?? experiment, compare: given && withDistinctNames(given) };
  }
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

function summarize({ variants, table: { caption, columns }, verdict }: ComparisonResult): string[] {
  const printed = columns.flatMap(({ name, label, cells }) => [
    [label.toLowerCase(), ...cells.map(({ text }) => text)],
    ...(name === "converged" ? [["95% interval", ...cells.map(({ range }) => range)]] : []),
  ]);
  const names = ["", ...variants.map(({ name, guesses }) => (guesses ? `${name} (guessing)` : name))];
  const rows = names.map((name, row) => [name, ...printed.map((column) => column[row] as string)]);
  return [caption, "", ...table(rows), "", ...wrap(verdict.sentence)];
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
    .option("--vary <factor>", "such as activation, activation=relu,tanh or l2=0,0.01; give two for a sweep", repeated)
    .option("--seeds <n>", "how many runs each variant gets", wholeNumber(1))
    .option("--epochs <n>", "the most epochs in a run", wholeNumber(1));
  addExperimentOptions(command)
    .addOption(threadsOption())
    .option("--json", "print the whole result as JSON")
    .action(run);
}
