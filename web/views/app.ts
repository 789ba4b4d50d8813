import { html, nothing, type TemplateResult } from "lit";
import type { View } from "../../bindings/src/setup.ts";
import { challengePanel } from "./challenge/panel.ts";
import { compareView } from "./compare/view.ts";
import type { Context } from "./context.ts";
import { iconButton } from "./controls.ts";
import { formatCount } from "./format.ts";
import { galleryView } from "./gallery/view.ts";
import { header } from "./header.ts";
import { lessonsView } from "./lessons/view.ts";
import { panel } from "./part.ts";
import { trainView } from "./train-view.ts";

const VIEW: Record<View, (context: Context) => unknown> = {
  train: trainView,
  compare: compareView,
  activations: galleryView,
  lessons: lessonsView,
};

function notice({ state, store }: Context): unknown {
  if (!state.notice) return nothing;
  const { kind, text, action } = state.notice;
  return html`<div class="notice ${kind}" role="alert">
    <p>${text}</p>
    ${action ? html`<button @click=${action.act}>${action.label}</button>` : nothing}
    ${iconButton("close", "Dismiss", () => store.set({ notice: undefined }))}
  </div>`;
}

/** The style sheet holds this back for a moment, so that a short replay does not flash it. */
function replay({ state: { replayTo, view }, store }: Context): unknown {
  if (replayTo === undefined || view !== "train") return nothing;
  return html`<div class="notice info replay">
    <p>Training to epoch ${formatCount(replayTo)}, where this run was left.</p>
    <progress aria-label="Epochs trained" max=${replayTo} value=${store.epoch}></progress>
    <button title="Stays at the epoch that it has reached." @click=${() => store.pause()}>Cancel</button>
  </div>`;
}

/** The teacher's words. */
function brief({ state: { heading, instructions } }: Context): unknown {
  if (!heading && !instructions) return nothing;
  return html`<div class="brief">
    ${heading ? html`<h2>${heading}</h2>` : nothing}${instructions ? html`<p>${instructions}</p>` : nothing}
  </div>`;
}

export function app(context: Context): TemplateResult {
  return html`<div class="app">
    ${panel(context, "header", header)}
    ${brief(context)}${challengePanel(context)}${VIEW[context.state.view](context)}
    <div class="notices">${replay(context)}${notice(context)}</div>
  </div>`;
}
