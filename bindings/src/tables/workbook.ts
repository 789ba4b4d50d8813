import type { Engine } from "../engine.ts";
import { isRefusal, refusal } from "../wire.ts";
import { SAVE_AS_CSV } from "./decode.ts";
import { sheetOfRows } from "./sheet.ts";
import type { readXlsx, WorkbookSheet } from "./xlsx.ts";

export type WorkbookReader = { readXlsx: typeof readXlsx };

export class Workbook {
  constructor(readonly sheets: WorkbookSheet[]) {}
}

/** How many rows of a sheet are read to tell whether it holds a table, and how many a table has at least. */
const SAMPLE_ROWS = 200;
const FEWEST_ROWS = 3;

/** Whether a file starts as a zip archive does, which a workbook is. */
export const isZip = (bytes: Uint8Array): boolean => [0x50, 0x4b, 3, 4].every((byte, at) => bytes[at] === byte);

export async function openWorkbook(engine: Engine, bytes: Uint8Array, reader: WorkbookReader): Promise<Workbook> {
  engine.ask("checkTableSize", { bytes: bytes.length });
  try {
    return new Workbook(await reader.readXlsx(bytes, (size) => engine.ask("checkTableSize", size)));
  } catch (cause) {
    if (isRefusal(cause)) throw cause;
    throw Object.assign(refusal("", `this zip archive is not an .xlsx workbook, or is damaged; ${SAVE_AS_CSV}`), {
      cause,
    });
  }
}

/** A cover or a list of notes has no column that could be an input. */
function holdsTable(engine: Engine, { rows }: WorkbookSheet): boolean {
  try {
    const { outline } = engine.ask("readTable", { sheet: sheetOfRows(engine, rows.slice(0, SAMPLE_ROWS)) });
    return outline.preview.length >= FEWEST_ROWS && outline.columns.some(({ role }) => role === "input");
  } catch (error) {
    if (isRefusal(error)) return false;
    throw error;
  }
}

/** The sheet with this name or index. By default it is the first that holds a table, or else the longest. */
export function chooseSheet(engine: Engine, { sheets }: Workbook, wanted: string | number | undefined): WorkbookSheet {
  const longest = () => sheets.toSorted((a, b) => b.rows.length - a.rows.length)[0];
  const sheet =
    wanted == null
      ? (sheets.find((one) => sheets.length === 1 || holdsTable(engine, one)) ?? longest())
      : (sheets.find(({ name }) => name === wanted) ?? sheets.find((_, index) => String(index) === String(wanted)));
  if (sheet) return sheet;
  const names = sheets.map(({ name }) => JSON.stringify(name)).join(", ");
  throw refusal("sheet", `there is no sheet ${JSON.stringify(wanted ?? "")}; choose from ${names}`);
}
