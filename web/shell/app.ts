import { html, nothing, type TemplateResult } from "lit";
import { formatCount } from "../../bindings/src/format.ts";
import { digitProgress } from "../state/digits.ts";
import type { Context } from "../ui/context.ts";
import { iconButton } from "../ui/controls.ts";
import { features, slot } from "../ui/features.ts";
import { panel } from "../ui/part.ts";
import { header } from "./header.ts";

function notice({ state, store }: Context): unknown {
  if (!state.notice) return nothing;
  const { kind, text, action } = state.notice;
  return html`<div class="notice ${kind}" role="alert">
    <p>${text}</p>
    ${action ? html`<button @click=${action.act}>${action.label}</button>` : nothing}
    ${iconButton("close", "Dismiss", () => store.dismiss())}
  </div>`;
}

/** The style sheet holds this back for a moment, so that a short replay does not flash it. */
function replay({ state: { replayTo, view }, store }: Context): unknown {
  if (replayTo === undefined || view !== "train") return nothing;
  return html`<div class="notice info replay">
    <p>Training to epoch ${formatCount(replayTo)}, whose settings are on show.</p>
    <progress aria-label="Epochs trained" max=${replayTo} value=${store.run.epoch}></progress>
    <button title="Stays at the epoch that it has reached." @click=${() => store.run.pause()}>Cancel</button>
  </div>`;
}

function loading({ state }: Context): unknown {
  const progress = digitProgress(state);
  if (!progress) return;
  return html`<div class="notice info arriving">
    <p>Loading the digits.</p>
    <progress aria-label="Files of digits loaded" max=${progress.total} value=${progress.done}></progress>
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
  const view = features.find(({ view }) => view?.name === context.state.view)?.view;
  return html`<div class="app">
    ${panel(context, "header", header)}
    ${brief(context)}${slot(context, "banner")}${view?.render(context)}
    <div class="notices">${loading(context) ?? replay(context)}${notice(context)}</div>
  </div>`;
}
