import { type Mark, path, rect, type Size } from "../../../bindings/src/figures/marks.ts";
import { paddedAxis, projectAxes } from "../../../bindings/src/figures/scales.ts";
import { classColour, type Theme } from "../../../bindings/src/figures/theme.ts";
import type { UnitView } from "../../../bindings/src/types/index.ts";

/** The bars, behind a line at zero. */
export function histogramMarks(
  size: Size,
  { from, to, counts }: Pick<UnitView["inputs"], "from" | "to" | "counts">,
  theme: Theme,
): Mark[] {
  const [width, tallest] = [size.width / counts.length, Math.max(...counts)];
  const bars = Array.from(counts, (count, bin) => {
    const height = count && Math.max(1, (0.7 * size.height * count) / tallest);
    return rect(bin * width, size.height - height, width - 0.5, height, { fill: classColour(theme, 2), opacity: 0.5 });
  });
  return [rect((size.width * from) / (from - to) - 0.5, 0, 1, size.height, { fill: theme.line }), ...bars];
}

/** A unit's activation curve, over the histogram of the weighted sums that it really gets. */
export function curveOverSums(size: Size, inputs: UnitView["inputs"], theme: Theme): Mark[] {
  const { from, to, curve, sums, values } = inputs;
  const outputs = [0, ...(curve.length > 0 ? curve : values).filter(Number.isFinite)];
  const place = projectAxes([{ name: "weighted sum", low: from, high: to }, paddedAxis("output", outputs, 0.1)], size);
  const behind = [
    rect(0, place.y(0) - 0.5, size.width, 1, { fill: theme.line }),
    ...histogramMarks(size, inputs, theme),
  ];
  // The line breaks where a formula has no finite value.
  const lines: number[][][] = [];
  for (const [at, value] of curve.entries()) {
    if (!Number.isFinite(value)) continue;
    if (!Number.isFinite(curve[at - 1])) lines.push([]);
    lines.at(-1)?.push([(size.width * at) / (curve.length - 1), place.y(value)]);
  }
  if (curve.length > 0) return [...behind, path(lines, { stroke: theme.text, width: 1.8 })];
  // A softmax unit's output also depends on the other units, so it has a cloud of points and no curve.
  const point = (sum: number, at: number) =>
    rect(place.x(sum) - 1, place.y(values[at] as number) - 1, 2, 2, { fill: theme.text });
  return [...behind, ...Array.from(sums, point)];
}
