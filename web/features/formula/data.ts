// The ways to the dialog in which a data set or a feature is typed.
import { html, nothing } from "lit";
import type { State } from "../../state/state.ts";
import type { Context } from "../../ui/context.ts";
import { isFree } from "../../ui/part.ts";
import { ownDataViews } from "../own-data/on-demand.ts";
import { drafts, opened, USES, type Use } from "./uses.ts";

const formulaOf = ({ experiment: { data } }: State) => ("formula" in data ? data.formula : undefined);

/** Pictures have no features to add to. */
const mayType = (context: Context, use: Use) =>
  use === "data"
    ? isFree(context, "dataset") && isFree(context, "ownData")
    : isFree(context, "features") && context.state.experiment.features !== undefined;

function open({ store }: Context, use: Use): void {
  const current = formulaOf(store.state);
  if (use === "data" && current) drafts.update(store, { data: current });
  opened.set(store, use);
}

/** For a menu. */
export function formulaButtons(context: Context): unknown {
  const uses = (["data", "feature"] as const).filter((use) => mayType(context, use));
  const button = (use: Use) =>
    html`<button class="chip" title=${USES[use].note} @click=${() => open(context, use)}>${USES[use].title}</button>`;
  return uses.length > 0 ? html`<div class="chips formula-buttons">${uses.map(button)}</div>` : nothing;
}

/** What typed data is, since no tile says so. */
export function formulaNote(context: Context): unknown {
  const formula = formulaOf(context.state);
  if (formula === undefined) return nothing;
  const edit = html`<button class="chip" aria-label="Edit the data's formula" title=${USES.data.note} @click=${() => open(context, "data")}>Edit</button>`;
  return html`<div class="own-note"><p title=${formula}><b>${formula}</b></p>${mayType(context, "data") ? edit : nothing}</div>`;
}

export function formulaDialog(context: Context): unknown {
  const use = opened.of(context.state);
  return use && mayType(context, use) ? ownDataViews(context.store)?.typingDialog(context, use) : nothing;
}
