import { html, nothing } from "lit";
import { type Layout, type Place, tilePoint } from "../../../bindings/src/figures/diagram-layout.ts";
import { formatNumber } from "../../../bindings/src/format.ts";
import type { Shown } from "../../ui/context.ts";
import { styled } from "../../ui/styled.ts";
import { unitName } from "../../ui/unit-names.ts";
import { placedAt } from "./tile-box.ts";

/** Worked out from the frame at every render, so its numbers move with the run. */
export function tooltip(shown: Shown, layout: Layout, { column, unit, input, piece = 0 }: Place): unknown {
  const parameters = shown.frame.picture.columns[column]?.units[unit];
  const name = unitName(shown, column, unit);
  const given = shown.frame.look?.values[column - 1]?.[unit];
  const bias = parameters && (parameters.b.length ? `Bias ${parameters.b.map(formatNumber).join(", ")}` : "No bias");
  let lines = [
    column === 0 ? `Input ${name}` : name,
    [given !== undefined && `Gives ${formatNumber(given)}`, bias].filter(Boolean).join(". "),
  ];
  const isBelow = tilePoint(layout, column, unit)[1] < 0.3 * layout.size.height;
  let [x, y] = tilePoint(layout, column, unit, [0, isBelow ? 1 : -1]);
  if (input !== undefined) {
    const [[x0, y0], [x1, y1]] = [tilePoint(layout, column - 1, input), tilePoint(layout, column, unit)];
    [x, y] = [(x0 + x1) / 2, (y0 + y1) / 2];
    lines = [
      `${unitName(shown, column - 1, input)} → ${name}`,
      `Weight ${formatNumber(parameters?.w[piece]?.[input])}`,
    ];
  }
  const style = styled({ ...placedAt([x, y]), "--share": (x / layout.size.width).toFixed(2) });
  return html`<div id="tooltip" class="tooltip ${isBelow ? "below" : ""}" role="tooltip" ${style}>
    <span>${lines[0]}</span>${lines[1] ? html`<b>${lines[1]}</b>` : nothing}
  </div>`;
}
