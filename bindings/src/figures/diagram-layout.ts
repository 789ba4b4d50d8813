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

/** For pictures, a hidden layer is a block of tiles with this many rows. */
const PICTURE_ROWS = 7;

/** How many tiles wide such a block is, in a diagram of so many columns. */
export const lanesAmong = (columns: number): number => Math.max(1, Math.min(4, Math.floor(12 / columns)));

export function unitsShown({ layers }: FullExperiment, plane: Plane): number {
  return plane.image ? PICTURE_ROWS * lanesAmong(layers.length + 2) : UNITS_SHOWN;
}

export function widthOf({ layers }: FullExperiment, plane: Plane, column: number): number {
  return column === 0 ? plane.features.length : (layers[column - 1]?.units ?? plane.outputs);
}

/** However few the units, they are spaced as if there were this many. */
const FEWEST_ROWS = 6;

export function rowCount({ columns, image }: Picture): number {
  if (image) return PICTURE_ROWS;
  // The features have names under them, which need more room than a bias does.
  return Math.max(FEWEST_ROWS, ...columns.map(({ count }, column) => (column === 0 ? 1.15 * count : count)));
}

/** The share of its column's width that a block of tiles may take. */
const BLOCK_WIDTH = 0.84;

function positionAmongPictures({ columns }: Picture, column: number, index: number): [number, number] {
  const count = columns[column]?.count ?? 1;
  // An output has its bar to the right of it.
  if (column === columns.length - 1)
    return [(column + 0.2) / columns.length, 0.5 + (index - (count - 1) / 2) / Math.max(PICTURE_ROWS, count)];
  const lanes = Math.ceil(count / PICTURE_ROWS);
  const across = ((index % lanes) - (lanes - 1) / 2) * (BLOCK_WIDTH / lanesAmong(columns.length));
  const down = Math.floor(index / lanes) - 0.05 - (Math.ceil(count / lanes) - 1) / 2;
  return [(column + 0.5 + across) / columns.length, 0.5 + down / PICTURE_ROWS];
}

/** The centre of a column's `index`-th drawn tile, as shares of the diagram's width and height. */
export function position(picture: Picture, column: number, index: number): [number, number] {
  if (picture.image) return positionAmongPictures(picture, column, index);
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
export function tileSide(picture: Picture, { width, height }: Size, column = 0): number {
  const { image, columns } = picture;
  const [rows, across] = [rowCount(picture), width / columns.length];
  if (!image) return Math.min(48, height / rows - 11, 0.45 * across);
  if (column === columns.length - 1) return Math.min(28, height / (columns[column]?.count ?? 1) - 3, 0.3 * across);
  return Math.min(56, height / rows - 9, (BLOCK_WIDTH * across) / lanesAmong(columns.length) - 4);
}

/** From 0 to 1: how large a weight or bias looks. It keeps growing, so large ones can still be told apart. */
export function emphasis(value: number): number {
  return Math.abs(value) / (Math.abs(value) + 1.5);
}
