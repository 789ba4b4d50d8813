import { sum } from "d3-array";
import { formatCount, formatNumber, formatPart, formatShare } from "../format.ts";
import type { Axis, Outcomes, Plane } from "../types/index.ts";
import { type Figure, framed, lineKey, titled, widest } from "./frame.ts";
import { dot, group, type Mark, rect, type Size, type Style, segment, text } from "./marks.ts";
import { toldApart } from "./names.ts";
import { paddedAxis, projectAxes } from "./scales.ts";
import { CIRCLE, symbolPath, symbolRadius } from "./symbols.ts";
import { classColour, PAPER, type Theme } from "./theme.ts";

export type Regression = NonNullable<Outcomes["regression"]>;

/** "30 test rows" */
export function rowsCounted({ side, count, counted }: Pick<Outcomes, "side" | "count" | "counted">): string {
  return `${formatPart(counted, count)} ${side === "test" ? "test" : "training"} row${count === 1 ? "" : "s"}`;
}

/** A class with no rows has no recall. */
export const recallText = (recall?: number | null): string => (recall == null ? "–" : formatShare(recall));

export function errorsText({ rootMeanSquare, rSquared }: Regression): string {
  // Rounded down, so that only an exact fit reads as 1.
  const explained = rSquared === null ? "" : `, R² ${formatNumber(Math.floor(rSquared * 1000) / 1000)}`;
  return `RMSE ${formatNumber(rootMeanSquare)}${explained}`;
}

/** Both axes have one range, so that right answers lie on the diagonal. */
export function pairAxes({ target }: Plane, { pairs }: Regression): [Axis, Axis] {
  const values = [target.low, target.high, ...pairs.map(([, predicted = 0]) => predicted)];
  return [paddedAxis(`Actual ${target.name}`, values, 0.05), paddedAxis(`Predicted ${target.name}`, values, 0.05)];
}

const diagonalStyle = (theme: Theme): Style => ({ stroke: theme.text, dash: [5, 3] });

export function pairMarks(size: Size, plane: Plane, regression: Regression, theme: Theme): Mark[] {
  const place = projectAxes(pairAxes(plane, regression), size);
  const symbol = symbolPath(CIRCLE, symbolRadius(size.width, regression.pairs.length, 1));
  const style = { fill: classColour(theme, 1), opacity: 0.7 };
  const dots = regression.pairs.map(([x = 0, y = 0]) => dot([place.x(x), place.y(y)], symbol, style));
  return [...dots, segment([0, size.height], [size.width, 0], diagonalStyle(theme))];
}

function pairsFigure(plane: Plane, regression: Regression, note: string): Figure {
  const size = { width: 400, height: 400 };
  return framed({
    heading: "Predicted against actual",
    note: `${note}: ${errorsText(regression)}.`,
    axes: pairAxes(plane, regression),
    size,
    keys: [lineKey("Exactly right", diagonalStyle(PAPER))],
    marks: pairMarks(size, plane, regression, PAPER),
  });
}

/** A cell of a confusion matrix is blue if right and orange if wrong, and deeper for a larger share of its row. */
export function cellStyle(row: number[], actual: number, predicted: number, theme: Theme): Style {
  const count = row[predicted] ?? 0;
  return { fill: classColour(theme, actual === predicted ? 1 : 0), opacity: count && 0.12 + (0.33 * count) / sum(row) };
}

function confusionFigure({ classes }: Plane, { confusion, recall }: Outcomes, note: string): Figure {
  const names = toldApart(classes, 24);
  const cell = Math.max(44, Math.min(96, 400 / names.length));
  const [left, side] = [44 + widest(names), cell * names.length];
  const isSlanted = widest(names) > cell - 6;
  const bottom = side + (isSlanted ? 20 + Math.SQRT1_2 * widest(names) : 24);
  const cells = (confusion ?? []).flatMap((row, actual) =>
    row.map((count, predicted) => {
      const shade = rect(0, 0, cell, cell, cellStyle(row, actual, predicted, PAPER));
      const border = rect(0, 0, cell, cell, { stroke: PAPER.line });
      return group([predicted * cell, actual * cell], [shade, border, text([cell / 2, cell / 2], formatCount(count))]);
    }),
  );
  const labels = names.flatMap((name, index) => [
    text([-8, (index + 0.5) * cell], name, { anchor: "end" }),
    text([(index + 0.5) * cell, side + 12], name, isSlanted ? { anchor: "end", angle: -45 } : {}),
    text([side + 60, (index + 0.5) * cell], recallText(recall[index]), { anchor: "end" }),
  ]);
  const axes = [
    text([side + 60, side + 12], "Recall", { anchor: "end" }),
    text([side / 2, bottom + 10], "Predicted"),
    text([16 - left, side / 2], "Actual", { angle: -90 }),
  ];
  const size = { width: side + 76, height: bottom + 28 };
  return titled("Confusion matrix", `${note}.`, left, size, [...cells, ...labels, ...axes]);
}

/** A confusion matrix, or predicted against actual values. */
export function outcomesFigure(plane: Plane, outcomes: Outcomes): Figure {
  const note = `${rowsCounted(outcomes)} at epoch ${formatCount(outcomes.epoch)}`;
  return outcomes.regression ? pairsFigure(plane, outcomes.regression, note) : confusionFigure(plane, outcomes, note);
}
