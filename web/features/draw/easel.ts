import { html, nothing, type TemplateResult } from "lit";
import { plotAxes } from "../../../bindings/src/figures/scales.ts";
import type { Plane } from "../../../bindings/src/types/index.ts";
import { fingerprint } from "../../state/fingerprint.ts";
import type { Store } from "../../state/store.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { listening, type Page, type Surroundings } from "../../ui/listening.ts";
import { styled } from "../../ui/styled.ts";
import { BRUSHES, type Sketch, type Spot, valueAt, whyNotDrawable } from "./sketch.ts";
import {
  beginStroke,
  changeDrawing,
  type Drawing,
  drawingOf,
  endStroke,
  hidesData,
  lacksPoints,
  moveCursor,
  sketchOf,
  stepsOf,
  stopDrawing,
  travel,
} from "./state.ts";

const ARROWS: Record<string, Spot> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const within = (share: number) => Math.max(0, Math.min(1, share));

function withPoints(shown: Shown, { plane, points }: Sketch): Shown {
  const side = (own: number[][]) => ({ count: own.length, points: own, rows: [] });
  return { ...shown, plane: { ...plane, train: side(points), test: side([]) } };
}

function withoutNetwork(shown: Shown): Shown {
  const { plane, frame } = shown;
  const middle = plane.classes.length > 0 ? 0 : (plane.target.low + plane.target.high) / 2;
  const values = new Float32Array(plane.axes.length === 2 ? [middle] : []);
  const surface = { side: 1, values, confidence: new Float32Array(1), margins: [] };
  return { ...shown, frame: { ...frame, picture: { ...frame.picture, surface, contributions: [] } } };
}

/** What is on the plot while drawing: the sketch, until the worker's frame has caught up with it. */
export function shownWhileDrawing({ store, state }: Context, drawing: Drawing, shown: Shown): Shown {
  const { past, present } = stepsOf(state, drawing);
  const before = past.at(-1);
  const isBehind = fingerprint(shown.experiment.data) !== fingerprint(present.data);
  if (!drawing.stroke && !hidesData(present) && !isBehind) return shown;
  const sketched = withPoints(shown, drawing.stroke?.sketch ?? sketchOf(store, drawing));
  // The network of the last stroke stays until the next one's arrives, so that the plot does not blink.
  const isUnrelated = (before && hidesData(before)) || !isSameKindOfPlot(shown.plane, sketched.plane);
  return hidesData(present) || (isBehind && isUnrelated) ? withoutNetwork(sketched) : sketched;
}

const isSameKindOfPlot = (a: Plane, b: Plane) =>
  a.axes.length === b.axes.length && a.classes.length === b.classes.length;

export const countIn = ({ train, test }: Plane) => train.count + test.count;

function onKey(store: Store, plane: Plane, event: KeyboardEvent): void {
  const drawing = drawingOf(store.state);
  const { key, shiftKey } = event;
  if (!drawing || event.target !== event.currentTarget || event.ctrlKey || event.metaKey || event.altKey) return;
  const arrow = ARROWS[key];
  if (arrow) {
    const step = shiftKey ? 0.01 : 0.05;
    const cursor = drawing.cursor.map((share, at) => within(share + step * (arrow[at] as number))) as Spot;
    const said = plotAxes(plane).map((axis, at) => `${axis.name} ${valueAt(axis, cursor[at] as number)}`);
    changeDrawing(store, { cursor, said: said.join(", ") });
  } else if (key === "Enter" || key === " ") {
    beginStroke(store, drawing.cursor);
    endStroke(store);
  } else if (/^\d$/.test(key) && plane.classes.length > 0 && Number(key) <= plane.classes.length) {
    changeDrawing(store, { label: Number(key), said: plane.classes[Number(key)] ?? "A new class" });
  } else {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}

/** Undo and redo follow the user to Play and the other controls. A field or a dialog keeps the keys for itself. */
function listenForUndo({ store }: Page, { root, isWholePage, signal }: Surroundings): void {
  const onUndoKey = (event: KeyboardEvent) => {
    const key = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : "";
    if (key !== "z" && key !== "y") return;
    if (root.activeElement?.matches(":read-write") || root.querySelector("dialog[open]")) return;
    travel(store, key === "y" || event.shiftKey ? "future" : "past");
    event.preventDefault();
    event.stopPropagation();
  };
  (isWholePage ? document : root).addEventListener("keydown", onUndoKey as EventListener, { signal, capture: true });
}

/** Escape finishes, wherever the focus is among the drawing's controls. */
export function onEscape(store: Store, event: KeyboardEvent): void {
  if (!drawingOf(store.state) || event.key !== "Escape") return;
  finishDrawing(store, event);
  event.preventDefault();
}

/** The focus goes back to the button that started it, since the one that ends it is about to go. */
export function finishDrawing(store: Store, { currentTarget }: Event): void {
  (currentTarget as Element).closest(".train-view")?.querySelector<HTMLElement>("button.draw")?.focus();
  stopDrawing(store);
}

/** What a plot with too few points says. */
function hint(context: Context, drawing: Drawing): unknown {
  const { store, state } = context;
  if (!lacksPoints(context) || drawing.stroke) return nothing;
  if (sketchOf(store, drawing).points.length > 0)
    return html`<p>Add more points: these are too few to split into training and test points.</p>`;
  return html`<p>${whyNotDrawable(state.experiment.data)} Click or drag to add points. Until then, the earlier data and its run are kept.</p>`;
}

function paper(context: Context, drawing: Drawing): TemplateResult {
  const { store } = context;
  const { brush, cursor } = drawing;
  const follow = (act: (store: Store, spot: Spot) => void) => (event: PointerEvent) => {
    event.stopPropagation();
    if (!event.isPrimary || event.button > 0) return;
    const area = event.currentTarget as HTMLElement;
    if (event.type === "pointerdown") area.setPointerCapture(event.pointerId);
    const { left, bottom, width, height } = area.getBoundingClientRect();
    act(store, [(event.clientX - left) / width, (bottom - event.clientY) / height]);
  };
  const ring = styled({
    left: `${100 * within(cursor[0])}%`,
    top: `${100 * (1 - within(cursor[1]))}%`,
    width: `${200 * BRUSHES[brush].radius}%`,
  });
  return html`<div class="paper" @pointerdown=${follow(beginStroke)} @pointermove=${follow(moveCursor)}
    @pointerup=${follow(endStroke)} @pointercancel=${() => endStroke(store)} @click=${(event: Event) => event.stopPropagation()}>
    ${hint(context, drawing)}<i class=${brush} ${ring}></i>
  </div>`;
}

/** The decision plot, to draw on. Keys go to a frame around it, because a picture cannot hold a control. */
export function easel(
  context: Context,
  drawing: Drawing,
  plane: Plane,
  plotUnder: (paper: unknown) => unknown,
): TemplateResult {
  const digits = plane.classes.length > 0 ? " Digits choose a class." : "";
  const keys = `Arrows move, finely with Shift. Enter draws.${digits}`;
  return html`<div class="easel" role="application" tabindex="0" aria-label="Drawing area" aria-description=${keys}
    ${listening(context, listenForUndo)} @keydown=${(event: KeyboardEvent) => onKey(context.store, plane, event)}>
    ${plotUnder(paper(context, drawing))}
    <p class="keys" aria-hidden="true">${keys}</p>
    <p class="said" aria-live="polite">${drawing.said}</p>
  </div>`;
}
