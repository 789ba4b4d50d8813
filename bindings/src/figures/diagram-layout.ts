// Tiles, lines and the buttons over them are all placed from here, so they always meet.

import { range, sum } from "d3-array";
import type { FullExperiment, Picture, PictureRequest, Plane } from "../types/index.ts";
import type { Point, Size } from "./marks.ts";

/** A unit, or one of its weights. Column 0 holds the features, and the last one the output. */
export interface Place {
  column: number;
  unit: number;
  input?: number;
  piece?: number;
}

export interface ColumnLayout {
  left: number;
  width: number;
  /** The side of a tile, and the middle of each. */
  side: number;
  centres: Point[];
  /** Its tiles are packed in rows, since they are too many for one file, or are pictures. */
  isBlock: boolean;
  /** Whether there is room for a bar under each tile. */
  hasBars: boolean;
}

export interface Layout {
  size: Size;
  columns: ColumnLayout[];
  /** The result stands just to the right of the diagram, and the output's wires run into it. */
  isJoined: boolean;
}

/** The most units that stand in single file. Inputs may be more, since only there do they keep their names. */
const LONGEST_FILE = { inputs: 24, units: 16 };
const LARGEST_TILE = 96;
/** The room that a bar takes under a tile, with the gap to the next. */
const BAR = 11;
/** The side of the dot that stands for a lone output which is joined to the result. */
const OUTLET = 24;
/** How far a joined diagram reaches past the heads of its columns. The style sheet has the same number. */
const OVERHANG = 16;

export function widthOf({ layers }: FullExperiment, plane: Plane, column: number): number {
  return column === 0 ? plane.features.length : (layers[column - 1]?.units ?? plane.outputs);
}

export function widthsOf(experiment: FullExperiment, plane: Plane): number[] {
  return range(experiment.layers.length + 2).map((column) => widthOf(experiment, plane, column));
}

/** Asks for every unit, in tiles that are coarser the more there are, and for no more weights than are drawn. */
export function wholeNetwork(experiment: FullExperiment, plane: Plane): PictureRequest {
  const widths = widthsOf(experiment, plane).slice(plane.image ? 1 : 0);
  const units = sum(widths);
  const tileSide = plane.image
    ? units <= 300
      ? 32
      : 14
    : units <= 12
      ? 48
      : units <= 100
        ? 32
        : units <= 400
          ? 16
          : 8;
  return { window: Math.min(1024, Math.max(...widths)), tileSide, mostWeights: 2048 };
}

function isBlock(plane: Plane, widths: number[], column: number): boolean {
  if (plane.image) return column > 0 && column < widths.length - 1;
  return (widths[column] as number) > LONGEST_FILE[column === 0 ? "inputs" : "units"];
}

export const hasLongNames = ({ features, image }: Plane) => !image && features.some((name) => name.length > 6);

/** How wide each column is, beside one that holds a few units. */
export function columnShares(plane: Plane, widths: number[]): number[] {
  return widths.map((units, column) => {
    if (isBlock(plane, widths, column)) return plane.image && units > 16 ? Math.max(1, 7.5 / widths.length) : 1.3;
    if (column === 0) return hasLongNames(plane) ? 1.5 : Math.max(0.9, widths.length / 7);
    return column === widths.length - 1 && plane.image ? 1.15 : 1;
  });
}

/** The largest tiles that fit so many units into a column, row by row. */
function block(count: number, left: number, width: number, height: number, arePictures: boolean) {
  // A picture has a bar under it.
  const shape = arePictures ? 1.12 : 1;
  const cellFor = (lanes: number) => Math.min(60, (0.84 * width) / lanes, height / Math.ceil(count / lanes) / shape);
  const lanes = range(1, Math.min(count, 64) + 1).reduce((best, next) => (cellFor(next) > cellFor(best) ? next : best));
  const [cell, rows] = [cellFor(lanes), Math.ceil(count / lanes)];
  const centres = range(count).map(
    (at): Point => [
      left + width / 2 + ((at % lanes) - (lanes - 1) / 2) * cell,
      height / 2 + (Math.floor(at / lanes) - (rows - 1) / 2) * cell * shape,
    ],
  );
  return { side: 0.9 * cell, centres, isBlock: true, hasBars: arePictures && cell >= 16 };
}

function file(count: number, x: number, height: number, side: number, hasBars: boolean) {
  const pitch = Math.min(height / count, Math.max(2.2 * side, height / 4));
  const middle = height / 2 - (hasBars && count > 1 ? 3 : 0);
  const centres = range(count).map((at): Point => [x, middle + (at - (count - 1) / 2) * pitch]);
  return { side, centres, isBlock: false, hasBars };
}

export function layOut({ columns }: Picture, plane: Plane, size: Size, isJoined = false): Layout {
  const { height } = size;
  const counts = columns.map(({ count }) => count);
  const shares = columnShares(plane, counts);
  const usual = (size.width - (isJoined ? OVERHANG : 0)) / sum(shares);
  // The tiles of all layers in single file are of one size.
  const pitch = height / Math.max(1, ...counts.filter((_, column) => column > 0 && !isBlock(plane, counts, column)));
  const hasBars = pitch >= 2.5 * BAR;
  const side = Math.min(LARGEST_TILE, pitch - (hasBars ? BAR : 3), 0.6 * usual, 8 + 0.4 * usual);

  const tiles = (count: number, column: number, left: number, width: number) => {
    const isOutput = column === counts.length - 1;
    if (isBlock(plane, counts, column)) return block(count, left, width, height, !!plane.image);
    // The output for pictures has its bar to the right of it, and an input has its name to the left.
    if (plane.image) {
      const small = Math.min(28, height / Math.max(1, count) - 3, 0.3 * width);
      return file(count, left + 0.2 * width, height, small, false);
    }
    if (column === 0) {
      const own = Math.min(side, height / count - 3, 0.35 * width, hasLongNames(plane) ? 36 : side);
      return file(
        count,
        left + (hasLongNames(plane) ? 0.9 * width - own / 2 : Math.min(0.62 * width, 40 + own / 2)),
        height,
        own,
        false,
      );
    }
    if (isOutput && isJoined && count === 1) return file(1, size.width - OUTLET / 2 - 6, height, OUTLET, true);
    return file(count, left + width / 2, height, side, hasBars);
  };
  const laidOut = counts.map((count, column) => {
    const [left, width] = [usual * sum(shares.slice(0, column)), usual * (shares[column] as number)];
    return { left, width, ...tiles(count, column, left, width) };
  });
  return { size, columns: laidOut, isJoined };
}

/** The point that lies so many half sides from the middle of a tile. */
export function tilePoint({ columns }: Layout, column: number, unit: number, [across, down]: Point = [0, 0]): Point {
  const { side = 0, centres = [] } = columns[column] ?? {};
  const [x, y] = centres[unit] ?? [0, 0];
  return [x + (across * side) / 2, y + (down * side) / 2];
}

/** From 0 to 1: how large a weight or bias looks. It keeps growing, so large ones can still be told apart. */
export function emphasis(value: number): number {
  return Math.abs(value) / (Math.abs(value) + 1.5);
}
