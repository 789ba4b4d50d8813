// A text file of square pictures: a line each, with a label and its pixels. It goes straight to bytes, and so
// may be far larger than other tables. A file that departs from this form is left to the reader of tables.
import type { Engine } from "../../engine.ts";
import { countOf } from "../../format.ts";
import { HEAD_BYTES } from "../gzip.ts";
import { findLayout, isWord, numberIn, type Wanted } from "./layout.ts";
import { checkPictureLimits, type PictureSet } from "./picture-set.ts";

const SMALLEST_SIDE = 8;
const SAMPLED_LINES = 200;
const GAPS = ["", "na", "n/a", "nan", "null", "?"];

const cleaned = (cell: string) =>
  cell
    .normalize("NFKC")
    .trim()
    .replace(/^"(.*)"$/s, "$1")
    .trim();
const isByte = (value: number) => (value & 255) === value;

/** How the lines are cut into cells, if one of the first has at least so many. */
function separatorOf(text: string, fewest: number): string | undefined {
  const lines = text.slice(0, HEAD_BYTES).split(/[\r\n]+/, 20);
  return ["\t", ";", ",", "|", " "].find((mark) => lines.some((line) => line.split(mark, fewest).length === fewest));
}

/** Whether a file's start is worth reading on as pictures. */
export const hasWideLines = (bytes: Uint8Array): boolean =>
  separatorOf(new TextDecoder().decode(bytes.subarray(0, HEAD_BYTES)), SMALLEST_SIDE ** 2) !== undefined;

/** In a picture a pixel is more like the one below it than like one far off. In 64 answers to a survey it is not. */
function looksLikePictures({ width, pictures }: PictureSet, pixelNames: string[]): boolean {
  if (pixelNames.every((name) => /^(pi?x|\d+x\d)/i.test(name))) return true;
  let [near, far, brightest] = [0, 0, 0];
  for (const picture of pictures.slice(0, SAMPLED_LINES)) {
    picture.forEach((value, at) => {
      const distance = (step: number) => Math.abs(value - (picture[(at + step) % picture.length] as number));
      near += distance(width);
      far += distance(Math.floor(width / 2) * (width + 1));
      brightest = Math.max(brightest, value);
    });
  }
  return near < 0.7 * far || (width >= 16 && brightest === 255);
}

/** Finds where a line's cells start, and the value of each that is plain digits, or -1. Returns how many cells it has. */
function scan(line: string, mark: number, starts: Int32Array, values: Int32Array): number {
  let [count, value, start] = [0, 0, 0];
  for (let at = 0; at <= line.length; at++) {
    const code = at < line.length ? line.charCodeAt(at) : mark;
    if (code === mark) {
      starts[count] = start;
      values[count++] = at > start ? value : -1;
      start = at + 1;
      value = 0;
    } else {
      value = value >= 0 && value < 256 && code >= 48 && code <= 57 ? value * 10 + code - 48 : -1;
    }
  }
  starts[count] = start;
  return count;
}

/** The pictures of a text, or nothing if it is another kind of table. */
export function readPictureText(engine: Engine, text: string, wanted: Wanted): PictureSet | undefined {
  const { image } = wanted;
  const fewest = image ? image.width * image.height : SMALLEST_SIDE ** 2;
  const mark = separatorOf(text, fewest);
  if (!mark) return;
  const { limits } = engine.catalog();
  const all: string[] = [];
  for (const [line] of text.matchAll(/[^\r\n]+/g)) {
    // The reader of tables refuses so many rows, whatever they hold.
    if (/[^\s,;"|]/.test(line) && all.push(line) > 2 * limits.rows) return;
  }
  const tidy = mark === " " ? all.map((line) => line.trim().replace(/\s+/g, " ")) : all;
  // A title or a note has few cells with anything in them.
  const isRow = (line: string) => line.length >= fewest && cellsOf(line, fewest).filter(Boolean).length >= fewest / 4;
  const cellsOf = (line = "", most?: number) => line.split(mark, most).map(cleaned);
  const lines = tidy.slice(Math.max(0, tidy.findIndex(isRow)), tidy.findLastIndex(isRow) + 1);
  const stride = Math.ceil(lines.length / SAMPLED_LINES);
  const [first = [], ...sample] = lines.filter((_, at) => at % stride === 0).map((line) => cellsOf(line));

  const layout = findLayout(first, sample, wanted, limits.classes);
  if (!layout) return;
  const { names, header, label } = layout;
  const [count, size] = [names.length, layout.pixels.length];
  const { width, height } = image ?? { width: Math.sqrt(size), height: Math.sqrt(size) };
  const rows = header ? lines.slice(1) : lines;
  checkPictureLimits(engine, rows.length, width, height);

  const gaps = new Set([...GAPS, ...(wanted.missing ?? [])].map((word) => word.toLowerCase()));
  // A spreadsheet writes an error as #N/A or #DIV/0!.
  const isGap = (cell: string) => gaps.has(cell.toLowerCase()) || /^#(N\/A|\S+[!?])$/.test(cell);
  const [starts, values] = [new Int32Array(count + 1), new Int32Array(count)];
  const pixels = new Uint8Array(rows.length * size);
  const [pictures, labels]: [Uint8Array[], string[]] = [[], []];
  for (const line of rows) {
    const cells = scan(line, mark.charCodeAt(0), starts, values);
    if (cells < count || (cells > count && cellsOf(line).slice(count).some(Boolean))) return;
    const cell = (at: number) => cleaned(line.slice(starts[at], (starts[at + 1] as number) - 1));
    const picture = pixels.subarray(pictures.length * size, (pictures.length + 1) * size);
    const word = label === undefined ? "" : cell(label);
    let hasGap = wanted.needsLabels && isGap(word);
    for (let at = 0; at < size; at++) {
      const column = layout.pixels[at] as number;
      const value = (values[column] as number) >= 0 ? (values[column] as number) : numberIn(cell(column));
      if (isByte(value)) picture[at] = value;
      else if (isGap(cell(column))) hasGap = true;
      else return;
    }
    if (hasGap) continue;
    pictures.push(picture);
    labels.push(isWord(word) ? word : `${numberIn(word)}`);
  }
  const others = all.length - lines.length;
  const set: PictureSet = {
    width,
    height,
    pictures,
    labels: label === undefined ? undefined : labels,
    layout,
    droppedRows: rows.length - pictures.length,
    notes: others > 0 ? [`Left out ${countOf(others, "line")} of text around them.`] : [],
  };
  if (image || wanted.isSure) return set;
  const classes = new Set(labels).size;
  // The reader of tables has the message for a stray word among numbers.
  const words = labels.filter(isWord).length;
  if (words > 0 && words < labels.length / 20) return;
  const suits = classes >= 2 && classes <= limits.classes && pictures.length >= 0.8 * rows.length;
  return suits &&
    looksLikePictures(
      set,
      layout.pixels.map((at) => names[at] ?? ""),
    )
    ? set
    : undefined;
}
