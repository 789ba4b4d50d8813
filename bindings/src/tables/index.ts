import { engine } from "../shared-engine.ts";
import type { Experiment } from "../types/index.ts";
import type { RowOptions, TableOptions, TableReading, TableSource } from "./types.ts";

export type * from "./types.ts";

/** The readers are loaded when first needed, since their libraries would add half to the time that importing the package takes. */
async function open(source: TableSource) {
  const [reader, core] = await Promise.all([import("./read-table.ts"), engine()]);
  return { reader, core, opened: await reader.openSource(core, source, () => import("./xlsx.ts")) };
}

/** Reads a CSV file, a workbook or the like as the `data` of an experiment. A file it cannot use rejects with a `TableRefusal`. */
export async function readTable(bytes: TableSource, options?: TableOptions): Promise<TableReading> {
  const { reader, core, opened } = await open(bytes);
  return reader.readTableWith(core, opened, options);
}

/** Reads a file of new rows for `predict`, given the `data` of the experiment that was trained. */
export async function readRows(
  bytes: TableSource,
  data: Experiment["data"],
  options?: RowOptions,
): Promise<(number | null)[][]> {
  const { reader, core, opened } = await open(bytes);
  return reader.readRowsWith(core, opened, data, options);
}
