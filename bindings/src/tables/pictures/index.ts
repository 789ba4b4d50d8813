// Decides whether a file is read as pictures, for a new network or for a trained one.
import type { Engine } from "../../engine.ts";
import { countOf } from "../../format.ts";
import type { Experiment, TableData } from "../../types/index.ts";
import { refusal } from "../../wire.ts";
import { decode } from "../decode.ts";
import type { Opened } from "../open.ts";
import type { RowOptions, TableOptions, TableReading } from "../types.ts";
import type { Wanted } from "./layout.ts";
import { asTable, type PictureSet } from "./picture-set.ts";
import { hasWideLines, readPictureText } from "./text.ts";

const DIGIT = { width: 28, height: 28 };

function picturesIn(engine: Engine, source: Opened, wanted: Wanted): PictureSet | undefined {
  if (typeof source === "string") return readPictureText(engine, source, wanted);
  if (source instanceof Uint8Array) {
    return hasWideLines(source) || wanted.image ? readPictureText(engine, decode(source).text, wanted) : undefined;
  }
  if (!("pictures" in source)) return;
  const { width, height } = wanted.image ?? source;
  if (width === source.width && height === source.height) return source;
  throw refusal("", `the pictures are ${source.width} by ${source.height}, and the network's ${width} by ${height}`);
}

/** The file as a table of pictures, unless it is another table or the options make it one. */
export function readPictures(
  engine: Engine,
  source: Opened,
  { pictures, target, task, roles, header, missing, gaps, sheet }: TableOptions,
  trained?: Experiment,
): TableReading | undefined {
  const { image, classes } = (trained?.data ?? {}) as Partial<TableData>;
  const choosesColumns = Object.values(roles ?? {}).some(Boolean) || sheet != null || gaps === "fill";
  const isOther = pictures === false || choosesColumns || (task ?? "classification") !== "classification";
  const words = Array.isArray(missing) ? missing.map(String) : [];
  const wanted = { isSure: pictures, needsLabels: true, image, header, target, missing: words };
  const set = isOther || (trained && !(image && classes)) ? undefined : picturesIn(engine, source, wanted);
  if (!set) {
    if (pictures !== true) return;
    const form = "a label and a square number of pixels, at least 64, which are whole numbers from 0 to 255";
    throw refusal("pictures", `a picture is a line of ${form}`);
  }
  const reading = asTable(engine, set, classes);
  if (trained) reading.data = engine.ask("tableFor", { trained, data: reading.data }) as TableReading["data"];
  return reading;
}

/** The file's pictures in the units of `data`, unless that or the file is something else. */
export function readPictureRows(
  engine: Engine,
  source: Opened,
  data: Experiment["data"],
  options?: RowOptions,
): number[][] | undefined {
  const isDigits = data?.kind === "digits";
  const image = isDigits ? DIGIT : (data as TableData | undefined)?.image;
  const set = image && options?.sheet == null ? picturesIn(engine, source, { image }) : undefined;
  if (!set) return;
  if (set.droppedRows) throw refusal("", `a pixel is missing from ${countOf(set.droppedRows, "picture")}`);
  // The digits run from 0 to 1, and files of them mostly from 0 to 255.
  const white = isDigits && set.pictures.some((picture) => picture.some((value) => value > 1)) ? 255 : 1;
  return set.pictures.map((picture) => Array.from(picture, (value) => value / white));
}
