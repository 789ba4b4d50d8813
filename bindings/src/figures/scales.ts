import { extent } from "d3-array";
import type { Axis, Plane } from "../types/index.ts";
import type { Size } from "./marks.ts";

/** A canvas drops a path with a coordinate far out of range, so none lies more than this many plots away. */
const FARTHEST = 100;

export interface PlotAxis extends Axis {
  isLog?: boolean;
  ticks?: number[];
  format?(value: number): string;
}

export type Axes = [across: PlotAxis, up: PlotAxis];

export function shareOf({ low, high, isLog }: PlotAxis, value: number): number {
  return isLog ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
}

/** Where a value lies on an axis, from −1 at its low end to 1 at its high end. */
export function signedShare(axis: Axis, value: number): number {
  return Math.max(-1, Math.min(1, 2 * shareOf(axis, value) - 1));
}

/** An axis that spans the values, and a share of their range more at each end. */
export function paddedAxis(name: string, values: Iterable<number>, padding: number): Axis {
  const [low = 0, high = 0] = extent(values);
  const spare = (high - low || 1) * padding;
  return { name, low: low - spare, high: high + spare };
}

/** With one input, the vertical axis is the target, with room for the curve to overshoot. */
export function plotAxes({ axes, target }: Plane): Axes {
  const spare = (target.high - target.low) / 4;
  return [axes[0] as Axis, axes[1] ?? { name: target.name, low: target.low - spare, high: target.high + spare }];
}

export function projectAxes([across, up]: Axes, { width, height }: Size): Record<"x" | "y", (value: number) => number> {
  const near = (share: number) => Math.max(-FARTHEST, Math.min(FARTHEST, share));
  return { x: (value) => near(shareOf(across, value)) * width, y: (value) => near(1 - shareOf(up, value)) * height };
}
