// The lines of the gallery's plots. They are drawn in the curves' own units, and the view box does the scaling.
import { html, svg, type TemplateResult } from "lit";
import type { Axis, Curve, CurveRequest, Jump } from "../../../bindings/src/types/index.ts";
import type { Context } from "../../ui/context.ts";

/** The curves run from −REACH to REACH, with a point at each STEP. */
export const REACH = 4;
export const STEP = 0.025;
/** Far outside any plot. A formula's values may be too large for a browser to draw a line to. */
const FAR = 1000;
const STEEPEST_SHOWN = 10;

export function curveAcross({ store }: Context, request: CurveRequest): Curve {
  return store.runtime.engine.curve({ ...request, from: -REACH, to: REACH, points: (2 * REACH) / STEP + 1 });
}

export type Quantity = keyof Curve["jumps"];

const point = (x: number, y: number) => `${x.toFixed(3)} ${Math.max(-FAR, Math.min(FAR, -y)).toFixed(3)}`;

/** The pen is lifted at each jump and where there is no finite value, so that no line suggests values that the curve never takes. */
export function pathOf(xs: Float32Array, ys: Float32Array, jumps: Jump[] = []): string {
  const ahead = [...jumps];
  let isDown = false;
  const moves = Array.from(xs, (x, at) => {
    const [jump] = ahead;
    if (jump && Math.abs(x - jump.x) < STEP / 100) return "";
    const lift = jump && x > jump.x && ahead.shift();
    const gap = lift && isDown ? `L${point(lift.x, lift.before)}M${point(lift.x, lift.after)}` : "";
    const move = `${gap}${isDown ? "L" : "M"}${point(x, ys[at] as number)}`;
    isDown = Number.isFinite(ys[at]);
    return isDown ? move : "";
  });
  return moves.join("");
}

/** A line of no length, whose round ends stay round however the plot is stretched. */
const dot = (look: string, x: number, y: number) => svg`<path class="dot ${look}" d="M${point(x, y)}h0.0001" />`;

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

/** A small picture of an activation: its output in bold, and its derivative thin. */
export function thumbnail(curve: Curve): TemplateResult {
  const { x, value, slope, jumps } = curve;
  return frame(
    valueRange([curve]),
    svg`<path class="other" d=${pathOf(x, slope, jumps.slope)} /><path class="line" d=${pathOf(x, value, jumps.value)} />`,
  );
}

/** The outputs that a plot shows: all of a bounded curve, and the part near zero of one that runs away. */
export function valueRange(curves: Curve[]): Omit<Axis, "name"> {
  const isSmall = curves.every(({ value }) => value.every((y) => Number.isNaN(y) || Math.abs(y) <= 1.001));
  return isSmall ? { low: -1.25, high: 1.25 } : { low: -2.5, high: 4.25 };
}

/** It grows in whole steps, so that the axis does not creep while a slider moves. */
export function slopeRange(curves: Curve[]): Omit<Axis, "name"> {
  const slopes = curves.flatMap(({ slope }) => [...slope].filter(Number.isFinite));
  const reach = (size: number) => Math.ceil(Math.min(size, STEEPEST_SHOWN) - 0.2) + 0.25;
  return { low: -reach(Math.max(0, -Math.min(...slopes))), high: reach(Math.max(1, ...slopes)) };
}
