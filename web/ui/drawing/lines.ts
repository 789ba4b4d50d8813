import { traceBoundary } from "../../../bindings/src/figures/boundary.ts";
import type { Axis, Surface } from "../../../bindings/src/types/inspection.ts";
import type { Size } from "./paint.ts";
import { projectAxes } from "./scales.ts";

/** Strokes the lines on which the network changes its mind. */
export function strokeBoundary(pen: CanvasRenderingContext2D, { width, height }: Size, surface: Surface): void {
  pen.beginPath();
  traceBoundary(surface, (move, x, y) => pen[move ? "moveTo" : "lineTo"](x * width, y * height));
  pen.lineJoin = pen.lineCap = "round";
  pen.stroke();
}

/** Strokes values that stand at the centres of equal cells across the canvas. */
export function strokeCurve(pen: CanvasRenderingContext2D, size: Size, values: ArrayLike<number>, up: Axis): void {
  const place = projectAxes([{ name: "", low: -0.5, high: values.length - 0.5 }, up], size);
  pen.beginPath();
  for (let at = 0; at < values.length; at++) pen.lineTo(place.x(at), place.y(values[at] as number));
  pen.lineJoin = pen.lineCap = "round";
  pen.stroke();
}
