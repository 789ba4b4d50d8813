import type { Experiment, FullExperiment, TableData } from "../../../bindings/src/types/index.ts";
import { copyNumbers, unpack } from "../../../bindings/src/wire.ts";

// The browser copies one typed array in a few milliseconds, and 100,000 small arrays in a few hundred.
// A table's `inputs` and `targets` are never changed, and a change of settings hands the same two lists on.

type Data = Experiment["data"];
/** All the inputs, then the targets. Those of pictures are JSON text, which takes far less than 8 bytes a pixel. */
export type Cells = Float64Array<ArrayBuffer> | Uint8Array<ArrayBuffer>;

/** An experiment whose table, if it has one, has left its numbers in `cells`. */
export interface FlatExperiment {
  experiment: Experiment;
  cells?: Cells;
  rows?: number;
}

export const isTable = (data: Data): data is TableData => data !== undefined && "inputs" in data;

const flattened = new WeakMap<TableData["inputs"], Cells>();

function numbersOf({ inputs, targets }: TableData): Cells {
  const width = inputs[0]?.length ?? 0;
  const cells = new Float64Array(targets.length * (width + 1));
  for (let row = 0; row < targets.length; row++) copyNumbers(inputs[row] ?? [], cells, row * width);
  cells.set(targets, targets.length * width);
  // A link turns −0 into 0, and it is still the same table.
  for (let at = 0; at < cells.length; at++) if (cells[at] === 0) cells[at] = 0;
  return cells;
}

function textOf({ inputs, targets }: TableData): Cells {
  const text = JSON.stringify([inputs, targets]);
  // The cells are hashed four bytes at a time.
  return new TextEncoder().encode(text.padEnd(Math.ceil(text.length / 4) * 4));
}

export function cellsOf(data: TableData): Cells {
  const cells = flattened.get(data.inputs) ?? (data.image ? textOf(data) : numbersOf(data));
  flattened.set(data.inputs, cells);
  return cells;
}

const withoutRows = (data: TableData): TableData => ({ ...data, inputs: [], targets: [] });

export function flatten(experiment: Experiment): FlatExperiment {
  const { data } = experiment;
  if (!isTable(data)) return { experiment };
  return { experiment: { ...experiment, data: withoutRows(data) }, cells: cellsOf(data), rows: data.targets.length };
}

function listsOf(cells: Cells, rows: number): Pick<TableData, "inputs" | "targets"> {
  const list = (numbers: Cells, columns: number) => unpack(Object.assign(numbers, { columns }));
  const [inputs, targets] =
    cells instanceof Uint8Array
      ? JSON.parse(new TextDecoder().decode(cells))
      : [list(cells.subarray(0, -rows), cells.length / rows - 1), list(cells.subarray(-rows), 0)];
  flattened.set(inputs, cells);
  return { inputs, targets };
}

/** A table that comes without its cells takes the rows of `known`. */
export function unflatten({ experiment, cells, rows }: FlatExperiment, known?: Data): Experiment {
  if (!rows) return experiment;
  const { inputs, targets } = cells ? listsOf(cells, rows) : (known as TableData);
  return { ...experiment, data: { ...(experiment.data as TableData), inputs, targets } };
}

export function copyOf<Given extends Experiment>(experiment: Given): Given {
  const { data } = experiment;
  if (!isTable(data)) return structuredClone(experiment);
  const copy = structuredClone({ ...experiment, data: withoutRows(data) });
  Object.assign(copy.data, { inputs: data.inputs.map((row) => row.slice()), targets: data.targets.slice() });
  return copy;
}

function isSameList(first: string | unknown[], second: string | unknown[] = []): boolean {
  if (typeof first === "string") return first === second;
  let at = 0;
  while (at < first.length && first[at] === second[at]) at++;
  return at === first.length && at === second.length;
}

export function hasSameRows(a: Data, b: Data): boolean {
  if (!isTable(a) || !isTable(b)) return !isTable(a) && !isTable(b);
  if (a.inputs === b.inputs && a.targets === b.targets) return true;
  return isSameList(a.targets, b.targets) && a.inputs.every((row, at) => isSameList(row, b.inputs[at]));
}

export function isSameExperiment(first: Experiment, second: Experiment): boolean {
  const settingsOf = ({ data, ...rest }: Experiment) => JSON.stringify([rest, { ...data, inputs: 0, targets: 0 }]);
  return settingsOf(first) === settingsOf(second) && hasSameRows(first.data, second.data);
}

export const hasPictures = (data: FullExperiment["data"]): boolean => data.kind === "digits" || "image" in data;
