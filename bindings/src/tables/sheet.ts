import { parse } from "papaparse/papaparse.min.js";
import type { Engine } from "../engine.ts";
import { refusal } from "../wire.ts";
import { decode } from "./decode.ts";
import { findSeparator } from "./separators.ts";
import type { TableSource } from "./types.ts";

/** A file split into cells, as `core/data/table/sheet.hpp` takes it. */
export interface Sheet {
  cells: string;
  lines: number[];
  separator: string;
}

const CELL_END = "\x1f";
const ROW_END = "\x1e";
const CELLS_BETWEEN_CHECKS = 20_000;
/** A file is not text if its start has more invisible characters than a few, plus a share of its length. */
const BINARY = { start: 4096, few: 4, share: 0.05 };

/** Control characters other than tabs and line ends, and marks of no width that copying leaves behind. */
const INVISIBLE = /[^\t\n\r -~\x80-\u200a\u200c-\ufefe\uff00-\uffff]/g;

function textOf(engine: Engine, source: TableSource): { text: string; note?: string } {
  if (typeof source === "string") {
    engine.ask("checkTableSize", { bytes: source.length });
    return { text: source };
  }
  const isView = ArrayBuffer.isView(source);
  if (!isView && Object.prototype.toString.call(source) !== "[object ArrayBuffer]") {
    throw refusal("", "expected a file's contents, as a Uint8Array, an ArrayBuffer or text");
  }
  engine.ask("checkTableSize", { bytes: source.byteLength });
  return decode(isView ? new Uint8Array(source.buffer, source.byteOffset, source.byteLength) : new Uint8Array(source));
}

function refuseOtherText(text: string): void {
  const start = text.slice(0, BINARY.start);
  if ((start.match(INVISIBLE)?.length ?? 0) > BINARY.few + BINARY.share * start.length) {
    throw refusal("", "this is not a text file; save the table as CSV");
  }
  if (/^\s*(\{\s*"|\[\s*[[{])/.test(start)) throw refusal("", "this is JSON; save the table as CSV");
  if (/^\s*<(!doctype|\?xml|html|table|svg)/i.test(start)) {
    throw refusal("", "this is a web page or XML; download the CSV file itself, or copy the cells and paste them");
  }
}

/** Normalizes line ends, spaces, full-width characters and accents, so that cells which look alike are equal. */
function tidy(text: string): string {
  return text
    .replace(INVISIBLE, "")
    .replace(/\r\n?/g, "\n")
    .replace(/[\xa0\u2009\u202f]/g, " ")
    .replace(/[＋－．０-９Ａ-Ｚａ-ｚ]/g, (wide) => wide.normalize("NFKC"))
    .normalize();
}

/** Decodes and splits a file. `onProgress` hears the share of it that is done. */
export function readSheet(
  engine: Engine,
  source: TableSource,
  onProgress?: (share: number) => void,
): { sheet: Sheet; notes: string[] } {
  const { text, note } = textOf(engine, source);
  refuseOtherText(text);
  const { separator, body } = findSeparator(tidy(text));
  const prepared = separator.prepare(body);

  const rows: string[] = [];
  const lines: number[] = [];
  let [line, cursor, cells, checked] = [1, 0, 0, 0];
  parse<string[]>(prepared, {
    delimiter: separator.delimiter,
    newline: "\n",
    // The fast mode splits the whole text before the first row can be checked against the limits.
    fastMode: false,
    step({ data, errors: [error], meta }) {
      if (error) {
        const fault = error.code === "MissingQuotes" ? "is never closed" : "closes before the end of its cell";
        throw refusal("", `line ${line}: a quote ${fault}; write "" for a quote inside a quoted cell`);
      }
      const row = data.map((cell) => cell.trim());
      if (row.some(Boolean)) {
        rows.push(row.join(CELL_END) + ROW_END);
        lines.push(line);
        cells += row.length;
      }
      // A quoted cell can hold line breaks.
      while (cursor < meta.cursor) {
        cursor = prepared.indexOf("\n", cursor) + 1 || prepared.length;
        line++;
      }
      if (cells - checked < CELLS_BETWEEN_CHECKS) return;
      checked = cells;
      engine.ask("checkTableSize", { rows: rows.length, cells });
      onProgress?.(cursor / prepared.length);
    },
  });

  const notes = note ? [note] : [];
  if (separator.name) notes.push(`Cells are separated by ${separator.name}.`);
  return { sheet: { cells: rows.join(""), lines, separator: separator.sign }, notes };
}

/** Splits a sheet again as one column with decimal commas, if it is a single name above lines such as 1,5. */
export function asOneColumn({ cells, lines, separator }: Sheet): Sheet | undefined {
  const [name = "", ...rows] = cells.replaceAll(CELL_END, ",").split(ROW_END).slice(0, -1);
  if (separator !== "," || name.includes(",") || !rows.every((row) => /^[-+]?\d+(,\d+)?$/.test(row))) return;
  return { cells: [name, ...rows, ""].join(ROW_END), lines, separator: ";" };
}
