import { endingAt } from "../../bindings/src/figures/curves.ts";
import type { FullExperiment, Metrics } from "../../bindings/src/types/index.ts";
import { isSameExperiment } from "./worker/flat-table.ts";
import type { Frame } from "./worker/session.ts";

export const MOST_CURVE_POINTS = 600;

/** Keeps the first and last point, and the best and worst of each of a number of equal spans, so spikes survive. */
function thin(points: Metrics[]): Metrics[] {
  const span = (lastEpochOf(points) + 1) / (MOST_CURVE_POINTS / 4);
  const loss = (point: Metrics) => point.trainLoss ?? 0;
  const extremes = new Map<number, [Metrics, Metrics]>();
  for (const point of points) {
    const slot = Math.floor(point.epoch / span);
    const [best, worst] = extremes.get(slot) ?? [point, point];
    extremes.set(slot, [loss(point) < loss(best) ? point : best, loss(point) > loss(worst) ? point : worst]);
  }
  const kept = new Set([points[0], ...[...extremes.values()].flat(), points.at(-1)]);
  return points.filter((point) => kept.has(point));
}

export const lastEpochOf = (curve: Metrics[]): number => curve.at(-1)?.epoch ?? 0;

/** The curve with a frame's points added. A frame from its past adds none. It never holds more than MOST_CURVE_POINTS. */
export function extendCurve(curve: Metrics[], { history, metrics }: Frame): Metrics[] {
  const last = lastEpochOf(curve);
  if (metrics.epoch < last) return curve;
  const news = history.filter((point) => point.epoch > last);
  const points = endingAt([...curve, ...news], metrics);
  return points.length > MOST_CURVE_POINTS ? thin(points) : points;
}

/** Whether two runs' curves measure the same thing: the same loss of the same output, on the same problem. */
export function isComparable(first: FullExperiment, second: FullExperiment): boolean {
  const problemOf = ({ data, loss, classWeights, output: { activation } }: FullExperiment) => ({
    data:
      "inputs" in data
        ? { ...data, testFraction: 0, validationFraction: 0, labelNoise: 0 }
        : { kind: data.kind, formula: data.formula, standardize: data.standardize },
    loss,
    classWeights,
    output: { activation },
  });
  return isSameExperiment(problemOf(first), problemOf(second));
}
