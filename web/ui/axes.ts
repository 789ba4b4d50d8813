import { ticks } from "d3-array";
import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { shareOf } from "../../bindings/src/figures/scales.ts";
import { formatTick } from "../../bindings/src/format.ts";
import type { Axis } from "../../bindings/src/types/index.ts";
import { styled } from "./styled.ts";

function axisLabels(axis: Axis, edge: "left" | "bottom"): unknown {
  const tick = (value: number) =>
    html`<span ${styled({ [edge]: `${100 * shareOf(axis, value)}%` })}>${formatTick(value)}</span>`;
  return guard([axis.low, axis.high], () => ticks(axis.low, axis.high, 4).map(tick));
}

/** A plot's area, with numbered and named axes along its left and bottom edges. A height without a name has no numbers. An area with a control in it needs the role "group". */
export function withAxes([across, up]: [Axis, Axis], summary: string, area: unknown, role = "img"): TemplateResult {
  return html`<div class="plot" role=${role} aria-label=${summary}>
    <div class="axis-name up">${up.name}</div>
    <div class="ticks up">${up.name ? axisLabels(up, "bottom") : nothing}</div>
    <div class="area">${area}</div>
    <div class="ticks across">${axisLabels(across, "left")}</div>
    <div class="axis-name across">${across.name}</div>
  </div>`;
}
