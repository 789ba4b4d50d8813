import { html, nothing, svg, type TemplateResult } from "lit";
import { answerName, answerText, evidenceHeatmap, inkHeatmap } from "../../../bindings/src/figures/pictures.ts";
import type { Image, Look } from "../../../bindings/src/types/index.ts";
import { Slice } from "../../state/slice.ts";
import type { Store } from "../../state/store.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { iconButton } from "../../ui/controls.ts";
import { pixels } from "../../ui/drawing/paint.ts";
import { directionOf } from "./arrows.ts";
import { setStrokes, strokesOf } from "./state.ts";

/** The pad is 100 across. A point nearer than this to the last adds nothing that 28 pixels could show. */
const LEAST_MOVE = 1;
const KEY_STEP = 8;
/** Far more than any digit takes. It keeps the answer quick after a long scribble. */
const MOST_POINTS = 3000;
const KEYS = "Arrow keys move the pen, Space lowers and lifts it, Backspace undoes a stroke, and Delete clears.";
/** As on a number pad. */
const DIAGONALS: Record<string, number[]> = { Home: [-1, -1], PageUp: [1, -1], End: [-1, 1], PageDown: [1, 1] };

const pen = new Slice({ x: 50, y: 18, isDown: false });

function lower(store: Store, x: number, y: number): void {
  pen.set(store, { x, y, isDown: true });
  if (strokesOf(store.state).flat().length < 2 * MOST_POINTS) setStrokes(store, [...strokesOf(store.state), [x, y]]);
}

const lift = (store: Store) => pen.of(store.state).isDown && pen.update(store, { isDown: false });

function moveTo(store: Store, across: number, down: number): void {
  const [x, y] = [across, down].map((place) => Math.max(0, Math.min(100, place))) as [number, number];
  const [before, strokes] = [pen.of(store.state), strokesOf(store.state)];
  if (Math.hypot(x - before.x, y - before.y) < LEAST_MOVE) return;
  pen.update(store, { x, y });
  const last = strokes.at(-1);
  if (before.isDown && last && strokes.flat().length < 2 * MOST_POINTS)
    setStrokes(store, strokes.with(-1, [...last, x, y]));
}

function keep(store: Store, count: number): void {
  lift(store);
  setStrokes(store, strokesOf(store.state).slice(0, count));
}

function onKey(store: Store, event: KeyboardEvent): void {
  const { x, y, isDown } = pen.of(store.state);
  const [across, down = 0] = directionOf(event) ?? DIAGONALS[event.key] ?? [];
  if (across !== undefined) moveTo(store, x + KEY_STEP * across, y + KEY_STEP * down);
  else if (event.key === " " || event.key === "Enter") isDown ? lift(store) : lower(store, x, y);
  else if (event.key === "Backspace" || event.key === "Delete") keep(store, event.key === "Delete" ? 0 : -1);
  else return;
  event.preventDefault();
}

function placeOf({ currentTarget, clientX, clientY }: PointerEvent): [number, number] {
  const { left, top, width, height } = (currentTarget as Element).getBoundingClientRect();
  return [Math.round((1000 * (clientX - left)) / width) / 10, Math.round((1000 * (clientY - top)) / height) / 10];
}

function paper({ store, state }: Context): TemplateResult {
  const [strokes, { x, y, isDown }] = [strokesOf(state), pen.of(state)];
  const begin = (event: PointerEvent) => {
    if (!event.isPrimary || event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    lower(store, ...placeOf(event));
  };
  const draw = (event: PointerEvent) =>
    (event.currentTarget as Element).hasPointerCapture(event.pointerId) && moveTo(store, ...placeOf(event));
  return html`<div class="paper" role="application" tabindex="0" aria-label="Drawing pad. ${KEYS}"
    @pointerdown=${begin} @pointermove=${draw} @lostpointercapture=${() => lift(store)} @blur=${() => lift(store)}
    @keydown=${(event: KeyboardEvent) => onKey(store, event)}>
    <svg viewBox="0 0 100 100" aria-hidden="true">
      ${strokes.map((points) => svg`<path d="M${points.join(" ")}h0" />`)}
      <circle class=${isDown ? "down" : ""} cx=${x} cy=${y} r="4" />
    </svg>
    ${strokes.length === 0 ? html`<span class="note">Draw here</span>` : nothing}
  </div>`;
}

function reading({ palette }: Context, { plane }: Shown, look: Look | undefined): TemplateResult {
  const image = plane.image as Image;
  const answer = look && answerName(plane, look.answer);
  return html`<figure>
      <div>${look ? html`<canvas ${pixels([look, palette], () => inkHeatmap(look.pixels, image, palette))}></canvas>` : nothing}</div>
      <figcaption title="Your drawing is scaled to fill the middle of the picture, and centred by its weight of ink.">What it gets</figcaption>
    </figure>
    <figure title="Erasing a blue pixel would weaken the answer, and erasing an orange one would strengthen it.">
      <div>${look ? html`<canvas ${pixels([look, palette], () => evidenceHeatmap(look, image, palette))}></canvas>` : nothing}</div>
      <figcaption><i class="swatch positive"></i>for <i class="swatch negative"></i>against ${answer}</figcaption>
    </figure>`;
}

export function pad(context: Context, shown: Shown): TemplateResult {
  const { store, state } = context;
  const { look: seen, questions } = shown.frame;
  const isBlank = strokesOf(state).length === 0;
  const look = questions.look?.[0].strokes?.length && !isBlank ? seen : undefined;
  const isUntrained = shown.frame.trend.state === "ready" && !shown.experiment.weights && !shown.experiment.changes;
  const says = look && html`It says <b>${answerText(shown.plane, look)}</b>${isUntrained ? ", untrained" : ""}`;
  const words =
    says ??
    (questions.explainStep ? "Close Backpropagation to hear its answer." : "Use a mouse, a finger or the keys.");
  return html`<div class="pad"><div>${paper(context)}<div class="reading">${reading(context, shown, look)}</div></div></div>
    <div class="verdict">
      <p class="says" role="status" aria-live=${state.playing || pen.of(state).isDown ? "off" : "polite"}>${words}</p>
      <p class="note keys">${KEYS}</p>
      ${iconButton("undo", "Undo a stroke", () => keep(store, -1), isBlank)}
      <button class="chip" aria-disabled=${isBlank} title="Clears the drawing." @click=${() => keep(store, 0)}>Clear</button>
    </div>`;
}
