import { contours } from "d3-contour";
import type { Plane, Surface } from "../types/index.ts";
import { signedShare } from "./scales.ts";
import type { Theme } from "./theme.ts";

/** A square grid, top row first. A cell's colour is |level| · scale of the way from the background to a full colour. */
export interface Heatmap {
  side: number;
  /** A picture has this many rows, which may differ from `side`. Its cells are drawn as squares, and are not blended. */
  rows?: number;
  levels: Float32Array;
  scale: number;
  background: string;
  colours: string[];
  /** Which colour each cell takes. Without this, negative levels take the first and positive levels the second. */
  classes?: Float32Array;
}

function signedHeatmap(levels: Float32Array, side: number, theme: Theme, scale: number): Heatmap {
  return { side, levels, scale, background: theme.neutral, colours: theme.classes.slice(0, 2) };
}

/** The largest magnitude among a unit's outputs, but at least 1, so that small outputs look small. */
export function outputRange(values: Float32Array): number {
  let largest = 1;
  for (let at = 0; at < values.length; at++) largest = Math.max(largest, Math.abs(values[at] as number));
  return largest;
}

export function unitHeatmap(values: Float32Array, side: number, theme: Theme): Heatmap {
  return signedHeatmap(values, side, theme, 1 / outputRange(values));
}

/** The network's answer. A `strength` below 1 pales it, so that points stand out on it. */
export function surfaceHeatmap(surface: Surface, plane: Plane, theme: Theme, strength: number): Heatmap {
  const { side, values, confidence } = surface;
  if (plane.classes.length === 0) {
    const levels = values.map((value) => signedShare(plane.target, value));
    return signedHeatmap(levels, side, theme, Math.sqrt(strength));
  }
  const colours = theme.classes.slice(0, plane.classes.length);
  return { side, levels: confidence, scale: strength, background: theme.neutral, colours, classes: values };
}

/** The closed outlines of where a square grid is above a level, in cells. */
export function ringsAbove(grid: Float32Array, side: number, level: number): number[][][] {
  return contours()
    .size([side, side])
    .contour(grid as unknown as number[], level)
    .coordinates.flat();
}
