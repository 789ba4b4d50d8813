import { html, type TemplateResult } from "lit";
import { rowsCounted } from "../../../bindings/src/figures/outcomes.ts";
import type { Importance } from "../../../bindings/src/types/index.ts";
import type { Shown } from "../../ui/context.ts";
import { fittedName } from "../../ui/fitted-name.ts";
import { helpOf } from "../../ui/help.ts";
import { styled } from "../../ui/styled.ts";

const MOST_BARS = 30;

/** Rounded first, so that a tiny rise reads as 0.0 and not as −0.0. */
const points = (share: number) => (Math.round(1000 * share) / 10 + 0).toFixed(1).replace("-", "−");

function bars({ inputs }: Importance): TemplateResult {
  const listed = inputs.slice(0, MOST_BARS);
  const names = listed.map(({ name }) => name);
  // Falls of under five points stay short, so that chance does not fill the chart.
  const longest = Math.max(0.05, inputs[0]?.fall ?? 0);
  const bar = ({ name, fall, deviation }: Importance["inputs"][number]) =>
    html`<tr title="${name}: ${points(fall)}${deviation === null ? "" : ` ± ${points(deviation)}`} points">
      <th scope="row">${fittedName(name, names)}</th>
      <td><span class="fall" ${styled({ "--share": String(Math.max(0, fall) / longest) })}></span></td>
      <td>${points(fall)}</td>
    </tr>`;
  return html`<div class="importance" role="region" aria-label="Which inputs matter" tabindex="0"><table>${listed.map(bar)}</table></div>`;
}

/** Which inputs matter: a bar for each column, for the fall in the test score when it is shuffled. */
export function importanceChart({ plane, frame: { importance } }: Shown): TemplateResult {
  if (!importance || importance.reason)
    return html`<div class="outcomes"><p class="importance note">${importance?.reason}</p></div>`;
  const score = plane.classes.length > 0 ? "accuracy" : "R²";
  const first = importance.inputs.length > MOST_BARS ? ` These are the first ${MOST_BARS}.` : "";
  return html`<div class="outcomes">
    ${bars(importance)}
    <p class="note" title=${helpOf("importance")}>Points of ${score} lost when a column is shuffled, from
      ${points(importance.score ?? 0)} on ${rowsCounted({ ...importance, side: "test" })}.${first}</p>
  </div>`;
}
