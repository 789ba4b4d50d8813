import { html, nothing } from "lit";
import { capitalized } from "../../bindings/src/format.ts";
import type { Context } from "../ui/context.ts";
import { iconButton } from "../ui/controls.ts";
import { type Feature, features, slot } from "../ui/features.ts";
import { isShown, panel } from "../ui/part.ts";
import { roving } from "../ui/roving.ts";

function views({ store, state }: Context): unknown {
  const tab = ({ name, label = capitalized(name), purpose, arrive }: NonNullable<Feature["view"]>) =>
    html`<button class="quiet" title=${purpose} aria-current=${name === state.view ? "page" : nothing}
      @click=${() => store.navigate({ view: name, ...arrive?.(store) })}>${label}</button>`;
  return html`<nav aria-label="Views" ${roving()}>${features.map(({ view }) => view?.purpose && tab(view))}</nav>`;
}

function themeButton({ palette, toggleTheme }: Context): unknown {
  return iconButton("theme", palette.dark ? "Use the light theme" : "Use the dark theme", toggleTheme);
}

/** An element in someone else's page has no name, address or theme of its own to offer. */
export function header(context: Context): unknown {
  const { address } = context;
  if (!address && !isShown(context, "views") && !isShown(context, "export")) return nothing;
  return html`<div class="header">
    ${address ? html`<h1><span class="logo" aria-hidden="true"></span><span>MLP Playground</span></h1>` : nothing}
    ${panel(context, "views", views)}
    <div class="actions">
      ${slot(context, "header")}${address ? panel(context, "theme", themeButton) : nothing}
    </div>
  </div>`;
}
