import { formatNumber, formatShare } from "../format.ts";
import type { Metrics } from "../types/index.ts";
import { type Figure, framed, lineKey } from "./frame.ts";
import { type Chart, chartAxes, chartMarks, lineStyle } from "./line-chart.ts";
import { PAPER, type Theme } from "./theme.ts";

export type Measure = "Loss" | "Accuracy";

/** The loss or the accuracy by epoch, on the training rows and any test rows. */
export function learningCurves(curve: Metrics[], kind: Measure, hasTest: boolean, logScale: boolean, theme: Theme) {
  const sides = hasTest ? (["train", "test"] as const) : (["train"] as const);
  const scale: Chart["scale"] = kind === "Accuracy" ? "share" : logScale ? "log" : "linear";
  const series = sides.map((side) => {
    const key = `${side}${kind}` as const;
    return { side, values: curve.map((point) => point[key]), colour: theme[side], dashed: side === "test" };
  });
  const format = kind === "Loss" ? formatNumber : formatShare;
  return { epochs: curve.map(({ epoch }) => epoch), series, scale, format };
}

export function curveFigure(curve: Metrics[], kind: Measure, logScale = false, height = 240): Figure {
  const hasTest = curve.some(({ testLoss }) => testLoss !== null);
  const { format, ...lines } = learningCurves(curve, kind, hasTest, logScale, PAPER);
  const chart = { ...lines, lastEpoch: Math.max(1, lines.epochs.at(-1) ?? 0) };
  const size = { width: 400, height };
  const [across, up] = chartAxes(size, chart);
  return framed({
    heading: `${kind} by epoch`,
    axes: [
      { ...across, name: "Epoch" },
      { ...up, name: up.isLog ? `${kind} (log scale)` : kind },
    ],
    size,
    keys: chart.series.map((line) => lineKey(`${line.side} ${format(line.values.at(-1))}`, lineStyle(line))),
    marks: chartMarks(size, chart, [across, up], PAPER),
  });
}
