// A course system has little room for a student's work, so saved work leaves out what came with the exercise: the rows
// of its table, and long lists such as the table's split or the teacher's weights.
import type { Experiment, TableData } from "../types/index.ts";

/** It takes experiments that are not validated yet. */
const tableOf = (experiment?: Experiment) =>
  experiment?.data?.kind === "table" ? (experiment.data as TableData) : undefined;

const isSameList = (a: string | unknown[], b?: string | unknown[]) =>
  a === b || (typeof a !== "string" && a.length === b?.length && a.every((cell, at) => cell === b[at]));

/** Whether the work is on a table that did not come with the exercise. */
export function hasOwnRows(work: Experiment, exercise: Experiment): boolean {
  const [table, given] = [tableOf(work), tableOf(exercise)];
  if (!table?.inputs) return false;
  return (
    !isSameList(table.targets, given?.targets) || table.inputs.some((row, at) => !isSameList(row, given?.inputs[at]))
  );
}

/** Stands for a long list that is the same in the exercise. A missing key could not, as it has a meaning of its own. */
const GIVEN = "given";
const LISTS = ["weights", "features", "split", "inputNames", "classes", "categories", "scales", "bounds"];
/** In characters. Shorter lists stay, so that small work opens without its exercise. */
const LONG = 500;

type Part = Record<string, unknown>;

/** A copy of an experiment, or of its data, with each list replaced. */
function withLists<Whole>(part: Whole, given: unknown, replace: (own: unknown, given: unknown) => unknown): Whole {
  const keys = LISTS.filter((key) => (part as Part)?.[key] && (given as Part)?.[key]);
  const entries = keys.map((key) => [key, replace((part as Part)[key], (given as Part)[key])]);
  return keys.length > 0 ? { ...part, ...Object.fromEntries(entries) } : part;
}

function leaveOut(own: unknown, given: unknown): unknown {
  const text = JSON.stringify(own);
  return text.length > LONG && text === JSON.stringify(given) ? GIVEN : own;
}

const putBack = (own: unknown, given: unknown) => (own === GIVEN ? given : own);

export function withoutGivenRows(whole: Experiment, exercise: Experiment): Experiment {
  const work = withLists(whole, exercise, leaveOut);
  const table = tableOf(work);
  if (!table || hasOwnRows(work, exercise)) return work;
  const { inputs: _inputs, targets: _targets, ...data } = withLists(table, exercise.data, leaveOut);
  return { ...work, data: data as TableData };
}

export function withGivenRows(saved: Experiment, exercise?: Experiment): Experiment {
  const work = withLists(saved, exercise, putBack);
  const [table, given] = [tableOf(work), tableOf(exercise)];
  if (!table || !given || table.inputs || table.targets) return work;
  return { ...work, data: { ...withLists(table, given, putBack), inputs: given.inputs, targets: given.targets } };
}
