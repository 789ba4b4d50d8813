import type { FullExperiment, Picture, Plane } from "../types/index.ts";
import type { Point, Size } from "./marks.ts";

// Tiles, lines and the buttons over them are all placed from here, so they always meet.

/** A unit, or one of its weights. Column 0 holds the features, and the last one the output. */
export interface Place {
  column: number;
  unit: number;
  input?: number;
  piece?: number;
}

/** How many units of a layer the diagram shows at once. */
export const UNITS_SHOWN = 10;

export function widthOf({ layers }: FullExperiment, plane: Plane, column: number): number {
  return column === 0 ? plane.features.length : (layers[column - 1]?.units ?? plane.outputs);
}

/** However few the units, they are spaced as if there were this many. */
const FEWEST_ROWS = 6;

export function rowCount({ columns }: Picture): number {
  // The features have names under them, which need more room than a bias does.
  return Math.max(FEWEST_ROWS, ...columns.map(({ count }, column) => (column === 0 ? 1.15 * count : count)));
}

/** The centre of a column's `index`-th drawn tile, as shares of the diagram's width and height. */
export function position(picture: Picture, column: number, index: number): [number, number] {
  const count = picture.columns[column]?.count ?? 1;
  // Features are spread out where there is room, for the names under them.
  const rows = column === 0 ? Math.max(FEWEST_ROWS, count) : rowCount(picture);
  // Tiles are raised by a share of a row, to leave room for the bias or the name under the last one.
  const lift = column === 0 && count >= FEWEST_ROWS ? 0.12 : 0.06;
  return [(column + 0.5) / picture.columns.length, 0.5 + (index - lift - (count - 1) / 2) / rows];
}

/** The point that lies at an offset from a tile's centre, in pixels. */
export function tilePoint(picture: Picture, size: Size, column: number, index: number, offset: Point): Point {
  const [x, y] = position(picture, column, index);
  return [x * size.width + offset[0], y * size.height + offset[1]];
}

/** The style sheet has the same rule, as `--tile`. */
export function tileSide(picture: Picture, { width, height }: Size): number {
  return Math.min(48, height / rowCount(picture) - 11, (0.45 * width) / picture.columns.length);
}

/** From 0 to 1: how large a weight or bias looks. It keeps growing, so large ones can still be told apart. */
export function emphasis(value: number): number {
  return Math.abs(value) / (Math.abs(value) + 1.5);
}
