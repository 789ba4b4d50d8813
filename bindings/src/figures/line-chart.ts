import { extent, range } from "d3-array";
import { formatShare } from "../format.ts";
import { dot, group, type Mark, type Point, path, rect, type Size, type Style, segment, text } from "./marks.ts";
import { type Axes, type PlotAxis, projectAxes } from "./scales.ts";
import { CIRCLE, symbolPath } from "./symbols.ts";
import type { Theme } from "./theme.ts";

type Values = (number | null)[];

export interface Series {
  values: Values;
  colour: string;
  dashed?: boolean;
  width?: number;
  /** A shaded range around the line. */
  band?: [low: Values, high: Values];
}

/** Lines over epochs. */
export interface Chart {
  epochs: number[];
  series: Series[];
  scale: "linear" | "log" | "share";
  lastEpoch: number;
  /** Spaces the epochs by their logarithm, from 1 on. */
  logEpochs?: boolean;
  /** For lines over something else than epochs. Then `epochs` holds the places along this axis. */
  across?: PlotAxis;
  /** Labels the ticks of a linear scale. */
  format?(value: number): string;
  flaggedEpochs?: number[];
  /** For a linear chart that is too low to have room for the usual ones. */
  ticks?: number[];
  /** One epoch that is picked out by a line, and by a dot if it has a value. */
  marked?: { epoch: number; value: number | null; colour: string; label: string };
  /** What guessing achieves, as a level line. */
  guessing?: number | null;
  /** The previous run, as a faint line. The axes do not make room for it. */
  previous?: { epochs: number[]; values: Values };
}

/** A logarithmic axis has no zero, and a loss below this is only rounding error. */
const LOG_FLOOR = 1e-12;
/** The fewest pixels between the ticks of a linear axis. */
const TICK_SPACE = { across: 44, up: 20 };

export function lineStyle({ colour, dashed, width = 1.6 }: Series): Style {
  return { stroke: colour, width, dash: dashed ? [4, 3] : undefined };
}

/** From 0, in steps of 1, 2 or 5 times a power of ten. */
function linearAxis(high: number, leastStep: number): PlotAxis {
  const steps = [1, 2, 5, 10].map((times) => times * 10 ** Math.floor(Math.log10(leastStep)));
  const step = steps.find((each) => each >= leastStep) as number;
  return { name: "", low: 0, high, ticks: range(Math.floor(high / step) + 1).map((index) => index * step) };
}

/** Between two powers of ten, given by their exponents, with up to five ticks. */
function logAxis(first: number, last: number): PlotAxis {
  const ticks = range(last, first - 1, -Math.ceil((last - first) / 4)).map((exponent) => 10 ** exponent);
  return { name: "", low: 10 ** first, high: 10 ** last, ticks, isLog: true };
}

/** The epochs and values that the chart's axes can show. */
function pointsOf({ epochs, scale, logEpochs }: Chart, values: Values, at = epochs): Point[] {
  const points: Point[] = [];
  values.forEach((value, index) => {
    if (value === null || (logEpochs && at[index] === 0)) return;
    points.push([at[index] as number, scale === "log" ? Math.max(value, LOG_FLOOR) : value]);
  });
  return points;
}

export function chartAxes({ width, height }: Size, chart: Chart): Axes {
  const { series, scale, lastEpoch } = chart;
  const overEpochs = chart.logEpochs
    ? { ...logAxis(0, Math.max(1, Math.floor(Math.log10(lastEpoch)))), high: lastEpoch }
    : linearAxis(lastEpoch, Math.max(1, (lastEpoch * TICK_SPACE.across) / width));
  const across = chart.across ?? overEpochs;
  if (scale === "share") return [across, { name: "", low: -0.02, high: 1.02, ticks: [0, 0.5, 1], format: formatShare }];
  const lines = series.flatMap(({ values, band = [] }) => [values, ...band]);
  const ends = lines.flatMap((line) => extent(pointsOf(chart, line), ([, value]) => value));
  const [min = 0.1, max = 1] = extent([...ends, chart.guessing || undefined], (end) => end);
  const high = 1.05 * (max || 1);
  if (scale === "linear")
    return [
      across,
      {
        ...linearAxis(high, (high * TICK_SPACE.up) / height),
        format: chart.format,
        ...(chart.ticks && { ticks: chart.ticks }),
      },
    ];
  const first = Math.floor(Math.log10(min));
  return [across, logAxis(first, Math.max(first + 1, Math.ceil(Math.log10(max))))];
}

export function chartMarks(size: Size, chart: Chart, axes: Axes, theme: Theme): Mark[] {
  const { series, flaggedEpochs = [], previous } = chart;
  const place = projectAxes(axes, size);
  const placed = (values: Values, epochs?: number[]) =>
    pointsOf(chart, values, epochs).map(([epoch, value]): Point => [place.x(epoch), place.y(value)]);
  const grid = (axes[1].ticks ?? []).map((tick) =>
    rect(0, Math.round(place.y(tick)), size.width, 1, { fill: theme.line }),
  );
  const flags = flaggedEpochs.flatMap((epoch) => {
    const [x, style] = [Math.round(place.x(epoch)), { fill: theme.muted }];
    return [rect(x, 0, 1, size.height, style), rect(x - 2, 0, 5, 4, style)];
  });
  const faint = path([placed(previous?.values ?? [], previous?.epochs)], {
    stroke: theme.muted,
    opacity: 0.35,
    width: 1.5,
  });
  const bands = series.flatMap(({ band, colour }) =>
    band ? path([[...placed(band[0]), ...placed(band[1]).reverse()]], { fill: colour, opacity: 0.14 }) : [],
  );
  const lines = series.map((line) => {
    const points = placed(line.values);
    if (points.length === 1) return dot(points[0] as Point, symbolPath(CIRCLE, 2), { fill: line.colour });
    return path([points], lineStyle(line));
  });
  const marked = [chart.marked ?? []].flat().flatMap(({ epoch, value, colour, label }) => {
    const x = place.x(epoch);
    const isLate = x > size.width - 30;
    // Low down, since the level of guessing is named near the top.
    const y = size.height - 8;
    return [
      segment([x, 0], [x, size.height], { stroke: colour, width: 1, dash: [2, 2] }),
      text([x + (isLate ? -4 : 4), y], label, { fill: colour, font: theme.font, anchor: isLate ? "end" : "start" }),
      ...placed([value], [epoch]).map((point) => dot(point, symbolPath(CIRCLE, 3.5), { fill: colour })),
    ];
  });
  const guessing = (chart.guessing ? [place.y(chart.guessing)] : []).flatMap((y) => [
    segment([0, y], [size.width, y], { stroke: theme.muted, width: 1, dash: [1, 3] }),
    text([size.width - 8, y + (y > 14 && (chart.scale !== "share" || y > size.height - 16) ? -8 : 9)], "guessing", {
      fill: theme.muted,
      font: theme.font,
      anchor: "end",
    }),
  ]);
  return [...grid, ...guessing, ...flags, group([0, 0], [faint], size), ...bands, ...lines, ...marked];
}
