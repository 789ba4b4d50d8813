import { type Command, Option } from "commander";
import { openChallenge } from "../challenge/grading.ts";
import type { Engine } from "../engine.ts";
import { readPresentation } from "../presentation.ts";
import type { Setup } from "../setup.ts";
import { engine } from "../shared-engine.ts";
import type { Experiment, FullExperiment, GeneratedData, TableData } from "../types/index.ts";
import { type DataOptions, readData } from "./data.ts";
import { BadInput, blaming } from "./faults.ts";
import { hasKey, nameOf, readSetup } from "./input.ts";
import { repeated, wholeNumber } from "./options.ts";
import { warn } from "./terminal.ts";

export interface ExperimentOptions extends DataOptions {
  seed?: number;
  data?: string[];
  epochs?: number;
}

/** What `train --out` writes. The engine accepts `earlierRows`, but leaves it out of the experiments that it returns. */
export type Saved = FullExperiment & { earlierRows?: number[] };

const TABLE_OPTIONS = [
  "target",
  "task",
  "ignore",
  "use",
  "decimal",
  "header",
  "pictures",
  "missing",
  "gaps",
  "spellings",
  "sheet",
  "encoding",
] as const;

export const decimalOption = () =>
  new Option("--decimal <mark>", "the decimal mark, where a number such as 1,234 leaves it open").choices([".", ","]);

export const encodingOption = () =>
  new Option("--encoding <name>", "of a text file that is not Unicode, such as shift_jis (default: windows-1252)");

export const sheetOption = () =>
  new Option("--sheet <sheet>", "a workbook's sheet: its name, or its index from 0 (default: the first with a table)");

/** The options that change an experiment's seed or give it a table. */
export function addExperimentOptions(command: Command): Command {
  return command
    .option(
      "--seed <n>",
      "use this seed instead of the experiment's; another seed leaves saved weights out",
      wholeNumber(0),
    )
    .option(
      "--data <table.csv>",
      "use this table or .xlsx workbook as the data; repeat it for IDX files of pictures and labels",
      repeated,
    )
    .option(
      "--target <column>",
      "the column to predict: its name, or its index from 0 (default: one whose name says so, or else the last that can be one)",
    )
    .addOption(
      new Option("--task <task>", "overrule what the target looks like").choices(["classification", "regression"]),
    )
    .option("--ignore <column>", "leave a column out; may be repeated", repeated)
    .option("--use <column>", "use a column that would be left out; may be repeated", repeated)
    .option("--missing <word>", "read this word as a missing cell; may be repeated", repeated)
    .addOption(
      new Option(
        "--gaps <how>",
        "for rows that lack an input (default: drop them if they are at most a fifth)",
      ).choices(["drop", "fill"]),
    )
    .option("--pictures", "each row is a label and the pixels of a square picture, whatever it looks like")
    .option("--no-pictures", "the columns are no pixels")
    .option("--header", "the first row holds names, whatever it looks like")
    .option("--no-header", "the first row holds data")
    .addOption(
      new Option("--spellings <how>", "for labels that differ only in case (default: merge plain slips)").choices([
        "merge",
        "keep",
      ]),
    )
    .addOption(decimalOption())
    .addOption(encodingOption())
    .addOption(sheetOption());
}

/** Whether an experiment, valid or not, brings weights: at its start, or in a change. */
function hasWeights(experiment: Experiment): boolean {
  const changes = Array.isArray(experiment?.changes) ? experiment.changes : [];
  return [experiment, ...changes.map((made) => made?.change)].some((part) => hasKey(part, "weights"));
}

/** The experiment on a table that its network has not been trained on. */
function startOn(core: Engine, given: Experiment, table: TableData): FullExperiment {
  if (typeof given !== "object" || given === null || Array.isArray(given)) return core.complete(given);
  const kind = given.data?.kind;
  const own: GeneratedData = kind === undefined || kind === "table" ? (given.data ?? {}) : {};
  const data = {
    ...table,
    testFraction: table.split ? undefined : own.testFraction,
    validationFraction: table.split?.includes("validation") ? undefined : own.validationFraction,
    labelNoise: own.labelNoise,
    standardize: own.standardize,
  };
  // Settings that were written for other data go back to their defaults where they do not fit this table.
  const isForOtherData = kind === "table" ? hasWeights(given) : kind !== undefined;
  return isForOtherData ? core.revise(given, { data }) : core.complete({ ...given, data });
}

/**
 * The setup's experiment in full, with what the options change. Saved weights are kept only if the seed, the scaling
 * and the split that they were trained with are kept too. `afresh` is for a command that does not use the weights.
 */
export async function readExperiment(
  source: string | undefined,
  { challenge, experiment, lesson }: Setup,
  options: ExperimentOptions = {},
  { afresh = false } = {},
): Promise<Saved> {
  const core = await engine();
  const stray = TABLE_OPTIONS.find((name) => options[name] !== undefined);
  if (stray && options.data === undefined) throw new BadInput(`--${stray} says how to read a table; add --data FILE`);
  const name = source === undefined ? "the experiment" : nameOf(source);
  if (typeof lesson === "object" && !experiment) {
    throw new BadInput(`${name}: this is a lesson, which has no single experiment; "pack" makes a page of it`);
  }

  return blaming(name, async () => {
    const start = challenge ? openChallenge(core, challenge).experiment : {};
    const given: Experiment = experiment === undefined ? start : experiment;
    const { data: path, seed } = options;
    core.holdTable(given);
    const isNewSeed = (full: FullExperiment) => seed !== undefined && seed !== full.seed;
    const isTrained = !afresh && hasWeights(given) && given.data?.kind === "table";
    const trained = isTrained && { ...core.complete(given), earlierRows: (given as Saved).earlierRows };
    if (trained && !isNewSeed(trained)) {
      if (path === undefined) return trained;
      const moved = core.complete({ ...trained, data: await readData(path, options, trained) });
      return { ...moved, earlierRows: core.ask("earlierRows", { trained }) as number[] };
    }

    let full: FullExperiment;
    if (path === undefined) full = core.complete(given);
    // A table that comes alone gets settings that suit it. A number of epochs that was asked for is not cut short.
    else if (!challenge && experiment === undefined)
      full = core.suggestExperiment(await readData(path, options), options.epochs === undefined);
    else full = startOn(core, given, await readData(path, options));
    const cause = isNewSeed(full) ? "another seed" : "other data";
    if (isNewSeed(full)) full = core.revise(full, { seed });
    if (hasWeights(given) && !hasWeights(full))
      warn(`${name}: its weights were left out, because ${cause} starts a new run`);
    return full;
  });
}

/** All that a source says, with `overrides` on top, checked as the page would check it. */
export async function readWholeSetup(
  source: string | undefined,
  options: ExperimentOptions = {},
  overrides: Setup = {},
): Promise<Setup> {
  const setup = { ...(await readSetup(source)), ...overrides };
  const core = await engine();
  core.holdTable(setup.experiment);
  const check = (part: Setup) => readPresentation(core, part);
  await blaming(nameOf(source ?? ""), () => check({ challenge: setup.challenge, lesson: setup.lesson }));
  check(setup);
  const whole = setup.challenge ? "challenge" : typeof setup.lesson === "object" && "lesson";
  if (whole && (options.data !== undefined || options.seed !== undefined)) {
    throw new BadInput(`a ${whole} has its own data and seeds; change them in its file`);
  }
  // An experiment beside a challenge would be taken for an answer to it.
  if (whole && setup.experiment === undefined) return setup;
  return { ...setup, experiment: await readExperiment(source, setup, options) };
}

/** A trained network, from a file or a link. */
export async function readSaved(source: string): Promise<FullExperiment> {
  const saved = await readExperiment(source, await readSetup(source));
  if (saved.weights) return saved;
  throw new BadInput(`${nameOf(source)} has no trained weights; make some with "train --out saved.json"`);
}
