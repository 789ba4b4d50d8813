import { html, nothing, type TemplateResult } from "lit";
import type { ComparisonResult, ResultColumn } from "../../../bindings/src/types/index.ts";
import { styled } from "../../ui/styled.ts";
import { swatch, type VariantOnShow } from "./variants.ts";

function cell({ name, cells }: ResultColumn, { index, colour, converged, finished }: VariantOnShow): TemplateResult {
  const { text, range } = cells[index] ?? {};
  const { share, low, high } = converged;
  const bar = styled({ color: colour, "--share": share, "--low": low, "--high": high });
  return html`<td>${name === "converged" && finished > 0 ? html`<i class="interval" ${bar}></i>` : nothing}${
    range ? html`<b>${text}</b> <small>${range}</small>` : text
  }</td>`;
}

function heading({ name, label, help, cells }: ResultColumn): TemplateResult {
  const range = name === "converged" ? "95% interval" : "interquartile range";
  return html`<th scope="col" title=${help}>${label}${cells.some((one) => one.range) ? `, ${range}` : ""}</th>`;
}

export function table({ table: { caption, columns } }: ComparisonResult, variants: VariantOnShow[]): TemplateResult {
  return html`<div class="sideways" role="group" aria-label="Table of variants" tabindex="0"><table class="variants">
    <caption>${caption}</caption>
    <thead><tr><th scope="col">Variant</th>${columns.map(heading)}</tr></thead>
    <tbody>
      ${variants.map(
        (variant) => html`<tr>
          <th scope="row">${swatch(variant)}${variant.name}${variant.guesses ? html` <small>no better than guessing</small>` : nothing}</th>
          ${columns.map((column) => cell(column, variant))}</tr>`,
      )}
    </tbody>
  </table></div>`;
}
