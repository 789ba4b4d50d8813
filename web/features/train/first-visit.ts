// What a first visit is told: one sentence that says what to do, and notes that point at the pictures until dismissed.

import { html, nothing, svg } from "lit";
import { boundaryOf } from "../../../bindings/src/figures/decision.ts";
import { type Layout, tilePoint } from "../../../bindings/src/figures/diagram-layout.ts";
import type { Point } from "../../../bindings/src/figures/marks.ts";
import { pointOnWire, type Wire } from "../../../bindings/src/figures/wires.ts";
import { recall, remember } from "../../state/remembered.ts";
import { Slice } from "../../state/slice.ts";
import { isTable } from "../../state/worker/flat-table.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { slot } from "../../ui/features.ts";
import { isFree, isShown } from "../../ui/part.ts";
import { lecture } from "../present/state.ts";
import { playLabel } from "./toolbar.ts";

const dismissed = new Slice<boolean | undefined>(undefined);
let wasDismissed: boolean | undefined;

/** A teacher's own words, a host page's or a lecturer's take the place of ours. */
function isGuided(context: Context): boolean {
  const { address, state } = context;
  if (lecture.of(state)) return false;
  return !!address && !state.heading && !state.instructions && !state.challenge && isFree(context, "play");
}

/** The notes speak of tiles over a plane, and give their room up to any tool. */
export function showsNotes(context: Context): boolean {
  const { state } = context;
  if (!isGuided(context) || state.open?.length || state.shown?.plane.axes.length !== 2) return false;
  wasDismissed ??= recall("notes") === "dismissed";
  return !(dismissed.of(state) ?? wasDismissed) && state.experiment.layers.length > 0 && isShown(context, "diagram");
}

function aim({ plane: { classes, axes, image }, experiment: { data } }: Shown): string {
  if (image) return data.kind === "digits" ? "read handwritten digits" : "recognize these pictures";
  if (isTable(data) && data.targetName) return `predict “${data.targetName}”`;
  if (classes.length > 0) return classes.length === 2 ? "tell orange from blue" : "tell the colours apart";
  return axes.length === 1 ? "fit a curve to the points" : "match the colours of the points";
}

export function taskLine(context: Context): unknown {
  const { state } = context;
  if (!isGuided(context)) return nothing;
  const { shown, playing } = state;
  const sentence = (start: string) => shown && `${start} the network learn to ${aim(shown)}.`;
  const invitation = sentence(playing ? "Watch" : `Press ${playLabel(state)}, and watch`);
  const words = shown?.frame.metrics.status === "diverged" ? "This run has diverged." : invitation;
  return html`<div class="task-line"><p data-longest=${sentence("Press Replay, and watch")}><span>${words}</span></p>${slot(context, "task")}</div>`;
}

const leader = (from: [string, string], to: [string, string]) =>
  svg`<line x1=${from[0]} y1=${from[1]} x2=${to[0]} y2=${to[1]} /><circle cx=${to[0]} cy=${to[1]} r="3" />`;

/** Lines from the notes under the diagram up to its lowest tile and to a wire. */
export function diagramLeaders(layout: Layout, wires: Wire[]): unknown {
  const lowest = (layout.columns[1]?.centres.length ?? 1) - 1;
  const wire = wires.at(-1);
  const from = (share: string, [x, y]: Point) => leader([share, `${layout.size.height + 8}`], [`${x}`, `${y}`]);
  return html`<svg class="leaders" aria-hidden="true">
    ${from("16%", tilePoint(layout, 1, lowest, [-1, 1]))}${wire ? from("66%", pointOnWire(wire, 0.5)) : nothing}
  </svg>`;
}

export function diagramNotes(context: Context): unknown {
  if (!showsNotes(context)) return nothing;
  const dismiss = () => {
    remember("notes", "dismissed");
    dismissed.set(context.store, true);
  };
  return html`<div class="notes">
    <p>A <b>tile</b> is one unit's output. Point at it to see it large.</p>
    <p>A <b>wire</b> is a weight: the thicker, the stronger.</p>
    <button class="chip" title="Puts these notes away." @click=${dismiss}>Got it</button>
  </div>`;
}

const hasBoundaryNote = (context: Context, { plane }: Shown) => showsNotes(context) && plane.classes.length > 0;

export function boundaryNote(context: Context, shown: Shown): unknown {
  if (!hasBoundaryNote(context, shown)) return nothing;
  return html`<p class="boundary-note">The line is the <b>decision boundary</b>, where its answer changes.</p>`;
}

/** A line from the plot's top right corner, where that note stands, to the nearest point of the boundary. */
export function boundaryLeader(context: Context, shown: Shown): unknown {
  if (!hasBoundaryNote(context, shown)) return nothing;
  const inside = boundaryOf(shown.frame.picture.surface)
    .flat()
    .filter((point) => point.every((share) => share > 0.02 && share < 0.98));
  const [first] = inside;
  if (!first) return nothing;
  const distance = ([x, y]: Point) => (1 - x) ** 2 + (0.08 - y) ** 2;
  const [x, y] = inside.reduce((best, point) => (distance(point) < distance(best) ? point : best), first);
  return html`<svg class="leaders" aria-hidden="true">${leader(["100%", "8%"], [`${100 * x}%`, `${100 * y}%`])}</svg>`;
}
