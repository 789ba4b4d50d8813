import { withoutGuard } from "../csv.ts";
import type { Engine } from "../engine.ts";
import { refusal } from "../wire.ts";
import { decode } from "./decode.ts";
import { findSeparator } from "./separators.ts";
import { splitText } from "./split-text.ts";

/** A file split into cells, as `core/data/table/sheet.hpp` takes it. */
export interface Sheet {
  cells: string;
  lines: number[];
  separator: string;
  brokenQuotes: number[];
}

const CELL_END = "\x1f";
const ROW_END = "\x1e";
const CELLS_BETWEEN_CHECKS = 20_000;
const MOST_BROKEN_QUOTES = 100;
/** A file is not text if its start has more invisible characters than a few, plus a share of its length. */
const BINARY = { start: 4096, few: 4, share: 0.05 };

/** Control characters other than tabs and line ends, and marks of no width that copying leaves behind. */
const INVISIBLE = /[^\t\n\r -~\x80-\u200a\u200c-\ufefe\uff00-\uffff]/g;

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

/** Collects the rows that are not blank, and refuses them as soon as they are past a limit. */
function sheetBuilder(engine: Engine, onCheck?: () => void) {
  const rows: string[] = [];
  const lines: number[] = [];
  let [cells, checked] = [0, 0];
  return {
    add(given: string[], line: number): void {
      const row = given.map((cell) => withoutGuard(cell.trim()));
      if (!row.some(Boolean)) return;
      rows.push(row.join(CELL_END) + ROW_END);
      lines.push(line);
      cells += row.length;
      if (cells - checked < CELLS_BETWEEN_CHECKS) return;
      checked = cells;
      engine.ask("checkTableSize", { rows: rows.length, cells });
      onCheck?.();
    },
    finish: (separator: string, brokenQuotes: number[] = []): Sheet => ({
      cells: rows.join(""),
      lines,
      separator,
      brokenQuotes,
    }),
  };
}

/** A sheet of a workbook, whose cells are as good as pasted ones. */
export function sheetOfRows(engine: Engine, rows: string[][]): Sheet {
  const builder = sheetBuilder(engine);
  const tidyCell = (cell: string) => (/[^ -~]/.test(cell) ? tidy(cell) : cell);
  for (const [index, row] of rows.entries()) builder.add(row.map(tidyCell), index + 1);
  return builder.finish("\t");
}

/** Decodes and splits a file. `onProgress` hears the share of it that is done. */
export function readSheet(
  engine: Engine,
  source: string | Uint8Array,
  chosenEncoding?: string,
  onProgress?: (share: number) => void,
): { sheet: Sheet; notes: string[]; choice?: { encoding: string } } {
  engine.ask("checkTableSize", { bytes: source.length });
  const { text, note, encoding } = typeof source === "string" ? { text: source } : decode(source, chosenEncoding);
  refuseOtherText(text);
  const { separator, body } = findSeparator(tidy(text));
  const prepared = separator.prepare(body);

  let done = 0;
  const builder = sheetBuilder(engine, () => onProgress?.(done / prepared.length));
  const broken = splitText(prepared, {
    delimiter: separator.delimiter,
    mostBroken: MOST_BROKEN_QUOTES,
    onRow(cells, line, end) {
      done = end;
      builder.add(cells, line);
    },
  });
  if (broken.length > MOST_BROKEN_QUOTES) {
    const fault = `a quote is broken here and on at least ${MOST_BROKEN_QUOTES} more lines`;
    throw refusal("", `line ${broken[0]}: ${fault}; write "" for a quote inside a quoted cell`);
  }

  const notes = note ? [note] : [];
  if (separator.name) notes.push(`Cells are separated by ${separator.name}.`);
  return { sheet: builder.finish(separator.sign, broken), notes, choice: encoding ? { encoding } : undefined };
}

/** Splits a sheet again as one column with decimal commas, if it is a single name above lines such as 1,5. */
export function asOneColumn(sheet: Sheet): Sheet | undefined {
  const { cells, separator } = sheet;
  const [name = "", ...rows] = cells.replaceAll(CELL_END, ",").split(ROW_END).slice(0, -1);
  if (separator !== "," || name.includes(",") || !rows.every((row) => /^[-+]?\d+(,\d+)?$/.test(row))) return;
  return { ...sheet, cells: [name, ...rows, ""].join(ROW_END), separator: ";" };
}
