import { html, type TemplateResult } from "lit";
import { formatShare } from "../../../bindings/src/format.ts";
import type { ComparisonResult, Grid, VariantResult } from "../../../bindings/src/types/index.ts";
import type { Context } from "../../ui/context.ts";
import { styled } from "../../ui/styled.ts";
import { detailOf, focusVariant } from "./state.ts";
import { finalScores, type Score } from "./variants.ts";

export function heatMap({ store, state }: Context, result: ComparisonResult, { rows, columns }: Grid): TemplateResult {
  const score = finalScores(result)[0] as Score;
  const figureOf = ({ converged, final, finished }: VariantResult) =>
    finished === 0 ? null : result.hasGoal ? converged.share : (final[score.measure]?.median ?? null);
  const format = result.hasGoal ? formatShare : score.format;
  const isLoss = !result.hasGoal && score.measure.endsWith("Loss");
  const merits = result.variants
    .map(figureOf)
    .map((value) => (value !== null && isLoss ? -Math.log(value + 1e-12) : value));
  const known = merits.filter((merit) => merit !== null);
  const [worst, best] = result.hasGoal ? [0, 1] : [Math.min(...known), Math.max(...known)];
  const focusedRow = Math.floor(detailOf(state).focusedVariant / columns.length);
  const cell = (index: number) => {
    const variant = result.variants[index] as VariantResult;
    const heat = ((merits[index] ?? worst) - worst) / (best - worst || 1);
    const text = variant.diverged > variant.finished / 2 ? "diverged" : format(figureOf(variant));
    return html`<td ${styled({ "--heat": heat || 0 })} @click=${() => focusVariant(store, index)}>${text}</td>`;
  };
  return html`<section class="panel" aria-label="Heat map">
    <div class="heading">
      <h2>${result.hasGoal ? "Share converged" : `Median ${score.label.toLowerCase()}`}<span class="caption">Stronger colour is better. Choose a row to see it below.</span></h2>
    </div>
    <div class="sideways" role="group" aria-label="Table of the sweep" tabindex="0"><table class="heat">
      <thead><tr><td></td>${columns.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
      <tbody>
        ${rows.map(
          (name, row) => html`<tr>
            <th scope="row"><button class="chip" aria-pressed=${row === focusedRow} title="Shows this row's variants below."
              @click=${() => focusVariant(store, row * columns.length)}>${name}</button></th>
            ${columns.map((_, column) => cell(row * columns.length + column))}
          </tr>`,
        )}
      </tbody>
    </table></div>
  </section>`;
}
