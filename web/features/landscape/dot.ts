// The network's place on the map, which a pointer or the arrow keys can move.
import { html, type TemplateResult } from "lit";
import type { Point } from "../../../bindings/src/figures/marks.ts";
import { type Axes, shareOf } from "../../../bindings/src/figures/scales.ts";
import { formatNumber } from "../../../bindings/src/format.ts";
import type { Context } from "../../ui/context.ts";
import { DIRECTIONS } from "../../ui/roving.ts";
import { styled } from "../../ui/styled.ts";
import { held, moveDot } from "./state.ts";

/** The share of an axis that one press of an arrow key moves the dot by. */
const KEY_STEP = 1 / 40;
const HELP = "Drag it, or press the arrow keys, to set these two parameters. Training goes on from there.";

export function networkDot({ store }: Context, axes: Axes, at: Point, isMovable: boolean): TemplateResult {
  const sharesOf = (point: Point) => axes.map((axis, index) => shareOf(axis, point[index] as number)) as Point;
  const [across, up] = sharesOf(at);
  const place = styled({ left: `${100 * across}%`, bottom: `${100 * up}%` });
  if (!isMovable) return html`<span class="dot" ${place}></span>`;

  /** Rounded to a thousandth of the axis or finer, which keeps the numbers short. */
  const pointAt = (shares: Point) =>
    axes.map(({ low, high }, index) => {
      const value = low + (high - low) * Math.min(1, Math.max(0, shares[index] as number));
      return Number(value.toFixed(Math.min(20, Math.max(0, Math.ceil(3 - Math.log10(high - low))))));
    }) as Point;
  const drag = ({ currentTarget, pointerId, clientX, clientY }: PointerEvent) => {
    const dot = currentTarget as HTMLElement;
    if (!dot.hasPointerCapture(pointerId)) return;
    const { left, bottom, width, height } = (dot.parentElement as HTMLElement).getBoundingClientRect();
    moveDot(store, pointAt([(clientX - left) / width, (bottom - clientY) / height]), true);
  };
  const drop = () => {
    const dot = held.of(store.state);
    if (dot?.isDragged) moveDot(store, dot.at);
  };
  const onKey = (event: KeyboardEvent) => {
    const direction = DIRECTIONS[event.key];
    if (!direction || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // Present turns a lesson's steps with the same keys.
    event.stopPropagation();
    const from = held.of(store.state)?.at ?? at;
    const [x, y] = sharesOf(from);
    const to = pointAt([x + KEY_STEP * direction[0], y - KEY_STEP * direction[1]]);
    moveDot(store, direction[0] ? [to[0], from[1]] : [from[0], to[1]], true);
  };
  return html`<button class="dot" title=${HELP} aria-label="The network, at ${formatNumber(at[0])}, ${formatNumber(at[1])}" ${place}
    @pointerdown=${({ currentTarget, pointerId }: PointerEvent) => (currentTarget as Element).setPointerCapture(pointerId)}
    @pointermove=${drag} @lostpointercapture=${drop} @keydown=${onKey} @keyup=${drop} @blur=${drop}></button>`;
}
