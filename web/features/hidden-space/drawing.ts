import type { Axis, Plane } from "../../../bindings/src/types/inspection.ts";
import type { HiddenSpace, SpaceStage } from "../../../bindings/src/types/internals.ts";
import { drawPoints } from "../../ui/drawing/marks.ts";
import type { Size } from "../../ui/drawing/paint.ts";
import type { Palette } from "../../ui/drawing/palette.ts";
import { shareOf } from "../../ui/drawing/scales.ts";

/** The mesh is finer than the lines drawn through it, so that they bend smoothly. */
const LINE_SPACING = 4;

function axisOf(name: string, values: Float32Array): Axis {
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const value of values) [low, high] = [Math.min(low, value), Math.max(high, value)];
  const spare = (high - low || 1) / 20;
  return { name, low: low - spare, high: high + spare };
}

export function spaceAxes({ axes, x, y }: SpaceStage): [Axis, Axis] {
  return [axisOf(axes[0], x), axisOf(axes[1], y)];
}

/** Draws a stage, or the way from one to the next when `at` has a fraction. */
export function drawSpace(
  pen: CanvasRenderingContext2D,
  size: Size,
  space: HiddenSpace,
  at: number,
  plane: Plane,
  palette: Palette,
): void {
  const { stages, targets, meshSide } = space;
  const [from, to] = [stages[Math.floor(at)], stages[Math.ceil(at)]] as [SpaceStage, SpaceStage];
  const [before, after] = [spaceAxes(from), spaceAxes(to)];
  const share = at % 1;
  const blend = (key: "x" | "y", axis: 0 | 1, index: number) =>
    (1 - share) * shareOf(before[axis], from[key][index] as number) +
    share * shareOf(after[axis], to[key][index] as number);
  const node = (index: number): [number, number] => [
    blend("x", 0, targets.length + index) * size.width,
    (1 - blend("y", 1, targets.length + index)) * size.height,
  ];

  const line = (start: number, stride: number) => {
    pen.moveTo(...node(start));
    for (let step = 1; step < meshSide; step++) pen.lineTo(...node(start + step * stride));
  };
  pen.beginPath();
  if (plane.axes.length === 1) line(0, 1);
  for (let offset = 0; offset < meshSide && plane.axes.length === 2; offset += LINE_SPACING) {
    line(offset * meshSide, 1);
    line(offset, meshSide);
  }
  Object.assign(pen, { strokeStyle: palette.muted, globalAlpha: 0.45, lineWidth: 1 });
  pen.stroke();

  pen.globalAlpha = 1;
  const unit = { name: "", low: 0, high: 1, column: 0 };
  const points = targets.map((target, index) => [blend("x", 0, index), blend("y", 1, index), target]);
  drawPoints(pen, size, { ...plane, axes: [unit, unit] }, points, palette, {
    radius: targets.length < 20 ? 6 : 2.6,
    outline: plane.classes.length === 0,
  });

  if (to.boundary === null) return;
  pen.globalAlpha = share || 1;
  pen.fillStyle = palette.text;
  pen.fillRect(shareOf(after[0], to.boundary) * size.width - 0.75, 0, 1.5, size.height);
}
