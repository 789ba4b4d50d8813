import { splitText } from "./split-text.ts";

/** A way that cells are kept apart. */
export interface Separator {
  /** A space stands for aligned columns. */
  sign: string;
  name: string;
  /** What Papa Parse splits the prepared text at. */
  delimiter: string;
  /** Removes the spaces that would confuse Papa Parse. Every line keeps its number. */
  prepare(text: string): string;
}

function delimited(sign: string, name: string): Separator {
  // A quote opens a cell only as its first character.
  const quotedCell = new RegExp(`(^|[\\${sign}]) *("[^"]*(?:""[^"]*)*")`, "gm");
  const prepare = (text: string) => (text.includes(' "') ? text.replace(quotedCell, "$1$2") : text);
  return { sign, name, delimiter: sign, prepare };
}

function aligned(cellAndGap: RegExp): Separator {
  const prepare = (text: string) =>
    text
      .replace(/^[ \t]+/gm, "")
      .replace(cellAndGap, "$1\t")
      .replace(/\t$/gm, "");
  return { sign: " ", name: "spaces", delimiter: "\t", prepare };
}

/** In order of preference. */
const SEPARATORS = [
  delimited("\t", "tabs"),
  delimited(";", "semicolons"),
  delimited(",", "commas"),
  delimited("|", "bars"),
  aligned(/("[^"\n]*(?:""[^"\n]*)*"(?!\S)|[^ \t\n]+)[ \t]*/g),
  // Only gaps of two spaces or more, for names and cells of several words.
  aligned(/([^ \t\n]+(?: [^ \t\n]+)*)[ \t]*/g),
];
/** The text has no control characters left, so this never splits it. */
const ONE_COLUMN: Separator = { sign: "", name: "", delimiter: "\x1f", prepare: (text) => text };

const SAMPLE_LENGTH = 1 << 16;
const SAMPLE_ROWS = 300;
const SAMPLE_BROKEN_QUOTES = 3;
/** What a row scores before its cells add or take away up to 1. */
const ROW_SCORE = 2;
/** Spaces are also found inside cells, and any text can be read as one column, so their scores count for less. */
const WEIGHTS: Record<string, number> = { " ": 0.8, [ONE_COLUMN.sign]: 0.4 };

/** 1 for a number, and -1 for a cell that seems to hold several. */
function scoreCell(cell: string): number {
  if (/^[-+]?(\d[\d.]*(,\d*)?|[.,]\d+|\d{1,3}(,\d{3})+\.\d+)(e[-+]?\d+)?$/i.test(cell) && !cell.endsWith(",")) return 1;
  return /[\t;,|]/.test(cell) ? -1 : 0;
}

/** High when many rows have the same number of cells, and the cells look whole. */
function score(sample: string, separator: Separator): number {
  const { delimiter } = separator;
  const rows: string[][] = [];
  const onRow = (row: string[]) => rows.push(row) < SAMPLE_ROWS;
  splitText(separator.prepare(sample.replace(/^#.*\n/gm, "")), { delimiter, mostBroken: SAMPLE_BROKEN_QUOTES, onRow });
  const byWidth = new Map<number, number>();
  for (const row of rows) {
    const cells = row.map((cell) => cell.trim()).filter(Boolean);
    if (cells.length === 0 || (row.length === 1 && separator !== ONE_COLUMN)) continue;
    const quality = cells.reduce((sum, cell) => sum + scoreCell(cell), 0) / cells.length;
    byWidth.set(row.length, (byWidth.get(row.length) ?? 0) + ROW_SCORE + quality);
  }
  return (WEIGHTS[separator.sign] ?? 1) * Math.max(0, ...byWidth.values());
}

const QUOTED_LINE = /^"([^"\n]*(?:""[^"\n]*)*)"$/gm;

/** A spreadsheet that expects another separator takes each line of a file for one cell, and saves it in quotes. */
function unwrapLines(text: string): string {
  const lines = text.slice(0, SAMPLE_LENGTH).match(/.+/g) ?? [];
  const wrapped = lines.filter((line) => line.match(QUOTED_LINE));
  const startsWithCells = scoreCell(lines[0]?.replaceAll('"', "") ?? "") < 0;
  if (!startsWithCells || 2 * wrapped.length <= lines.length) return text;
  return text.replace(QUOTED_LINE, (_, line: string) => line.replaceAll('""', '"'));
}

/**
 * The separator that Excel's `sep=` line declares, or else the one that fits best. Papa Parse's own guess counts the
 * cells of ten lines, which a title or decimal commas mislead.
 */
export function findSeparator(text: string): { separator: Separator; body: string } {
  const [line, sign] = /^"?sep=([^\w\n"])"?[,;\t ]*$/im.exec(text.slice(0, text.indexOf("\n") + 1)) ?? [];
  if (line && sign) {
    const separator = SEPARATORS.find((known) => known.sign === sign) ?? delimited(sign, `"${sign}"`);
    return { separator, body: text.slice(line.length) };
  }
  const body = unwrapLines(text);
  const sample = body.slice(0, SAMPLE_LENGTH);
  const candidates = [...SEPARATORS, ONE_COLUMN];
  const scores = candidates.map((separator) => score(sample, separator));
  return { separator: candidates[scores.indexOf(Math.max(...scores))] ?? ONE_COLUMN, body };
}
