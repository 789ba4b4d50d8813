// The lines of the gallery's plots. They are drawn in the curves' own units, and the view box does the scaling.
import { html, svg, type TemplateResult } from "lit";
import type { Axis, Curve, Jump } from "../../../bindings/src/types/index.ts";
import { REACH, STEP } from "./specimen.ts";

export type Quantity = keyof Curve["jumps"];

const point = (x: number, y: number) => `${x.toFixed(3)} ${(-y).toFixed(3)}`;

/** The pen is lifted at each jump, so that no line suggests values that the curve never takes. */
export function pathOf(xs: Float32Array, ys: Float32Array, jumps: Jump[] = []): string {
  const ahead = [...jumps];
  const moves = Array.from(xs, (x, at) => {
    const [jump] = ahead;
    if (jump && Math.abs(x - jump.x) < STEP / 100) return "";
    const lift = jump && x > jump.x && ahead.shift();
    const gap = lift ? `L${point(lift.x, lift.before)}M${point(lift.x, lift.after)}` : "";
    return `${gap}${at === 0 ? "M" : "L"}${point(x, ys[at] as number)}`;
  });
  return moves.join("");
}

/** A line of no length, whose round ends stay round however the plot is stretched. */
export const dot = (look: string, x: number, y: number) => svg`<path class="dot ${look}" d="M${point(x, y)}h0.0001" />`;

/** Hollow where the curve comes close, and filled where it is. */
function ends({ x, before, at, after }: Jump): unknown {
  return [...[before, after].map((y) => [dot("", x, y), dot("hole", x, y)]), dot("", x, at)];
}

export function trace(curve: Curve, quantity: Quantity): unknown {
  const jumps = curve.jumps[quantity];
  return svg`<path class="line" d=${pathOf(curve.x, curve[quantity], jumps)} />${jumps.map(ends)}`;
}

export function frame({ low, high }: Omit<Axis, "name">, content: unknown): TemplateResult {
  return html`<svg class="traces" viewBox="${-REACH} ${-high} ${2 * REACH} ${high - low}" preserveAspectRatio="none"
    aria-hidden="true"><path class="zero" d="M${-REACH} 0H${REACH}M0 ${-high}V${-low}" />${content}</svg>`;
}

/** The outputs that a plot shows: all of a bounded curve, and the part near zero of one that runs away. */
export function valueRange(curves: Curve[]): Omit<Axis, "name"> {
  const isSmall = curves.every(({ value }) => value.every((y) => Math.abs(y) <= 1.001));
  return isSmall ? { low: -1.25, high: 1.25 } : { low: -2.5, high: 4.25 };
}

/** It grows in whole steps, so that the axis does not creep while a slider moves. */
export function slopeRange(curves: Curve[]): Omit<Axis, "name"> {
  const slopes = curves.flatMap(({ slope }) => [...slope]);
  const reach = (size: number) => Math.ceil(size - 0.2) + 0.25;
  return { low: -reach(Math.max(0, -Math.min(...slopes))), high: reach(Math.max(1, ...slopes)) };
}
