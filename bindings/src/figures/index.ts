import type { Trainer } from "../trainer.ts";
import type { Metrics, Plane } from "../types/index.ts";
import { curveFigure, endingAt } from "./curves.ts";
import { decisionFigure } from "./decision.ts";
import { joined } from "./frame.ts";
import { outcomesFigure } from "./outcomes.ts";
import { wallFigure } from "./pictures.ts";
import { toSvg } from "./svg.ts";

const MOST_REPLAYED = 150;
/** Parameters × rows × epochs. Replaying this much takes about a second. */
const MOST_REPLAY_WORK = 2e9;

/** A run's history is too sparse to show how it began, so this replays the first epochs, and then restores the run. */
function curveOf(trainer: Trainer, { parameters, train, test }: Plane): Metrics[] {
  const last = trainer.metrics();
  const history = trainer.history();
  const affordable = MOST_REPLAY_WORK / (parameters * (train.count + test.count));
  const replayed = Math.min(last.epoch, MOST_REPLAYED, Math.ceil(affordable));
  trainer.remember();
  const first = Array.from({ length: replayed }, (_, epoch) => {
    trainer.seek(epoch);
    return trainer.metrics();
  });
  trainer.seek(last.epoch);
  return endingAt([...first, ...history.filter(({ epoch }) => epoch >= replayed)], last);
}

/**
 * The run as the text of an SVG file: the decision plot beside the curves. Data with more than two inputs, of which
 * the plot shows only a slice, also gets its confusion matrix or predicted against actual.
 * Pictures get their most confident mistakes in place of the plot. `columns` is as for `plane`.
 */
export function resultFigure(trainer: Trainer, columns?: number[]): string {
  const plane = trainer.plane(columns);
  const curve = curveOf(trainer, plane);
  const [best, trend] = [trainer.best(), trainer.trend()];
  const curves =
    plane.classes.length > 0
      ? [curveFigure(curve, "Loss", false, 158, best, trend), curveFigure(curve, "Accuracy", false, 158, best, trend)]
      : [curveFigure(curve, "Loss", false, 400, best, trend)];
  const answer = plane.image
    ? wallFigure(plane, trainer.wall({ count: 32 }), trainer.epoch)
    : decisionFigure(plane, trainer.picture().surface, trainer.epoch);
  const rows = [joined([answer, joined(curves, "down")], "across")];
  if (plane.inputs.length > 2) rows.push(outcomesFigure(plane, trainer.outcomes()));
  return toSvg(joined(rows, "down"));
}
