import type { Experiment, TableData } from "../../../bindings/src/types/index.ts";
import { unpack } from "../../../bindings/src/wire.ts";

// The browser copies one typed array in a few milliseconds, and 100,000 small arrays in a few hundred.

/** An experiment whose table, if it has one, has left its numbers in `cells`: all the inputs, then the targets. */
export interface FlatExperiment {
  experiment: Experiment;
  cells?: Float64Array<ArrayBuffer>;
  rows?: number;
}

export const isTable = (data: Experiment["data"]): data is TableData => data !== undefined && "inputs" in data;

export function flatten(experiment: Experiment): FlatExperiment {
  const { data } = experiment;
  if (!isTable(data)) return { experiment };
  const rows = data.targets.length;
  const width = data.inputs[0]?.length ?? 0;
  const cells = new Float64Array(rows * (width + 1));
  for (let row = 0; row < rows; row++) cells.set(data.inputs[row] as number[], row * width);
  cells.set(data.targets, rows * width);
  return { experiment: { ...experiment, data: { ...data, inputs: [], targets: [] } }, cells, rows };
}

export function unflatten({ experiment, cells, rows }: FlatExperiment): Experiment {
  if (!cells || !rows) return experiment;
  const inputs = Object.assign(cells.subarray(0, -rows), { columns: cells.length / rows - 1 });
  const numbers = { inputs: unpack(inputs) as number[][], targets: Array.from(cells.subarray(-rows)) };
  return { ...experiment, data: { ...(experiment.data as TableData), ...numbers } };
}

export function copyOf<Given extends Experiment>(experiment: Given): Given {
  const flat = flatten(experiment);
  return unflatten({ ...flat, experiment: structuredClone(flat.experiment) }) as Given;
}

function areSameNumbers(first: number[], second: number[] = []): boolean {
  let at = 0;
  while (at < first.length && first[at] === second[at]) at++;
  return at === first.length && at === second.length;
}

export function isSameExperiment(first: Experiment, second: Experiment): boolean {
  const settingsOf = ({ data, ...rest }: Experiment) => JSON.stringify([rest, { ...data, inputs: 0, targets: 0 }]);
  const [a, b] = [first.data, second.data];
  if (settingsOf(first) !== settingsOf(second)) return false;
  if (!isTable(a) || !isTable(b)) return true;
  return areSameNumbers(a.targets, b.targets) && a.inputs.every((row, at) => areSameNumbers(row, b.inputs[at]));
}
