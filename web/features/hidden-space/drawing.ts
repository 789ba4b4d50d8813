import { range } from "d3-array";
import { pointMarks } from "../../../bindings/src/figures/decision.ts";
import { type Mark, path, type Size } from "../../../bindings/src/figures/marks.ts";
import { paddedAxis, shareOf } from "../../../bindings/src/figures/scales.ts";
import type { Theme } from "../../../bindings/src/figures/theme.ts";
import type { Axis, HiddenSpace, Plane, SpaceStage } from "../../../bindings/src/types/index.ts";

/** The mesh is finer than the lines drawn through it, so that they bend smoothly. */
const LINE_SPACING = 4;
/** Fewer points than this are drawn large. */
const FEW_POINTS = 20;

export function spaceAxes({ axes, x, y }: SpaceStage): [Axis, Axis] {
  return [paddedAxis(axes[0], x, 0.05), paddedAxis(axes[1], y, 0.05)];
}

/** Where a point or node lies, as a share of an axis, on the way from one stage to the next. */
function blendAt({ stages }: HiddenSpace, at: number) {
  const [from, to] = [stages[Math.floor(at)], stages[Math.ceil(at)]] as [SpaceStage, SpaceStage];
  const [before, after] = [spaceAxes(from), spaceAxes(to)];
  const share = at % 1;
  return (key: "x" | "y", axis: 0 | 1, index: number) =>
    (1 - share) * shareOf(before[axis], from[key][index] as number) +
    share * shareOf(after[axis], to[key][index] as number);
}

/** Each point as shares of the way across and up, and then its target. */
export function spacePoints(space: HiddenSpace, at: number): number[][] {
  const blend = blendAt(space, at);
  return space.targets.map((target, index) => [blend("x", 0, index), blend("y", 1, index), target]);
}

/** A stage, or the way from one to the next when `at` has a fraction. */
export function spaceMarks(size: Size, space: HiddenSpace, at: number, plane: Plane, theme: Theme): Mark[] {
  const { stages, targets, meshSide } = space;
  const [blend, to] = [blendAt(space, at), stages[Math.ceil(at)] as SpaceStage];
  const node = (index: number) => [
    blend("x", 0, targets.length + index) * size.width,
    (1 - blend("y", 1, targets.length + index)) * size.height,
  ];

  const line = (start: number, stride: number) => range(meshSide).map((step) => node(start + step * stride));
  const rowAndColumn = (offset: number) => [line(offset * meshSide, 1), line(offset, meshSide)];
  const mesh = plane.axes.length === 1 ? [line(0, 1)] : range(0, meshSide, LINE_SPACING).flatMap(rowAndColumn);

  const unit = { name: "", low: 0, high: 1, column: 0 };
  const style = { radius: targets.length < FEW_POINTS ? 6 : 2.6, outline: plane.classes.length === 0 };
  const dots = pointMarks(size, { ...plane, axes: [unit, unit] }, spacePoints(space, at), theme, style);

  const marks = [path(mesh, { stroke: theme.muted, opacity: 0.45 }), ...dots];
  if (!to.separation) return marks;
  const [across, up] = spaceAxes(to);
  const place = (x: number, y: number) => [shareOf(across, x) * size.width, (1 - shareOf(up, y)) * size.height];
  const lines = to.separation.lines.map(([x0, y0, x1, y1]) => [place(x0, y0), place(x1, y1)]);
  const dash = to.separation.isExact ? undefined : [7, 4];
  return [...marks, path(lines, { stroke: theme.text, width: lines.length > 3 ? 1 : 2, dash, opacity: at % 1 || 1 })];
}
