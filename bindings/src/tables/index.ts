import { engine } from "../shared-engine.ts";
import type { Experiment } from "../types/index.ts";
import type { RowOptions, TableOptions, TableReading, TableSource } from "./types.ts";

export type * from "./types.ts";

// Loaded when first needed, since its libraries would add half to the time that importing the package takes.
const reader = () => import("./read-table.ts");

/** Reads a CSV or similar file as the `data` of an experiment. A file it cannot use rejects with a `TableRefusal`. */
export async function readTable(bytes: TableSource, options?: TableOptions): Promise<TableReading> {
  return (await reader()).readTableWith(await engine(), bytes, options);
}

/** Reads a file of new rows for `predict`, given the `data` of the experiment that was trained. */
export async function readRows(
  bytes: TableSource,
  data: Experiment["data"],
  options?: RowOptions,
): Promise<number[][]> {
  return (await reader()).readRowsWith(await engine(), bytes, data, options);
}
