import { toBase64 } from "../../base64.ts";
import type { Engine } from "../../engine.ts";
import { countOf, formatCount } from "../../format.ts";
import type { TableData } from "../../types/index.ts";
import { refusal } from "../../wire.ts";
import type { TableColumn, TableReading } from "../types.ts";
import { isWord, type Layout } from "./layout.ts";

/** The pictures of a file, at a byte a pixel. */
export interface PictureSet {
  width: number;
  height: number;
  pictures: Uint8Array[];
  /** One for each picture, unless the file has none. */
  labels?: string[];
  split?: TableData["split"];
  /** The columns of a text file. */
  layout?: Layout;
  droppedRows?: number;
  notes: string[];
}

const PREVIEWED = 10;

export function checkPictureLimits(engine: Engine, count: number, width: number, height: number): void {
  const { rows, pixels, pictureSide } = engine.catalog().limits;
  const check = (what: string, size: number, most: number) => {
    if (size > most) throw refusal("", `there are ${formatCount(size)} ${what}; the limit is ${formatCount(most)}`);
  };
  check("pixels along a picture's side", Math.max(width, height), pictureSide);
  check("pictures", count, rows);
  check("pixels in all", count * width * height, pixels);
}

/** Numbers in their order, and words in the alphabet's. */
function classesOf(labels: string[]): string[] {
  const classes = [...new Set(labels)].sort();
  return classes.some(isWord) ? classes : classes.sort((a, b) => +a - +b);
}

/** The pictures as a table to train on. `known` has the classes of a network that is to go on training. */
export function asTable(engine: Engine, set: PictureSet, known?: string[]): TableReading {
  const { width, height, pictures, labels, split, droppedRows = 0 } = set;
  if (!labels)
    throw refusal("", "these pictures have no labels; open the file of pictures and its file of labels together");
  const { limits } = engine.catalog();
  const classes = known ?? classesOf(labels);
  if (classes.length < 2 || classes.length > limits.classes) {
    throw refusal("", `the pictures have ${countOf(classes.length, "label")}; expected from 2 to ${limits.classes}`);
  }
  const targets = labels.map((label) => classes.indexOf(label));
  if (targets.includes(-1))
    throw refusal("", `the network was not trained on the label ${JSON.stringify(labels[targets.indexOf(-1)])}`);

  const size = width * height;
  const plain = {
    names: Array(size + 1).fill(""),
    header: false,
    pixels: Array.from({ length: size }, (_, at) => at + 1),
  };
  const { names, header, label = 0, pixels }: Layout = set.layout ?? plain;
  const pixelIn = new Map(pixels.map((column, pixel) => [column, pixel]));
  const columns = names.map((name, at): TableColumn => {
    const [pixel, common] = [pixelIn.get(at), { kind: "number", missing: 0, canBeInput: true } as const];
    if (pixel !== undefined) return { ...common, name: name || `pixel${pixel + 1}`, role: "input" };
    if (at !== label) return { ...common, name: name || `column ${at + 1}`, role: "ignored", reason: "is no pixel" };
    return { ...common, name: name || "label", role: "target", kind: classes.some(isWord) ? "text" : "number" };
  });
  const preview = pictures
    .slice(0, PREVIEWED)
    .map((picture, row) =>
      names.map((_, at) => `${at === label ? labels[row] : (picture[pixelIn.get(at) ?? -1] ?? "")}`),
    );
  const decisions = [`Each row is a picture of ${width} by ${height} pixels.`, ...set.notes];
  const data: TableReading["data"] = {
    kind: "table",
    task: "classification",
    image: { width, height },
    inputNames: pixels.map((at) => columns[at]?.name ?? ""),
    targetName: columns[label]?.name ?? "",
    classes,
    targets,
    inputs: pictures.length * size > limits.cells ? pictures.map(toBase64) : pictures.map((one) => Array.from(one)),
    ...(split && { split }),
  };
  return { columns, preview, notes: decisions, decisions, header, classes, droppedRows, data };
}
