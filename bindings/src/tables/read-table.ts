import type { Engine } from "../engine.ts";
import type { Experiment } from "../types/index.ts";
import { refusal } from "../wire.ts";
import { asOneColumn, readSheet } from "./sheet.ts";
import type { RowOptions, TableOptions, TableReading, TableSource } from "./types.ts";

/** The share of the time that splitting takes. The core does the rest in one call. */
const SPLITTING = 0.4;

function interpret(engine: Engine, request: object, notes: string[]): TableReading {
  const { outline, result } = engine.ask("readTable", request);
  outline.notes.unshift(...notes);
  if ("reason" in result) throw Object.assign(refusal(result.path, result.reason), outline);
  return { ...outline, ...result, data: result.data as TableReading["data"] };
}

/** Reads a table to train on, or throws a `TableRefusal`. `onProgress` hears shares from 0 to 1. */
export function readTableWith(
  engine: Engine,
  bytes: TableSource,
  options?: TableOptions,
  onProgress?: (share: number) => void,
): TableReading {
  onProgress?.(0);
  const { sheet, notes } = readSheet(engine, bytes, (share) => onProgress?.(SPLITTING * share));
  const reading = interpret(engine, { options, sheet }, notes);
  onProgress?.(1);
  return reading;
}

/** Reads a table for more training of a network, with the columns, categories, classes and scales of its own table. */
export function readTableFor(
  engine: Engine,
  trained: Experiment,
  bytes: TableSource,
  options?: TableOptions,
): TableReading {
  const { sheet, notes } = readSheet(engine, bytes);
  return interpret(engine, { options, sheet, trained }, notes);
}

/** Reads new rows as inputs for a network that was trained on `data`. */
export function readRowsWith(
  engine: Engine,
  bytes: TableSource,
  data: Experiment["data"],
  options?: RowOptions,
): number[][] {
  const { sheet } = readSheet(engine, bytes);
  try {
    return engine.ask("readRows", { options, data, sheet });
  } catch (error) {
    const column = asOneColumn(sheet);
    if (!column) throw error;
    return engine.ask("readRows", { options, data, sheet: column });
  }
}
