import type { Engine } from "../../../bindings/src/engine.ts";
import { plotAxes, shareOf } from "../../../bindings/src/figures/scales.ts";
import { countOf, formatCount } from "../../../bindings/src/format.ts";
import type { Axis, FullExperiment, Plane, TableData } from "../../../bindings/src/types/index.ts";
import { hasPictures, isTable } from "../../state/worker/flat-table.ts";

/** As many as the plot shows, so that none is ever out of sight. */
export const MOST_POINTS = 3000;

/** Data that is being drawn. Unlike an experiment's, it may have no points at all. */
export interface Sketch {
  plane: Plane;
  table: Omit<TableData, "inputs" | "targets">;
  /** Each is its inputs and then its target. */
  points: number[][];
}

/** A place on the plot, in shares of its width and height from the bottom left. */
export type Spot = [number, number];

/** Each tool's radius, and the distance between its dabs along a drag, as shares of the plot. */
export const BRUSHES = {
  add: { radius: 0, spacing: 0.04 },
  spray: { radius: 0.08, spacing: 0.04 },
  erase: { radius: 0.06, spacing: 0.015 },
} as const;
export type Brush = keyof typeof BRUSHES;

const SPRAYED = 5;

/** To a thousandth of the axis or finer. More digits would only lengthen the link. */
function roundedOn({ low, high }: Axis, value: number): number {
  return Number(value.toFixed(Math.max(0, Math.min(50, Math.ceil(Math.log10(1000 / (high - low)))))));
}

export const valueAt = (axis: Axis, share: number): number =>
  roundedOn(axis, axis.low + share * (axis.high - axis.low));

/** A sentence on what keeps this data from being drawn on, if anything does. */
export function whyNotDrawable(data: FullExperiment["data"]): string | undefined {
  if (hasPictures(data)) return "This data is pictures, and a drawing is points on a plane.";
  const count = isTable(data) ? data.targets.length : data.count;
  const inputs = isTable(data) ? (data.inputs[0]?.length ?? 0) : 0;
  if (isTable(data) && data.categories?.length)
    return "This table has a column of text, and a drawing has only numbers.";
  if (isTable(data) && count <= MOST_POINTS && (data.inputs as unknown[][]).some((row) => row.includes(null)))
    return "This table has gaps, and a point of a drawing has none.";
  if (inputs > 2) return `This table has ${countOf(inputs, "input")}, and a drawing has at most 2.`;
  if (count <= MOST_POINTS) return undefined;
  return `This data has ${countOf(count, "point")}, and a drawing has at most ${formatCount(MOST_POINTS)}.`;
}

export const emptied = (sketch: Sketch): Sketch => ({ ...sketch, points: [] });

/** The experiment's data, on the axes that it has now. Data that cannot be drawn on gives an empty plane. */
export function sketchFrom(engine: Engine, experiment: FullExperiment): Sketch {
  if (whyNotDrawable(experiment.data)) return emptied(sketchFrom(engine, engine.complete()));
  const { data } = experiment;
  const plane = engine.preview(experiment);
  const { inputs, targets } = engine.ask("tabulate", experiment);
  const classifies = plane.classes.length > 0;
  const ranges = classifies ? plane.axes : [...plane.axes, plane.target];
  const tidy = (value: number, at: number) => (isTable(data) || !ranges[at] ? value : roundedOn(ranges[at], value));
  const task = classifies ? "classification" : "regression";
  const table = isTable(data) ? data : ({ kind: "table", task } as const);
  return {
    plane,
    table: { ...table, scales: undefined, split: undefined, bounds: ranges.map(({ low, high }) => [low, high]) },
    points: inputs.map((row, index) => [...row, targets[index] as number].map(tidy)),
  };
}

/** The names of the classes, with as many more as it takes to include this one. */
export function classesUpTo(names: string[], label: number): string[] {
  return Array.from({ length: Math.max(names.length, label + 1) }, (_, index) => names[index] ?? `Class ${index}`);
}

function scattered([x, y]: Spot, radius: number): Spot {
  const [angle, reach] = [2 * Math.PI * Math.random(), radius * Math.sqrt(Math.random())];
  return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
}

/** One touch of a tool. `target` is for new points, except on a curve, where their height says it. */
export function dabbed(sketch: Sketch, brush: Brush, spot: Spot, target: number): Sketch {
  const { plane, points } = sketch;
  const [across, up] = plotAxes(plane);
  const { radius } = BRUSHES[brush];
  if (brush === "erase") {
    const isClear = ([x = 0, y = 0]: number[]) =>
      Math.hypot(shareOf(across, x) - spot[0], shareOf(up, y) - spot[1]) > radius;
    return { ...sketch, points: points.filter(isClear) };
  }
  const classifies = plane.classes.length > 0;
  const pointAt = ([x, y]: Spot) =>
    plane.axes.length === 2
      ? [valueAt(across, x), valueAt(up, y), target]
      : [valueAt(across, x), classifies ? target : valueAt(up, y)];
  const spots = brush === "add" ? [spot] : Array.from({ length: SPRAYED }, () => scattered(spot, radius));
  const added = spots.filter((place) => place.every((share) => share >= 0 && share <= 1)).map(pointAt);
  return {
    ...sketch,
    plane: classifies ? { ...plane, classes: classesUpTo(plane.classes, target) } : plane,
    points: [...points, ...added].slice(0, MOST_POINTS),
  };
}

export function tableOf({ table, plane, points }: Sketch): TableData {
  return {
    ...table,
    classes: table.classes && plane.classes,
    inputs: points.map((point) => point.slice(0, -1)),
    targets: points.map((point) => point.at(-1) as number),
  };
}
