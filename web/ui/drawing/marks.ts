import { markPath, ROUND_MARK } from "../../../bindings/src/figures/marks.ts";
import type { Plane } from "../../../bindings/src/types/inspection.ts";
import { signedShare } from "./image.ts";
import type { Size } from "./paint.ts";
import { classColour, css, diverging, type Palette } from "./palette.ts";
import { project } from "./scales.ts";

export { markPath, ROUND_MARK };

export interface PointStyle {
  radius: number;
  /** Test points are hollow. */
  hollow?: boolean;
  outline?: boolean;
}

export function drawPoints(
  pen: CanvasRenderingContext2D,
  size: Size,
  plane: Plane,
  points: number[][],
  palette: Palette,
  { radius, hollow = false, outline = true }: PointStyle,
): void {
  const place = project(plane, size);
  const classifies = plane.classes.length > 0;
  const paths = Array.from({ length: Math.max(2, plane.classes.length) }, (_, at) => new Path2D(markPath(at, radius)));
  pen.lineJoin = "round";
  for (const [x = 0, y = 0, third] of points) {
    const target = third ?? y;
    const byValue =
      third === undefined ? classColour(palette, 1) : diverging(palette, signedShare(plane.target, target));
    const colour = css(classifies ? classColour(palette, target) : byValue);
    const path = paths[classifies ? target : ROUND_MARK] as Path2D;
    const [left, top] = [place.x(x), place.y(y)];
    pen.translate(left, top);
    // A point coloured by its value matches the shading wherever the network is right, so it needs a rim.
    const hasRim = outline && !classifies && third !== undefined;
    if (hasRim) {
      pen.strokeStyle = palette.muted;
      pen.lineWidth = hollow ? 2.3 : 1.4;
      pen.stroke(path);
    }
    pen.fillStyle = hollow ? palette.surface : colour;
    pen.strokeStyle = hollow ? colour : palette.surface;
    pen.lineWidth = hollow ? 1.3 : 1.4;
    // The halo of a filled mark goes behind it.
    if (outline && !hollow && !hasRim) pen.stroke(path);
    pen.fill(path);
    if (hollow) pen.stroke(path);
    pen.translate(-left, -top);
  }
}
