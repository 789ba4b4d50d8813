// A course system has little room for a student's work, so saved work leaves out the rows of the exercise's own table.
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

export function withoutGivenRows(work: Experiment, exercise: Experiment): Experiment {
  const table = tableOf(work);
  if (!table || hasOwnRows(work, exercise)) return work;
  const { inputs: _inputs, targets: _targets, ...data } = table;
  return { ...work, data: data as TableData };
}

export function withGivenRows(work: Experiment, exercise?: Experiment): Experiment {
  const [table, given] = [tableOf(work), tableOf(exercise)];
  if (!table || !given || table.inputs || table.targets) return work;
  return { ...work, data: { ...table, inputs: given.inputs, targets: given.targets } };
}
