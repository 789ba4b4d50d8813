import { html, nothing, type TemplateResult } from "lit";
import type { ComparisonResult, Grid, ResultColumn } from "../../../bindings/src/types/index.ts";
import type { Context } from "../../ui/context.ts";
import { styled } from "../../ui/styled.ts";
import { chartedFactor } from "./error-chart.ts";
import { type Contest, detailOf, focusVariant } from "./state.ts";

/** Shows the column that the verdict ranks. If it ranks none, the cells get no colour. */
export function heatMap(
  { store, state }: Context,
  contest: Contest,
  result: ComparisonResult,
  { rows, columns }: Grid,
): TemplateResult {
  const { table, verdict } = result;
  const ranked = table.columns.find(({ name }) => name === verdict.measure);
  const { label, cells } = ranked ?? (table.columns[0] as ResultColumn);
  const focusedRow = Math.floor(detailOf(state).focusedVariant / columns.length);
  const focusedColumn = detailOf(state).focusedVariant % columns.length;
  const chartsColumns = chartedFactor(contest) === contest.factors?.[0] && contest.factors;
  const heading = (name: string, column: number) =>
    chartsColumns
      ? html`<button class="chip" aria-pressed=${column === focusedColumn} title="Charts this column's error below."
          @click=${() => focusVariant(store, focusedRow * columns.length + column)}>${name}</button>`
      : name;
  const cell = (index: number) => {
    const { text, merit = 0 } = cells[index] ?? {};
    // It explains a figure that looks good and gets no colour.
    const variant = result.variants[index];
    const isMisleading = variant?.guesses && (!result.hasGoal || variant.converged.share > 0);
    const guesses = isMisleading ? html` <small>guessing</small>` : nothing;
    return html`<td ${styled({ "--heat": ranked ? merit : 0 })} @click=${() => focusVariant(store, index)}>${text}${guesses}</td>`;
  };
  const key = verdict.measure === "converged" ? "Stronger colour is better." : "Stronger colour is a better rank.";
  return html`<section class="panel" aria-label="Heat map">
    <div class="heading">
      <h2>${label}<span class="caption">${ranked ? key : "These cannot be ranked."} Choose a row to see it below.</span></h2>
    </div>
    <div class="sideways" role="group" aria-label="Table of the sweep" tabindex="0"><table class="heat">
      <thead><tr><td></td>${columns.map((name, column) => html`<th scope="col">${heading(name, column)}</th>`)}</tr></thead>
      <tbody>
        ${rows.map(
          (name, row) => html`<tr>
            <th scope="row"><button class="chip" aria-pressed=${row === focusedRow} title="Shows this row's variants below."
              @click=${() => focusVariant(store, row * columns.length + focusedColumn)}>${name}</button></th>
            ${columns.map((_, column) => cell(row * columns.length + column))}
          </tr>`,
        )}
      </tbody>
    </table></div>
  </section>`;
}
