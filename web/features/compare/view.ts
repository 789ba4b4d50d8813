import { html, nothing, type TemplateResult } from "lit";
import type { ComparisonResult } from "../../../bindings/src/types/index.ts";
import type { Context } from "../../ui/context.ts";
import { icon } from "../../ui/icons.ts";
import { panel } from "../../ui/part.ts";
import { pointable } from "../../ui/pointing.ts";
import { charts } from "./charts.ts";
import { comparerOf } from "./comparer.ts";
import { errorChart } from "./error-chart.ts";
import { heatMap } from "./heat-map.ts";
import { compareBy, offeredFactors, planPanel } from "./plan.ts";
import { type Contest, contestOf } from "./state.ts";
import { table } from "./table.ts";
import { variantEditor } from "./variant-editor.ts";
import { variantsOnShow } from "./variants.ts";
import { verdict } from "./verdict.ts";
import { wall } from "./wall.ts";

function invitation(context: Context): TemplateResult {
  const { experiment } = context.state;
  const free = offeredFactors(context, experiment).filter(({ disabled }) => !disabled);
  const [offer] =
    experiment.layers.length > 0 ? free : free.filter(({ name }) => ["depth", "learningRate"].includes(name)).reverse();
  return html`<section class="panel invitation" aria-label="Results">
    <h2>One run can be luck</h2>
    <p>The same network converges from one random start and gets stuck from another. Compare trains your network many
      times over with each setting, on the same seeds, and says whether a difference is real.</p>
    ${offer ? html`<button class="primary" title=${offer.description} @click=${() => compareBy(context, offer.name)}>Compare ${offer.label.toLowerCase()}</button>` : nothing}
  </section>`;
}

/** A lesson points at each part by the name of its counterpart in a single run. */
function results(context: Context, contest: Contest, result: ComparisonResult): unknown {
  const variants = variantsOnShow(context, result);
  const named = (name: string, content: unknown) => pointable(context, [name], content);
  return html`${named("trend", verdict(context, contest, result))}${result.grid ? heatMap(context, contest, result, result.grid) : nothing}
    ${errorChart(context, contest, result)}
    <section class="panel" aria-label="Results by variant">${named("readout", table(result, variants))}${named("curves", charts(context, result, variants))}</section>
    ${named("plot", wall(context, contest, result, variants))}`;
}

export function compareView(context: Context): TemplateResult {
  const { compare } = context.state;
  const contest = compare && contestOf(context.state);
  return html`<div class="view compare-view">
    ${panel(context, "comparePlan", planPanel)}
    <div class="results">
      ${contest?.fault ? html`<p class="notice error" role="alert">This comparison could not be run: ${contest.fault}.</p>` : nothing}
      ${contest?.result ? results(context, contest, contest.result) : nothing}
      ${compare ? nothing : invitation(context)}
    </div>
    ${variantEditor(context)}
  </div>`;
}

/** Without the row of views, a run that was opened from a comparison needs a way back. */
export function backToComparison({ store, state }: Context): unknown {
  if (!contestOf(state) || !state.hidden.has("views")) return nothing;
  return html`<button title="Goes back to the results over all seeds." @click=${() => store.navigate(comparerOf(store).destination)}>
    ${icon("left")}All seeds
  </button>`;
}
