import { html, nothing } from "lit";
import { sliceNote } from "../../../bindings/src/figures/decision.ts";
import type { Plane } from "../../../bindings/src/types/index.ts";
import type { Context } from "../../ui/context.ts";
import { select } from "../../ui/controls.ts";
import { helpOf } from "../../ui/help.ts";

/** The two columns that a plot of many lies along, and the warning that it is only a slice. */
export function sliceChoice({ store, state }: Context, plane: Plane): unknown {
  const note = sliceNote(plane);
  if (!note) return nothing;
  const columns = state.plotColumns ?? plane.axes.map(({ column }) => column);
  const choices = plane.inputs.map((label, column) => ({ name: String(column), label }));
  // Choosing the other axis's column swaps the two.
  const choose = (axis: number, column: number) =>
    store.run.plotAlong(columns.includes(column) ? columns.toReversed() : columns.with(axis, column));
  return html`<div class="slice" title=${helpOf("slice")}>
    ${["Across", "Up"].map((label, axis) =>
      select({ label, help: helpOf("slice") }, choices, String(columns[axis]), (name) => choose(axis, Number(name))),
    )}
    <p class="note">${note}</p>
  </div>`;
}
