import { html, nothing, type TemplateResult } from "lit";
import type { Context, Shown } from "../../ui/context.ts";
import { helpOf } from "../../ui/help.ts";
import { ownDataViews } from "../own-data/on-demand.ts";
import { openPredictions, predictingOf } from "./state.ts";

export function predictButton(context: Context, shown: Shown): TemplateResult {
  const { store, state } = context;
  return html`<button class="chip" aria-haspopup="dialog" title=${helpOf("predict")}
    @click=${() => openPredictions(store)}>New rows…</button>${predictingOf(state) ? ownDataViews(store)?.predictDialog(context, shown) : nothing}`;
}
