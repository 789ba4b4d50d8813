import type { Axis } from "../../../bindings/src/types/inspection.ts";
import type { UnitView } from "../../../bindings/src/types/internals.ts";
import type { Size } from "./paint.ts";
import { classColour, css, type Palette } from "./palette.ts";
import { projectAxes } from "./scales.ts";

/** The sums across, and the unit's output up. */
export function unitCurveAxes({ from, to, curve, values }: UnitView["inputs"]): [Axis, Axis] {
  const all = [0, ...(curve.length > 0 ? curve : values)];
  const [low, high] = [Math.min(...all), Math.max(...all)];
  const spare = (high - low || 1) / 10;
  return [
    { name: "weighted sum", low: from, high: to },
    { name: "output", low: low - spare, high: high + spare },
  ];
}

/** A unit's activation curve, over the histogram of the sums that it really gets. */
export function drawCurveOverSums(
  pen: CanvasRenderingContext2D,
  size: Size,
  inputs: UnitView["inputs"],
  palette: Palette,
): void {
  const { from, to, counts, curve, sums, values } = inputs;
  const place = projectAxes(unitCurveAxes(inputs), size);
  pen.fillStyle = palette.line;
  pen.fillRect(place.x(0) - 0.5, 0, 1, size.height);
  pen.fillRect(0, place.y(0) - 0.5, size.width, 1);

  const [width, tallest] = [size.width / counts.length, Math.max(...counts)];
  pen.fillStyle = css(classColour(palette, 2), 0.5);
  for (const [bin, count] of counts.entries()) {
    if (count > 0)
      pen.fillRect(bin * width, size.height, width - 0.5, -Math.max(1, (0.7 * size.height * count) / tallest));
  }

  pen.strokeStyle = pen.fillStyle = palette.text;
  pen.lineWidth = 1.8;
  pen.beginPath();
  for (const [at, value] of curve.entries())
    pen.lineTo(place.x(from + ((to - from) * at) / (curve.length - 1)), place.y(value));
  pen.stroke();
  // A softmax unit's output also depends on its rivals, so it has a cloud of points and no curve.
  if (curve.length > 0) return;
  for (const [at, sum] of sums.entries()) pen.fillRect(place.x(sum) - 1, place.y(values[at] as number) - 1, 2, 2);
}
