// Pointing at a unit shows its output large, in the result's place.

import { extent } from "d3-array";
import { html, nothing } from "lit";
import { widthOf } from "../../../bindings/src/figures/diagram-layout.ts";
import { unitMarks } from "../../../bindings/src/figures/tiles.ts";
import { formatNumber } from "../../../bindings/src/format.ts";
import type { Plane } from "../../../bindings/src/types/index.ts";
import type { State } from "../../state/state.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { paint } from "../../ui/drawing/paint.ts";
import { unitName } from "../../ui/unit-names.ts";
import { placePointedAt } from "./state.ts";

/** The column and the unit to ask for. A lone output is the result already, and pictures have no output over a plane. */
export function unitToEnlarge(state: State, plane: Plane): number[] | undefined {
  const { column = 0, unit, input } = placePointedAt(state) ?? {};
  const hidden = state.experiment.layers.length;
  const last = hidden + Number(plane.outputs > 1 && !plane.image);
  if (unit === undefined || input !== undefined || column > last || (plane.image && column === 0)) return;
  return unit < widthOf(state.experiment, plane, column) ? [column, unit] : undefined;
}

/** The unit that a frame has large, while it is still pointed at. */
export function enlarged({ state }: Context, shown: Shown) {
  const [column, unit = 0] = shown.frame.questions.picture?.[0]?.large ?? [];
  if (column === undefined || !placePointedAt(state)) return;
  return { column, unit, name: unitName(shown, column, unit), values: shown.frame.picture.large };
}

/** A canvas that fills a plot's area, with a label over it. */
export function largeUnit(context: Context, shown: Shown): unknown {
  const large = enlarged(context, shown);
  if (!large) return nothing;
  const { column, unit, name, values } = large;
  const [low, high] = extent(values);
  const scene = { picture: shown.frame.picture, plane: shown.plane, theme: context.palette };
  return html`<canvas class="large-unit" ${paint([values, scene.theme], (size) => unitMarks(size, values, scene, column, unit))}></canvas>
    <span class="figure without">${column === 0 ? `Input ${name}` : name}: ${formatNumber(low)} to ${formatNumber(high)}</span>`;
}
