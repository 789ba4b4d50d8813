// What the page has to say for the moment: a refusal, an offer to undo, or how far a wait has come.

import { html, nothing } from "lit";
import { formatCount } from "../../bindings/src/format.ts";
import { digitProgress } from "../state/digits.ts";
import type { Context } from "./context.ts";
import { iconButton } from "./icons.ts";

function notice({ state, store }: Context): unknown {
  if (!state.notice) return nothing;
  const { kind, text, action, view = state.view } = state.notice;
  if (view !== state.view) return nothing;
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

export function notices(context: Context): unknown {
  return html`<div class="notices">${loading(context) ?? replay(context)}${notice(context)}</div>`;
}
