import { html, nothing, type TemplateResult } from "lit";
import type { Context } from "../ui/context.ts";
import { features, slot } from "../ui/features.ts";
import { notices } from "../ui/notices.ts";
import { panel } from "../ui/part.ts";
import { header } from "./header.ts";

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
    ${view?.placesNotices ? nothing : notices(context)}
  </div>`;
}
