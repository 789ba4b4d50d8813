import type { Experiment } from "../../bindings/src/types/index.ts";
import { keyOf } from "./kept.ts";
import { flatten, isTable } from "./worker/flat-table.ts";

type Data = NonNullable<Experiment["data"]>;

/** Views ask on every frame, and a table may have millions of cells. */
const known = new WeakMap<Data, string | undefined>();

function compute(data: Data): string | undefined {
  if (!isTable(data)) return data.kind;
  const { task, inputNames, targetName, classes } = data;
  const cells = flatten({ data }).cells as Float64Array;
  // A link turns −0 into 0.
  for (let at = 0; at < cells.length; at++) if (cells[at] === 0) cells[at] = 0;
  const names = JSON.stringify([task, inputNames, targetName, classes]);
  return `${keyOf(new Uint32Array(cells.buffer))}-${keyOf(new TextEncoder().encode(names))}`;
}

/**
 * Tells one data set from another: a table by its cells and names, and built-in data by its kind. Settings such as the
 * test share are no part of it. Every edit copies the data, so comparing the objects would not do.
 */
export function fingerprint(data: Data): string {
  if (!known.has(data)) known.set(data, compute(data));
  return known.get(data) as string;
}
