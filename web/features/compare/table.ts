import { html, nothing, type TemplateResult } from "lit";
import { formatCount, formatShare } from "../../../bindings/src/format.ts";
import type { ComparisonResult } from "../../../bindings/src/types/index.ts";
import { styled } from "../../ui/styled.ts";
import { finalScores, type Score, swatch, type VariantOnShow } from "./variants.ts";

type Column = [title: string, help: string, cell: (variant: VariantOnShow) => unknown];

function convergedCell({ converged: { share, low, high }, colour }: VariantOnShow): TemplateResult {
  const bar = styled({ color: colour, "--share": share, "--low": low, "--high": high });
  return html`<i class="interval" ${bar}></i><b>${formatShare(share)}</b> <small>${formatShare(low)}–${formatShare(high)}</small>`;
}

function spreadCell({ measure, format }: Score): Column[2] {
  return ({ final: { [measure]: spread } }) =>
    html`<b>${format(spread?.median)}</b> <small>${format(spread?.low)} to ${format(spread?.high)}</small>`;
}

export function table(result: ComparisonResult, variants: VariantOnShow[]): TemplateResult {
  const withGoal: Column[] = [
    [
      "Converged, 95% interval",
      "The share of the seeds that met the goal, and its 95% interval (Wilson's).",
      convergedCell,
    ],
    [
      "Median epochs",
      "To the goal, among the runs that met it.",
      ({ medianEpochs }) => (medianEpochs === null ? "–" : formatCount(Math.round(medianEpochs))),
    ],
  ];
  const scores = finalScores(result).slice(0, result.hasGoal ? 1 : 2);
  const columns: Column[] = [
    ...(result.hasGoal ? withGoal : []),
    ...scores.map(
      (score): Column => [
        `${score.label}, middle half`,
        "At the end: the median, and the middle half of the seeds.",
        spreadCell(score),
      ],
    ),
    ["Diverged", "Runs whose numbers grew too large to hold.", ({ diverged }) => formatCount(diverged)],
    ["Parameters", "Weights, biases and learned parameters.", ({ parameters }) => formatCount(parameters)],
  ];
  return html`<div class="sideways" role="group" aria-label="Table of variants" tabindex="0"><table class="variants">
    <thead><tr><th scope="col">Variant</th>${columns.map(([title, help]) => html`<th scope="col" title=${help}>${title}</th>`)}</tr></thead>
    <tbody>
      ${variants.map(
        (variant) => html`<tr><th scope="row">${swatch(variant)}${variant.name}</th>
          ${columns.map(([, , cell]) => html`<td>${variant.finished > 0 ? cell(variant) : nothing}</td>`)}</tr>`,
      )}
    </tbody>
  </table></div>`;
}
