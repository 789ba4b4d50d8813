import { pairs, range } from "d3-array";
import type { Layout } from "../../../bindings/src/figures/diagram-layout.ts";
import { tilePoint } from "../../../bindings/src/figures/diagram-layout.ts";
import { ringsAbove } from "../../../bindings/src/figures/heatmap.ts";
import { dot, type Mark, type Point, path, type Size, text } from "../../../bindings/src/figures/marks.ts";
import { type Axes, projectAxes } from "../../../bindings/src/figures/scales.ts";
import { CIRCLE, symbolPath } from "../../../bindings/src/figures/symbols.ts";
import { classColour, type Theme } from "../../../bindings/src/figures/theme.ts";
import { pointOnWire, touches, weightLabels, wireMarks, wires } from "../../../bindings/src/figures/wires.ts";
import type { Landscape, Picture, Racer } from "../../../bindings/src/types/index.ts";
import type { Pair } from "./parameters.ts";
import type { Relief } from "./relief.ts";

const CONTOURS = 14;
/** The lowest contour is at least this share of the highest loss, since a loss of 0 has no logarithm. */
const DEEPEST = 1e-4;
const [SQUARE, TRIANGLE, DIAMOND, CROSS] = [0, 2, 3, 6];

export const axesOf = ({ x, y }: Landscape, names = ["", ""]) =>
  [x, y].map((line, at) => ({ name: names[at], low: line[0], high: line.at(-1) })) as Axes;

/** Each racer has a shape besides its colour. */
export function racerLook(theme: Theme, index: number): { colour: string; symbol: string } {
  const colour = [classColour(theme, 0), theme.validation, theme.test][index] as string;
  return { colour, symbol: symbolPath([SQUARE, TRIANGLE, DIAMOND][index] as number, 4.5) };
}

/** Each contour's loss is the same multiple of the one below, and the ground is shaded more deeply above each. */
export function contourMarks({ width, height }: Size, map: Landscape, relief: Relief, theme: Theme): Mark[] {
  if (relief.isFlat) return [];
  const side = map.x.length;
  const low = Math.max(relief.lowest, DEEPEST * relief.highest);
  const grid = map.loss.map((loss) => Math.log(Number.isFinite(loss) ? Math.max(loss, low) : relief.highest));
  // A ring counts in cells, whose middles are the grid's points.
  const place = ([x = 0, y = 0]: number[]) => [((x - 0.5) / (side - 1)) * width, (1 - (y - 0.5) / (side - 1)) * height];
  return range(CONTOURS).flatMap((index) => {
    const level = Math.log(low) + ((index + 0.5) / CONTOURS) * Math.log(relief.highest / low);
    const rings = ringsAbove(grid, side, level).map((ring) => ring.map(place));
    return [
      path(rings, { fill: classColour(theme, 1), opacity: 0.04 }),
      path(rings, { stroke: classColour(theme, 1), opacity: 0.5, width: 0.8 }),
    ];
  });
}

/** A point far outside is drawn nearer, on the same line from the middle, so that a step that flies off keeps its direction. */
function pointsOf(size: Size, axes: Axes, { x, y }: Pick<Racer, "x" | "y">): Point[] {
  const { x: across, y: up } = projectAxes(axes, size);
  const [middleX, middleY] = axes.map(({ low, high }) => (low + high) / 2) as Point;
  const [wide, tall] = axes.map(({ low, high }) => high - low) as Point;
  return x.map((value, at) => {
    const [dx, dy] = [value - middleX, (y[at] as number) - middleY];
    const nearer = Math.max(1, Math.abs(dx / wide) / 50, Math.abs(dy / tall) / 50);
    return [across(middleX + dx / nearer), up(middleY + dy / nearer)];
  });
}

/** A step from outside the map to outside it is left out, since a run that diverges would cover the map with them. */
function trackMarks({ width, height }: Size, points: Point[], colour: string, theme: Theme): Mark[] {
  const isInside = ([x, y]: Point) => x >= 0 && x <= width && y >= 0 && y <= height;
  const steps = pairs(points).filter((ends) => ends.some(isInside));
  const stop = symbolPath(CIRCLE, 1.8);
  return [
    path(steps, { stroke: theme.neutral, width: 3.5, opacity: 0.6 }),
    path(steps, { stroke: colour, width: 1.5 }),
    ...points.map((point) => dot(point, stop, { fill: colour })),
  ];
}

export function lowestMarks(size: Size, axes: Axes, { lowestAt: [x, y], isFlat }: Relief, theme: Theme): Mark[] {
  const [[across, down]] = pointsOf(size, axes, { x: [x], y: [y] }) as [Point];
  // On the map's edge it would be cut in half. One that lies beyond the edge must not be brought in.
  const inside = (place: number, length: number) =>
    place < -1 || place > length + 1 ? place : Math.max(5, Math.min(place, length - 5));
  const at: Point = [inside(across, size.width), inside(down, size.height)];
  return isFlat ? [] : [dot(at, symbolPath(CROSS, 4.5), { fill: theme.muted })];
}

/** A ring marks where the run began. */
export function pathMarks(size: Size, axes: Axes, map: Landscape, theme: Theme): Mark[] {
  const points = pointsOf(size, axes, map.path);
  const start = dot(points[0] as Point, symbolPath(CIRCLE, 4), { fill: theme.neutral, stroke: theme.text, width: 1.5 });
  return points.length > 1 ? [...trackMarks(size, points, theme.text, theme), start] : [];
}

export function raceMarks(size: Size, axes: Axes, racers: Racer[], steps: number, theme: Theme): Mark[] {
  const tracks = racers.map((racer, index) => ({
    points: pointsOf(size, axes, racer).slice(0, steps + 1),
    ...racerLook(theme, index),
  }));
  // The first racer's is the simplest path, and is drawn on top.
  tracks.reverse();
  return [
    ...tracks.flatMap(({ points, colour }) => trackMarks(size, points, colour, theme)),
    ...tracks.flatMap(({ points, colour, symbol }) =>
      points.slice(-1).map((end) => dot(end, symbol, { fill: colour, stroke: theme.neutral })),
    ),
  ];
}

/** On the diagram: each axis's letter on its wire, which is dashed, or else at the corner of its unit. */
export function axisTags(pair: Pair, picture: Picture, layout: Layout, theme: Theme): Mark[] {
  const tags = pair.map(({ layer, unit, name, piece = 0, input }, index) => {
    const place = { column: layer + 1, unit, piece, input };
    const all = name === "w" ? wires(picture, layout, place) : [];
    const wire = all.find((one) => touches(one, place));
    const isDrawn = !!layout.columns[place.column]?.centres[unit];
    const corner = isDrawn ? tilePoint(layout, place.column, unit, [-1, index === 0 ? -1 : 1]) : undefined;
    return {
      // A small network has its weights written a third of the way along the wires, or at their ends.
      at: wire ? pointOnWire(wire, 0.62) : corner,
      line: wire ? wireMarks(all, theme, undefined, place).slice(all.length) : [],
    };
  });
  const letter = (at: Point | undefined, index: number) =>
    at
      ? [
          dot(at, symbolPath(CIRCLE, 8), { fill: theme.text }),
          text([at[0], at[1] - 1], "xy"[index] as string, {
            fill: theme.surface,
            font: { ...theme.font, weight: "bold" },
          }),
        ]
      : [];
  // The dashes would strike the weights out, so those are written again.
  const weights = weightLabels(wires(picture, layout), layout, theme);
  return [...tags.flatMap(({ line }) => line), ...weights, ...tags.flatMap(({ at }, index) => letter(at, index))];
}
