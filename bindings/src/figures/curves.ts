import { formatNumber, formatShare } from "../format.ts";
import type { BestEpoch, Metrics, Trend } from "../types/index.ts";
import { type Figure, framed, lineKey } from "./frame.ts";
import { type Chart, chartAxes, chartMarks, lineStyle } from "./line-chart.ts";
import { PAPER, type Theme } from "./theme.ts";

export type Measure = "Loss" | "Accuracy";

/** A curve up to now. A run that went back to its best weights has two points at its last epoch: before that, and after. */
export function endingAt(points: Metrics[], now: Metrics): Metrics[] {
  const wentBackFrom = (point: Metrics) => now.status === "stopped" && point.validationLoss !== now.validationLoss;
  return [
    ...points.filter((point) => point.epoch < now.epoch || (point.epoch === now.epoch && wentBackFrom(point))),
    now,
  ];
}

/** A point from the middle of an epoch is scored on a sample of the rows. */
export const isSampled = ({ epoch }: Metrics): boolean => !Number.isInteger(epoch);

/** The loss or the accuracy by epoch, on the training rows and any validation and test rows. */
export function learningCurves(curve: Metrics[], kind: Measure, hasTest: boolean, logScale: boolean, theme: Theme) {
  const has = { train: true, validation: curve.some(({ validationLoss }) => validationLoss !== null), test: hasTest };
  const sides = (["train", "validation", "test"] as const).filter((side) => has[side]);
  const scale: Chart["scale"] = kind === "Accuracy" ? "share" : logScale ? "log" : "linear";
  const series = sides.map((side) => {
    const key = `${side}${kind}` as const;
    return { side, values: curve.map((point) => point[key]), colour: theme[side], dashed: side === "test" };
  });
  const format = kind === "Loss" ? formatNumber : formatShare;
  return { epochs: curve.map(({ epoch }) => epoch), series, scale, format };
}

/** Early stopping's best epoch, with a dot at the lowest validation loss. */
export function bestMark(best: BestEpoch | null | undefined, kind: Measure, theme: Theme): Chart["marked"] {
  if (!best) return;
  return {
    epoch: best.epoch,
    value: kind === "Loss" ? best.validationLoss : null,
    colour: theme.validation,
    label: "best",
  };
}

/** The level of always giving the same answer on the training rows. */
export function guessingLevel(trend: Trend | undefined, kind: Measure): Chart["guessing"] {
  return kind === "Loss" ? trend?.guessing.loss : trend?.guessing.accuracy;
}

export function curveFigure(
  curve: Metrics[],
  kind: Measure,
  logScale = false,
  height = 240,
  best?: BestEpoch | null,
  trend?: Trend,
): Figure {
  const hasTest = curve.some(({ testLoss }) => testLoss !== null);
  const { format, ...lines } = learningCurves(curve, kind, hasTest, logScale, PAPER);
  const chart = {
    ...lines,
    marked: bestMark(best, kind, PAPER),
    guessing: guessingLevel(trend, kind),
    lastEpoch: Math.max(1, lines.epochs.at(-1) ?? 0),
  };
  const size = { width: 400, height };
  const [across, up] = chartAxes(size, chart);
  return framed({
    heading: `${kind} by epoch`,
    note: curve.some(isSampled) ? "Points within an epoch are scored on a fixed sample of the pictures." : undefined,
    axes: [
      { ...across, name: "Epoch" },
      { ...up, name: up.isLog ? `${kind} (log scale)` : kind },
    ],
    size,
    keys: chart.series.map((line) => lineKey(`${line.side} ${format(line.values.at(-1))}`, lineStyle(line))),
    marks: chartMarks(size, chart, [across, up], PAPER),
  });
}
