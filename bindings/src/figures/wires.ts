import { range } from "d3-array";
import type { Picture } from "../types/index.ts";
import { emphasis, type Place, tilePoint, tileSide } from "./diagram-layout.ts";
import { dot, type Mark, type Point, path, type Size } from "./marks.ts";
import { CIRCLE, symbolPath } from "./symbols.ts";
import { signColour, type Theme } from "./theme.ts";

export interface Wire extends Required<Place> {
  weight: number;
  from: Point;
  to: Point;
}

export function wires(picture: Picture, size: Size): Wire[] {
  const all: Wire[] = [];
  for (const [column, { first, units }] of picture.columns.entries()) {
    const { first: firstInput = 0, count = 0 } = picture.columns[column - 1] ?? {};
    const [before, half] = [tileSide(picture, size, column - 1) / 2, tileSide(picture, size, column) / 2];
    const starts = range(count).map((input) => tilePoint(picture, size, column - 1, input, [before, 0]));
    for (const [index, { w }] of units.entries()) {
      const [x, y] = tilePoint(picture, size, column, index, [-half, 0]);
      for (const [piece, weights] of w.entries()) {
        // The wires to each piece of a maxout unit end at a height of their own.
        const to: Point = [x, y + ((piece + 0.5) / w.length - 0.5) * 1.6 * half];
        weights.forEach((weight, input) => {
          const from = starts[input] as Point;
          all.push({ column, unit: first + index, input: firstInput + input, piece, weight, from, to });
        });
      }
    }
  }
  return all;
}

export function touches(wire: Wire, { column, unit, input, piece }: Place): boolean {
  const ends = wire.column === column && wire.unit === unit;
  if (input !== undefined) return ends && wire.input === input && wire.piece === piece;
  return ends || (wire.column === column + 1 && wire.input === unit);
}

/** Beyond this many, curves bunch into a rope and are slow to draw, so the lines are straight. */
const MOST_CURVED = 160;

/** With `isLit`, all other wires fade. Those of the `outlined` unit or weight get a dashed line on top. */
export function wireMarks(all: Wire[], theme: Theme, isLit?: (wire: Wire) => boolean, outlined?: Place): Mark[] {
  const linesOf = ({ from, to }: Wire) => {
    const middle = (from[0] + to[0]) / 2;
    return [[from, all.length > MOST_CURVED ? to : [middle, from[1], middle, to[1], to[0], to[1]]]];
  };
  const marks = all.map((wire) => {
    const usual = 0.2 + 0.7 * emphasis(wire.weight);
    const opacity = !isLit ? usual : isLit(wire) ? 1 : usual / 5;
    const stroke = wire.weight === 0 ? theme.muted : signColour(theme, wire.weight);
    return path(linesOf(wire), { stroke, opacity, width: 0.4 + 3.4 * emphasis(wire.weight) });
  });
  const dashed = outlined ? all.filter((wire) => touches(wire, outlined)) : [];
  return marks.concat(dashed.map((wire) => path(linesOf(wire), { stroke: theme.text, width: 2, dash: [5, 4] })));
}

/** A skip is a wire without a weight, from a unit over the one beside it to a plus at that one's output. */
export function skipMarks(picture: Picture, size: Size, theme: Theme): Mark[] {
  const half = tileSide(picture, size) / 2;
  const style = { stroke: theme.text, width: 1.1 };
  return picture.columns.flatMap(({ isResidual, first, count }, column) => {
    const before = picture.columns[column - 1];
    if (!isResidual || !before) return [];
    return range(Math.max(first, before.first), Math.min(first + count, before.first + before.count)).flatMap(
      (unit) => {
        const [x0, y0] = tilePoint(picture, size, column - 1, unit - before.first, [half, 0]);
        const [x, y] = tilePoint(picture, size, column, unit - first, [half + 5, 0]);
        const [top, left] = [y - half - 2.5, x - 2 * half - 9];
        const over = [
          [x0, y0],
          [(x0 + left) / 2, y0, (x0 + left) / 2, top, left, top],
          [x - 5, top],
          [x, top, x, top, x, y],
        ];
        return [
          path([over], style),
          dot([x, y], symbolPath(CIRCLE, 4), { ...style, fill: theme.surface }),
          path(
            [
              [
                [x - 2.5, y],
                [x + 2.5, y],
              ],
              [
                [x, y - 2.5],
                [x, y + 2.5],
              ],
            ],
            style,
          ),
        ];
      },
    );
  });
}

const POINTER_REACH = 5;
const SAMPLES = 60;

/** The wire that passes nearest to a point, if any is within reach. */
export function wireAt(all: Wire[], x: number, y: number): Wire | undefined {
  let nearest: Wire | undefined;
  let shortest = POINTER_REACH;
  for (const wire of all) {
    const [[x0, y0], [x1, y1]] = [wire.from, wire.to];
    for (let step = 0; step <= SAMPLES && x >= x0 && x <= x1; step++) {
      const t = step / SAMPLES;
      const [across, down] = all.length > MOST_CURVED ? [t, t] : [1.5 * t * (1 - t) + t ** 3, t * t * (3 - 2 * t)];
      const distance = Math.hypot(x0 + (x1 - x0) * across - x, y0 + (y1 - y0) * down - y);
      if (distance < shortest) [nearest, shortest] = [wire, distance];
    }
  }
  return nearest;
}
