import { html, nothing, type TemplateResult } from "lit";
import {
  cellStyle,
  errorsText,
  pairAxes,
  pairMarks,
  type Regression,
  recallText,
  rowsCounted,
} from "../../../bindings/src/figures/outcomes.ts";
import { formatCount } from "../../../bindings/src/format.ts";
import type { Outcomes, Plane } from "../../../bindings/src/types/index.ts";
import { withAxes } from "../../ui/axes.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { paint } from "../../ui/drawing/paint.ts";
import { helpOf } from "../../ui/help.ts";
import { roving } from "../../ui/roving.ts";
import { styled } from "../../ui/styled.ts";
import { outcomesSide, showOutcomes, showsImportance } from "./state.ts";

/** What a cell holds, given its count and a sentence about it. */
type Face = (count: string, about: string, actual: number, predicted: number) => unknown;

/** About as many letters as fit across the columns of the matrix, and above any one of them. */
const LETTERS = { across: 30, above: 10 };

export function confusionMatrix(
  { palette }: Context,
  { classes }: Plane,
  { confusion, recall }: Outcomes,
  face: Face = (count) => count,
): TemplateResult {
  // A name that is cut short could be another's. So rows have their names in full, and columns then have numbers.
  const room = Math.max(3, Math.min(LETTERS.above, LETTERS.across / classes.length));
  const isNumbered = classes.some((name) => name.length > room);
  const column = (name: string, at: number) =>
    html`<th scope="col" title=${name} aria-label=${name}>${isNumbered ? `#${at + 1}` : name}</th>`;
  const row = (counts: number[], actual: number) => {
    const total = counts.reduce((sum, count) => sum + count);
    const cell = (count: number, predicted: number) => {
      const { fill, opacity } = cellStyle(counts, actual, predicted, palette);
      const about = `${formatCount(count)} of ${formatCount(total)} ${classes[actual]} taken for ${classes[predicted]}`;
      return html`<td class=${count === 0 ? "none" : actual === predicted ? "right" : "wrong"}
        ${styled({ "--fill": String(fill), "--opacity": String(opacity) })}
        title=${about}>${face(formatCount(count), about, actual, predicted)}</td>`;
    };
    return html`<tr><th scope="row"><span>${classes[actual]}${isNumbered ? html` <small>#${actual + 1}</small>` : nothing}</span></th>
      ${counts.map(cell)}<td class="recall">${recallText(recall[actual])}</td></tr>`;
  };
  return html`<div class="confusion" role="region" aria-label="Confusion matrix" tabindex="0">
    <table ${styled({ "--classes": String(classes.length) })}>
      <thead>
        <tr><td></td><th scope="colgroup" colspan=${classes.length}>Predicted</th><td></td></tr>
        <tr><th scope="col">Actual</th>${classes.map(column)}<th scope="col" title="The share of this class's rows that were answered rightly.">Recall</th></tr>
      </thead>
      <tbody>${confusion?.map(row)}</tbody>
    </table>
  </div>`;
}

function pairsPlot({ palette }: Context, plane: Plane, regression: Regression): unknown {
  const axes = pairAxes(plane, regression);
  const dots = paint([regression, palette], (size) => pairMarks(size, plane, regression, palette));
  const summary = `Predicted against actual ${plane.target.name}: ${errorsText(regression)}.`;
  return html`<div class="fit"><div>${withAxes(axes, summary, html`<canvas ${dots}></canvas>`)}</div></div>`;
}

function verdict(outcomes: Outcomes): string {
  const { confusion, regression } = outcomes;
  if (regression) return `${errorsText(regression)} on ${rowsCounted(outcomes)}`;
  const right = confusion?.reduce((sum, row, index) => sum + (row[index] ?? 0), 0) ?? 0;
  return `${formatCount(right)} right out of ${rowsCounted(outcomes)}`;
}

/** The confusion matrix, or predicted against actual. */
export function outcomesPlot(context: Context, { plane, frame: { outcomes } }: Shown): TemplateResult {
  if (!outcomes) return html`<div class="outcomes"></div>`;
  const { store, state } = context;
  const { regression } = outcomes;
  const hasTest = plane.test.count > 0;
  const side = outcomesSide(state, plane);
  const sideButton = (name: Outcomes["side"], help: string) =>
    html`<button class="chip" aria-pressed=${name === side} title=${help}
      @click=${() => showOutcomes(store, name)}>${name}</button>`;
  return html`<div class="outcomes">
    ${regression ? pairsPlot(context, plane, regression) : confusionMatrix(context, plane, outcomes)}
    <div class="verdict">
      <p class="note" title=${helpOf("outcomes")}>${verdict(outcomes)}</p>
      ${hasTest ? [sideButton("train", "The rows it learns from."), sideButton("test", "The rows it has never seen.")] : nothing}
    </div>
  </div>`;
}

export function outcomesSwitch({ store, state }: Context, plane: Plane): TemplateResult {
  const isOn = outcomesSide(state, plane) !== undefined;
  const isImportance = showsImportance(state);
  return html`<div class="result-views" role="group" aria-label="Views of the result" ${roving()}><button class="chip" aria-pressed=${!isOn && !isImportance} title=${helpOf("plot")}
      @click=${() => showOutcomes(store)}>Plot</button>
    <button class="chip" aria-pressed=${isOn} title=${helpOf("outcomes")}
      @click=${() => isOn || showOutcomes(store, "test")}>
      ${plane.classes.length > 0 ? "Confusion matrix" : "Predicted v. actual"}
    </button>
    <button class="chip" aria-pressed=${isImportance} title=${helpOf("importance")}
      @click=${() => showOutcomes(store, "importance")}>Which inputs matter</button></div>`;
}
