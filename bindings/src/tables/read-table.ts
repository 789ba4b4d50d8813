import type { Engine } from "../engine.ts";
import type { Experiment } from "../types/index.ts";
import { isRefusal, refusal } from "../wire.ts";
import type { Opened } from "./open.ts";
import { readPictureRows, readPictures } from "./pictures/index.ts";
import { asOneColumn, readSheet, type Sheet, sheetOfRows } from "./sheet.ts";
import type { CellOptions, FileChoices, RowOptions, TableOptions, TableReading } from "./types.ts";
import { chooseSheet, Workbook } from "./workbook.ts";

export { openSource } from "./open.ts";

/** The share of the time that splitting takes. The core does the rest in one call. */
const SPLITTING = 0.4;

interface Split {
  sheet: Sheet;
  notes: string[];
  choice?: Partial<FileChoices>;
}

function split(engine: Engine, source: Opened, options?: CellOptions, onProgress?: (share: number) => void): Split {
  if (!(source instanceof Workbook)) {
    if (options?.sheet != null) throw refusal("sheet", "only a workbook has sheets");
    if (typeof source !== "string" && "pictures" in source)
      throw refusal("", "IDX files hold pictures with their classes, and cannot be read as another kind of table");
    return readSheet(engine, source, options?.encoding, onProgress);
  }
  const { name, rows } = chooseSheet(engine, source, options?.sheet);
  const choice = { sheet: name, sheets: source.sheets.map((sheet) => sheet.name) };
  const sheet = withChoice(choice, () => sheetOfRows(engine, rows));
  return { sheet, notes: [`The sheet is "${name}".`], choice };
}

/** A refusal names the sheets or the encoding too, so that the user can choose another. */
function withChoice<Result>(choice: Split["choice"], read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw isRefusal(error) ? Object.assign(error, choice) : error;
  }
}

function interpret(engine: Engine, { sheet, notes, choice }: Split, request: object): TableReading {
  return withChoice(choice, () => {
    const { outline, result } = engine.ask("readTable", { ...request, sheet });
    outline.notes.unshift(...notes);
    if ("reason" in result) throw Object.assign(refusal(result.path, result.reason), outline);
    return { ...outline, ...choice, ...result, data: result.data as TableReading["data"] };
  });
}

/** Reads a table to train on, or throws a `TableRefusal`. `onProgress` hears shares from 0 to 1. */
export function readTableWith(
  engine: Engine,
  source: Opened,
  options?: TableOptions,
  onProgress?: (share: number) => void,
): TableReading {
  onProgress?.(0);
  const cells = () => split(engine, source, options, (share) => onProgress?.(SPLITTING * share));
  const reading = readPictures(engine, source, options ?? {}) ?? interpret(engine, cells(), { options });
  onProgress?.(1);
  return reading;
}

/** Reads a table for more training of a network, with the columns, categories, classes and scales of its own table. */
export function readTableFor(
  engine: Engine,
  trained: Experiment,
  source: Opened,
  options?: TableOptions,
): TableReading {
  return (
    readPictures(engine, source, options ?? {}, trained) ??
    interpret(engine, split(engine, source, options), { options, trained })
  );
}

function readNewRows(engine: Engine, source: Opened, data: Experiment["data"], options?: RowOptions) {
  const read = (sheet: Sheet) => ({ sheet, inputs: engine.ask("readRows", { options, data, sheet }) });
  const { sheet } = split(engine, source, options);
  try {
    return read(sheet);
  } catch (error) {
    const column = asOneColumn(sheet);
    if (!column) throw error;
    return read(column);
  }
}

/** Reads new rows as inputs for a network that was trained on `data`. */
export function readRowsWith(...request: Parameters<typeof readNewRows>): (number | null)[][] {
  return readPictureRows(...request) ?? readNewRows(...request).inputs;
}

/** The same, with the names of all the columns and the cells of each row as they were written. */
export function readRowsWithCells(engine: Engine, source: Opened, data: Experiment["data"], options?: RowOptions) {
  const { sheet, inputs } = readNewRows(engine, source, data, options);
  return { inputs, ...engine.ask("readRowCells", { data, sheet }) };
}
