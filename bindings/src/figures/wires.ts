import { greatest, group as groupBy, pairs, range } from "d3-array";
import { formatBrief } from "../format.ts";
import type { Picture } from "../types/index.ts";
import { emphasis, type Layout, type Place, tilePoint } from "./diagram-layout.ts";
import { dot, type Mark, type Point, path, rect, text } from "./marks.ts";
import { CIRCLE, symbolPath } from "./symbols.ts";
import { signColour, type Theme } from "./theme.ts";

export interface Wire extends Required<Place> {
  weight: number;
  from: Point;
  to: Point;
  /** It ends short of its tile, and its weight is written in the gap. */
  endsInLabel?: boolean;
}

const MOST_WRITTEN = 24;
const LABEL = { width: 35, height: 15 };

/** The lines to or from a block would cross its tiles, so a band stands for them. */
const isBanded = ({ columns }: Layout, column: number) => !!(columns[column]?.isBlock || columns[column - 1]?.isBlock);

/** The lines between columns in single file. Of those that a band stands for, only the `lit` unit's. */
export function wires(picture: Picture, layout: Layout, lit?: Place): Wire[] {
  const all: Wire[] = [];
  for (const [column, { units }] of picture.columns.entries()) {
    const banded = isBanded(layout, column);
    if (banded && !lit) continue;
    for (const [unit, { w }] of units.entries()) {
      for (const [piece, weights] of w.entries()) {
        // The wires to each piece of a maxout unit end at a height of their own.
        const to = tilePoint(layout, column, unit, [-1, ((piece + 0.5) / w.length - 0.5) * 1.6]);
        weights.forEach((weight, input) => {
          const wire = { column, unit, input, piece, weight, from: tilePoint(layout, column - 1, input, [1, 0]), to };
          if (!banded || (lit && touches(wire, { ...lit, input: undefined }))) all.push(wire);
        });
      }
    }
  }
  return hasLabels(all, layout) ? all.map((wire) => withRoomForLabel(wire, picture, layout)) : all;
}

const hasLabels = (all: Wire[], { columns }: Layout) =>
  all.length <= MOST_WRITTEN && !columns.some(({ isBlock }) => isBlock);

/** Where a tile is high enough, its weights stand in a list beside it, and crossing wires cannot confuse them. */
function withRoomForLabel(wire: Wire, picture: Picture, layout: Layout): Wire {
  const { column, unit, input, from, to } = wire;
  const pieces = picture.columns[column]?.units[unit]?.w ?? [];
  const inputs = pieces[0]?.length ?? 1;
  const { side = 0 } = layout.columns[column] ?? {};
  if (pieces.length > 1 || side < inputs * LABEL.height || to[0] - from[0] < 1.5 * LABEL.width) return wire;
  const [x, y] = tilePoint(layout, column, unit, [-1, (2 * input + 1) / inputs - 1]);
  return { ...wire, to: [x - LABEL.width, y], endsInLabel: true };
}

export type Box = Record<"left" | "top" | "right" | "bottom", number>;

export function boxOf(layout: Layout, column: number): Box {
  const { side = 0, centres = [] } = layout.columns[column] ?? {};
  const [xs, ys] = [centres.map(([x]) => x), centres.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs) - side / 2, Math.min(...ys) - side / 2];
  return { left, top, right: Math.max(...xs) + side / 2, bottom: Math.max(...ys) + side / 2 };
}

export function bandMark(from: Box, to: Box, theme: Theme): Mark {
  const [start, end] = [from.right + 2, to.left - 2];
  const middle = (start + end) / 2;
  const outline = [
    [start, from.top],
    [middle, from.top, middle, to.top, end, to.top],
    [end, to.bottom],
    [middle, to.bottom, middle, from.bottom, start, from.bottom],
  ];
  return path([outline], { fill: theme.muted, opacity: 0.1 });
}

export function bandMarks(layout: Layout, theme: Theme): Mark[] {
  const banded = range(1, layout.columns.length).filter((column) => isBanded(layout, column));
  return banded.map((column) => bandMark(boxOf(layout, column - 1), boxOf(layout, column), theme));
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

/** The point that lies a share `t` of the way along a wire. */
export function pointOnWire({ from: [x0, y0], to: [x1, y1] }: Wire, t: number, isCurved = true): Point {
  const [across, down] = isCurved ? [1.5 * t * (1 - t) + t ** 3, t * t * (3 - 2 * t)] : [t, t];
  return [x0 + (x1 - x0) * across, y0 + (y1 - y0) * down];
}

/** Where each of a layer's weights is written: at its wire's end, or else at a place along the wires where they lie apart. */
function labelPlaces(layer: Wire[]): Point[] {
  const { width, height } = LABEL;
  const { from, to, endsInLabel } = layer[0] as Wire;
  if (endsInLabel) return layer.map(({ to: [x, y] }) => [x + width / 2, y]);
  const placesAt = (t: number) => layer.map((wire) => pointOnWire(wire, t));
  const roomAt = (t: number) => {
    const places = placesAt(t);
    const [x] = places[0] as Point;
    const heights = places.map(([, y]) => y).sort((a, b) => a - b);
    const isClear = x - from[0] >= width / 2 && to[0] - x >= width / 2;
    // Past this much room between two numbers, more does not help to tell whose they are.
    return isClear ? Math.min(2.5 * height, ...pairs(heights, (a, b) => b - a)) : 0;
  };
  const t = greatest([0.3, 0.7, 0.24, 0.76, 0.36, 0.64, 0.5], roomAt) as number;
  return roomAt(t) >= height ? placesAt(t) : [];
}

/** The weights of a small network as numbers, in each layer that has room for them. */
export function weightLabels(all: Wire[], layout: Layout, theme: Theme, isLit?: (wire: Wire) => boolean): Mark[] {
  if (!hasLabels(all, layout)) return [];
  const { width, height } = LABEL;
  return [...groupBy(all, ({ column }) => column).values()].flatMap((layer) =>
    labelPlaces(layer).flatMap(([x, y], at) => {
      const wire = layer[at] as Wire;
      const fill = !isLit || isLit(wire) ? theme.text : theme.muted;
      return [
        rect(x - width / 2, y - height / 2, width, height, { fill: theme.surface, opacity: 0.85 }),
        text([x, y], formatBrief(wire.weight), { fill, font: theme.font }),
      ];
    }),
  );
}

/** A skip is a wire without a weight, from a unit over the one beside it to a plus at that one's output. */
export function skipMarks(picture: Picture, layout: Layout, theme: Theme): Mark[] {
  const style = { stroke: theme.text, width: 1.1 };
  return picture.columns.flatMap(({ isResidual, count }, column) => {
    if (!isResidual) return [];
    // One skip over the top of a block stands for all of its units'.
    const ends = (at: number, unit: number): Box => {
      const [[left, top], [right, bottom]] = [
        tilePoint(layout, at, unit, [-1, -1]),
        tilePoint(layout, at, unit, [1, 1]),
      ];
      return isBanded(layout, column) ? { ...boxOf(layout, at), bottom } : { left, top, right, bottom };
    };
    return range(isBanded(layout, column) ? 1 : count).flatMap((unit) => {
      const [from, to] = [ends(column - 1, unit), ends(column, unit)];
      const [x0, y0, x, y] = [from.right, (from.top + from.bottom) / 2, to.right + 5, (to.top + to.bottom) / 2];
      const [top, left] = [to.top - 2.5, to.left - 4];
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
    });
  });
}

const POINTER_REACH = 5;
const SAMPLES = 60;

/** The wire that passes nearest to a point, if any is within reach. */
export function wireAt(all: Wire[], x: number, y: number): Wire | undefined {
  let nearest: Wire | undefined;
  let shortest = POINTER_REACH;
  for (const wire of all) {
    for (let step = 0; step <= SAMPLES && x >= wire.from[0] && x <= wire.to[0]; step++) {
      const [across, down] = pointOnWire(wire, step / SAMPLES, all.length <= MOST_CURVED);
      const distance = Math.hypot(across - x, down - y);
      if (distance < shortest) [nearest, shortest] = [wire, distance];
    }
  }
  return nearest;
}
