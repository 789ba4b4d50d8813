// What Hidden space has for pictures: a name on each class's cloud, and the picture under the pointer.

import { leastIndex, median } from "d3-array";
import { html, nothing, type TemplateResult } from "lit";
import { answerName, answerText, inkHeatmap } from "../../../bindings/src/figures/pictures.ts";
import { classColour } from "../../../bindings/src/figures/theme.ts";
import type { HiddenSpace, Image } from "../../../bindings/src/types/index.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { pixels } from "../../ui/drawing/paint.ts";
import { styled } from "../../ui/styled.ts";
import { directionOf } from "./arrows.ts";
import { pointAtRow, rowPointedAt, send } from "./state.ts";

/** Each point as shares of the way across and up, and its target. */
type Points = number[][];

const placed = ([x = 0, y = 0]: number[]) => ({ left: `${100 * x}%`, bottom: `${100 * y}%` });

function names({ palette }: Context, { plane }: Shown, points: Points): unknown {
  return plane.classes.map((name, label) => {
    const own = points.filter(([, , target]) => target === label);
    const middle = [0, 1].map((axis) => median(own, (point) => point[axis]) ?? 0);
    const style = styled({ ...placed(middle), "--colour": classColour(palette, label) });
    return own.length > 0 ? html`<span class="cloud" ${style}>${name}</span>` : nothing;
  });
}

/** The nearest point that lies within 45° of a direction. */
function neighbour(points: Points, [x = 0, y = 0]: number[], [across, down]: [number, number]): number {
  const distances = points.map(([a = 0, b = 0]) => {
    const [ahead, aside] = [(a - x) * across - (b - y) * down, (a - x) * down + (b - y) * across];
    return ahead > Math.abs(aside) ? Math.hypot(ahead, aside) : Number.NaN;
  });
  return leastIndex(distances) ?? -1;
}

export function clouds(context: Context, shown: Shown, { rows }: HiddenSpace, points: Points): TemplateResult {
  const { store, state, palette } = context;
  const { plane, frame } = shown;
  const { side, row } = frame.questions.look?.[0] ?? {};
  const at = rowPointedAt(state) === undefined || side !== "train" ? undefined : points[rows.indexOf(row ?? -1)];
  const look = at && frame.look;
  const point = ({ offsetX, offsetY, currentTarget }: PointerEvent) => {
    const { clientWidth, clientHeight } = currentTarget as Element;
    const [x, y] = [offsetX / clientWidth, 1 - offsetY / clientHeight];
    pointAtRow(store, rows[leastIndex(points.map(([a = 0, b = 0]) => Math.hypot(a - x, b - y))) ?? 0]);
  };
  const choose = () => {
    const pointed = rowPointedAt(store.state);
    if (pointed !== undefined) send(store, "train", pointed);
  };
  const onKey = (event: KeyboardEvent) => {
    const direction = directionOf(event);
    if (event.key === "Enter") choose();
    if (!direction) return;
    event.preventDefault();
    const from = points[rows.indexOf(rowPointedAt(store.state) ?? -1)];
    pointAtRow(store, rows[from ? neighbour(points, from, direction) : 0] ?? rowPointedAt(store.state));
  };
  const tip = (place: number[], seen: NonNullable<typeof look>) => html`<i class="ring" ${styled(placed(place))}></i>
    <div class="pointed ${(place[0] ?? 0) > 0.5 ? "left" : ""}">
      <canvas ${pixels([seen, palette], () => inkHeatmap(seen.pixels, plane.image as Image, palette))}></canvas>
      <span>${answerName(plane, seen.target ?? 0)} → ${answerText(plane, seen)}</span>
    </div>`;
  return html`<div class="probe clouds" role="application" tabindex="0" aria-label="The pictures as points. The arrow keys move from one to the next, and Enter keeps it in the network."
    @pointermove=${point} @pointerdown=${point} @click=${choose} @keydown=${onKey}
    @pointerleave=${(event: PointerEvent) => event.pointerType === "touch" || pointAtRow(store)} @blur=${() => pointAtRow(store)}>
    ${names(context, shown, points)}<div role="status" aria-live=${state.playing ? "off" : "polite"}>${at && look ? tip(at, look) : nothing}</div>
  </div>`;
}
