import { formatCount, formatNumber, formatPart } from "../format.ts";
import type { Axis, Plane, Surface } from "../types/index.ts";
import { type Figure, framed, type Key, lineKey } from "./frame.ts";
import { type Heatmap, ringsAbove, surfaceHeatmap } from "./heatmap.ts";
import { dot, type Line, type Mark, type Point, path, type Size, type Style } from "./marks.ts";
import { plotAxes, projectAxes, signedShare } from "./scales.ts";
import { CIRCLE, symbolPath, symbolRadius } from "./symbols.ts";
import { classColour, mix, PAPER, signColour, type Theme } from "./theme.ts";

/** Pale enough for the points to stand out. */
const SHADING_STRENGTH = 0.36;
/** Just above zero, so that a network that says exactly zero everywhere has no region. */
const BOUNDARY_LEVEL = 1e-30;

export function shading(surface: Surface, plane: Plane, theme: Theme): Heatmap {
  return surfaceHeatmap(surface, plane, theme, SHADING_STRENGTH);
}

/** A line through values that stand at the centres of equal cells across the drawing. */
export function curveMark(size: Size, values: Float32Array, up: Axis, style: Style): Mark {
  const place = projectAxes([{ name: "", low: -0.5, high: values.length - 0.5 }, up], size);
  return path([Array.from(values, (value, at) => [place.x(at), place.y(value)])], style);
}

const boundaries = new WeakMap<Surface, Point[][]>();

/** The decision boundary as lines, whose coordinates are shares of the plot's width and height. */
export function boundaryOf(surface: Surface): Point[][] {
  const known = boundaries.get(surface);
  if (known) return known;
  const { side, margins } = surface;
  const lines: Point[][] = [];
  for (const ring of margins.flatMap((margin) => ringsAbove(margin, side, BOUNDARY_LEVEL))) {
    let wasOnEdge = true;
    for (const [x = 0, y = 0] of ring) {
      // A contour is closed along the edge of the grid. That part is no boundary, so the line breaks there.
      const isOnEdge = x < 0.5 || y < 0.5 || x > side - 0.5 || y > side - 0.5;
      if (wasOnEdge && !isOnEdge) lines.push([]);
      if (!isOnEdge) lines.at(-1)?.push([x / side, y / side]);
      wasOnEdge = isOnEdge;
    }
  }
  boundaries.set(surface, lines);
  return lines;
}

/** With one input, the curve that the network has fitted. With two, the decision boundary. */
export function answerMark(size: Size, surface: Surface, plane: Plane, theme: Theme): Mark {
  if (plane.axes.length === 1)
    return curveMark(size, surface.values, plotAxes(plane)[1], { stroke: theme.text, width: 2.2 });
  const lines = boundaryOf(surface).map((line): Line => line.map(([x, y]) => [x * size.width, y * size.height]));
  return path(lines, { stroke: theme.text, width: 1.5 });
}

function valueColour(theme: Theme, target: Axis, value: number): string {
  const share = signedShare(target, value);
  return `rgb(${mix(theme.neutral, signColour(theme, share), Math.abs(share))})`;
}

interface PointStyle {
  radius: number;
  hollow?: boolean;
  outline?: boolean;
}

export function pointMarks(size: Size, plane: Plane, points: number[][], theme: Theme, style: PointStyle): Mark[] {
  const { radius, hollow = false, outline = true } = style;
  const place = projectAxes(plotAxes(plane), size);
  const classifies = plane.classes.length > 0;
  const symbols = Array.from({ length: Math.max(2, plane.classes.length) }, (_, index) => symbolPath(index, radius));
  return points.flatMap(([x = 0, y = 0, third]) => {
    const index = classifies ? (third ?? y) : CIRCLE;
    const layer = (look: Style) => dot([place.x(x), place.y(y)], symbols[index] as string, look);
    const isByValue = !classifies && third !== undefined;
    const colour = isByValue ? valueColour(theme, plane.target, third) : classColour(theme, index);
    const point = layer(hollow ? { fill: theme.surface, stroke: colour, width: 1.3 } : { fill: colour });
    // A point coloured by its value matches the shading wherever the network is right, so it needs a dark rim.
    if (outline && isByValue) return [layer({ stroke: theme.muted, width: hollow ? 2.3 : 1.4 }), point];
    return outline && !hollow ? [layer({ stroke: theme.surface, width: 1.4 }), point] : [point];
  });
}

/** The training points, on top of any test points, which are hollow. */
export function dataMarks(size: Size, plane: Plane, theme: Theme, showTest: boolean): Mark[] {
  const { train, test, axes } = plane;
  const radius = symbolRadius(size.width, train.points.length + test.points.length, axes.length);
  const behind = pointMarks(size, plane, showTest ? test.points : [], theme, { radius: radius - 0.3, hollow: true });
  // A point coloured by a value near zero is as pale as a hollow one, so there size tells the two apart.
  const isByValue = plane.classes.length === 0 && axes.length === 2;
  return [...behind, ...pointMarks(size, plane, train.points, theme, { radius: isByValue ? 0.7 * radius : radius })];
}

function keysOf(plane: Plane, showTest: boolean): Key[] {
  const { classes, axes, target } = plane;
  const key = (name: string, symbol: number, style: Style): Key => [
    [dot([0, 0], symbolPath(symbol, 4.5), style)],
    name,
  ];
  const keys = classes.map((name, index) => key(name, index, { fill: classColour(PAPER, index) }));
  if (classes.length > 0 || axes.length === 1) {
    keys.push(lineKey(axes.length === 1 ? "Network" : "Boundary", { stroke: PAPER.text, width: 1.8 }));
  } else {
    for (const share of [1, 0.75, 0.5, 0.25, 0]) {
      const value = target.low + share * (target.high - target.low);
      const name = formatNumber(value) + (share === 1 ? ` (${target.name})` : "");
      keys.push(key(name, CIRCLE, { fill: valueColour(PAPER, target, value), stroke: PAPER.muted, width: 0.7 }));
    }
  }
  const counted = ({ count, points }: Plane["train"]) => formatPart(points.length, count);
  keys.push(key(`${counted(plane.train)} train`, CIRCLE, { fill: PAPER.muted }));
  if (showTest && plane.test.count > 0) keys.push(key(`${counted(plane.test)} test`, CIRCLE, { stroke: PAPER.muted }));
  return keys;
}

/** With more than two inputs, a plot says that it shows only a slice of them. */
export function sliceNote({ inputs }: Plane): string | undefined {
  if (inputs.length <= 2) return;
  const others = inputs.length === 3 ? "input held at its mean" : `${inputs.length - 2} inputs held at their means`;
  return `A slice, with the other ${others}.`;
}

export function decisionFigure(plane: Plane, surface: Surface, epoch: number, showTest = true): Figure {
  const size = { width: 400, height: 400 };
  const marks = [...dataMarks(size, plane, PAPER, showTest), answerMark(size, surface, plane, PAPER)];
  if (plane.axes.length === 2) marks.unshift({ kind: "heatmap", size, heatmap: shading(surface, plane, PAPER) });
  const heading = `The network's answer at epoch ${formatCount(epoch)}`;
  return framed({ heading, note: sliceNote(plane), axes: plotAxes(plane), size, keys: keysOf(plane, showTest), marks });
}
