// On the page, this module and its libraries are a file beside the script, so it imports nothing else of ours.
import { strFromU8, Unzip, UnzipInflate, unzipSync, zipSync } from "fflate";
import readSheets from "read-excel-file/universal";

export interface WorkbookSheet {
  name: string;
  /** Every row from the first, with the cells as text. */
  rows: string[][];
}

/** Throws if a workbook is past a limit. */
export type CheckSize = (size: { unpackedBytes?: number; cells?: number }) => void;

/** Deflate shrinks data by a factor of 1,032 at most, so this much unpacks to 17 MB or less. */
const SLICE_BYTES = 1 << 14;
/** The most rows that a sheet can have. */
const LAST_ROW = 2 ** 20;

const isXml = (name: string) => /\.xml(\.rels)?$/.test(name);

/** The XML parts of the zip. Its headers may understate their size, so what comes out is counted too. */
async function unpack(bytes: Uint8Array, check: CheckSize): Promise<Record<string, Uint8Array>> {
  let [stated, unpackedBytes] = [0, 0];
  unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (isXml(name)) stated += originalSize;
      return false;
    },
  });
  check({ unpackedBytes: stated });

  const pieces = new Map<string, Uint8Array<ArrayBuffer>[]>();
  const zip = new Unzip((file) => {
    if (!isXml(file.name)) return;
    const own: Uint8Array<ArrayBuffer>[] = [];
    pieces.set(file.name, own);
    file.ondata = (error, piece) => {
      if (error) throw error;
      unpackedBytes += piece.length;
      check({ unpackedBytes });
      own.push(piece as Uint8Array<ArrayBuffer>);
    };
    file.start();
  });
  zip.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
    zip.push(bytes.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= bytes.length);
  }
  const parts: Record<string, Uint8Array> = {};
  for (const [name, own] of pieces) parts[name] = new Uint8Array(await new Blob(own.splice(0)).arrayBuffer());
  return parts;
}

/** The library fills a sheet out to its farthest cell, so one stray cell in a tiny file could use up the memory. */
function cellsSpanned(xml: string): number {
  let [rows, columns, emptyRows] = [0, 0, 0];
  for (const [, letters = "", digits, end] of xml.matchAll(/\sr\s*=\s*["']([A-Z]*)(\d+)["'][^<>/]{0,99}(\/?)/g)) {
    const row = Number(digits);
    if (row > LAST_ROW) throw new Error(`there is no row ${digits}`);
    emptyRows = Math.max(emptyRows, row);
    if (!letters || end) continue;
    let column = 0;
    for (const letter of letters) column = 26 * column + Number.parseInt(letter, 36) - 9;
    [rows, columns] = [Math.max(rows, row), Math.max(columns, column)];
  }
  return Math.max(rows * columns, emptyRows);
}

function dateText(date: Date): string {
  const [day = "", time = ""] = new Date(Math.round(date.getTime() / 1000) * 1000).toJSON()?.split(/[T.]/) ?? [];
  // A time of day is stored as a date before the calendar's first, which is in 1900.
  if (day < "1900") return time;
  return time === "00:00:00" ? day : `${day} ${time}`;
}

function cellText(value: unknown): string {
  if (value instanceof Date) return dateText(value);
  if (typeof value === "boolean") return value ? "TRUE" : "FALSE";
  // A fourth decimal shows that the point of 1.388 does not separate thousands.
  if (typeof value === "number") return String(value).replace(/^-?[1-9]\d{0,2}\.\d{3}$/, "$&0");
  return String(value ?? "");
}

/** The sheets of an .xlsx file, each without the empty columns on its left. */
export async function readXlsx(bytes: Uint8Array, check: CheckSize): Promise<WorkbookSheet[]> {
  const parts = await unpack(bytes, check);
  check({ cells: Object.values(parts).reduce((sum, part) => sum + cellsSpanned(strFromU8(part)), 0) });
  // The library takes only a zip. This one is not compressed, so it holds no more than was counted.
  const sheets = await readSheets(zipSync(parts, { level: 0 }).buffer as ArrayBuffer);
  return sheets.map(({ sheet: name, data = [] }) => {
    const margin = data[0]?.findIndex((_, column) => data.some((row) => row[column] !== null));
    return { name, rows: data.map((row) => row.slice(margin).map(cellText)) };
  });
}
