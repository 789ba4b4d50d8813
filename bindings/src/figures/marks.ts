// A drawing is a list of marks, in pixels from its top left corner. svg.ts and the page's canvas.ts render it.

import type { Heatmap } from "./heatmap.ts";
import { PAPER, type Theme } from "./theme.ts";

export type Point = [x: number, y: number];
export type Size = Record<"width" | "height", number>;

/** A shape is filled and then stroked, each only if it has a colour for that. */
export interface Style {
  fill?: string;
  stroke?: string;
  width?: number;
  /** Only a path can be dashed. */
  dash?: number[];
  opacity?: number;
}

/** `angle` is in degrees, clockwise. */
type TextStyle = Style & { font: Theme["font"]; anchor: "start" | "middle" | "end"; angle: number };

/** Each step is x and y, or the six numbers of a cubic Bézier curve: two control points, and then its end. */
export type Line = number[][];

export type Mark =
  | { kind: "path"; lines: Line[]; style: Style }
  | { kind: "rect"; at: Point; size: Size; style: Style }
  /** `symbol` is an SVG path around the origin. */
  | { kind: "dot"; at: Point; symbol: string; style: Style }
  | { kind: "heatmap"; size: Size; heatmap: Heatmap }
  | { kind: "text"; at: Point; words: string; style: TextStyle }
  /** Moves its marks, and may clip them to a size. */
  | { kind: "group"; at: Point; marks: Mark[]; clip?: Size };

/** From the middle of a line of text, where its mark is placed, down to its baseline. */
export const BASELINE = 4;

export const path = (lines: Line[], style: Style): Mark => ({ kind: "path", lines, style });
export const segment = (from: Point, to: Point, style: Style): Mark => path([[from, to]], style);
export const dot = (at: Point, symbol: string, style: Style): Mark => ({ kind: "dot", at, symbol, style });
export const group = (at: Point, marks: Mark[], clip?: Size): Mark => ({ kind: "group", at, marks, clip });

export function rect(x: number, y: number, width: number, height: number, style: Style): Mark {
  return { kind: "rect", at: [x, y], size: { width, height }, style };
}

export function text(at: Point, words: string, style?: Partial<TextStyle>): Mark {
  return {
    kind: "text",
    at,
    words,
    style: { fill: PAPER.text, font: PAPER.font, anchor: "middle", angle: 0, ...style },
  };
}
