import { html, nothing, type TemplateResult } from "lit";
import { plotAxes, shareOf } from "../../../bindings/src/figures/scales.ts";
import type { Axis } from "../../../bindings/src/types/index.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { isShown } from "../../ui/part.ts";
import { styled } from "../../ui/styled.ts";
import { probeAt } from "../inspect/state.ts";
import { followRow } from "../one-step/state.ts";

/** Over the decision plot: pointing writes every unit's value on the diagram, and a click picks the point for Backpropagation. */
export function probe(
  context: Context,
  { plane, frame: { explainStep: step, unit, questions } }: Shown,
): TemplateResult {
  const { store } = context;
  const [across, up] = plotAxes(plane);
  const sharesOf = ({ offsetX, offsetY, target }: MouseEvent): [number, number] => {
    const { clientWidth, clientHeight } = target as HTMLElement;
    return [offsetX / clientWidth, 1 - offsetY / clientHeight];
  };
  const point = (event: PointerEvent) => {
    if (step || !isShown(context, "diagram")) return;
    const shares = sharesOf(event);
    const placeOn = ({ low, high }: Axis, axis: number) => low + (shares[axis] as number) * (high - low);
    probeAt(store, plane.axes.map(placeOn));
  };
  const pick = (event: MouseEvent) => {
    if (!step) return;
    const [x, y] = sharesOf(event);
    const distances = plane.train.points.map(([a = 0, b = 0]) =>
      Math.hypot(shareOf(across, a) - x, shareOf(up, b) - y),
    );
    followRow(store, plane.train.rows[distances.indexOf(Math.min(...distances))] ?? 0);
  };
  const [x = 0, y = step?.target ?? 0] = plane.axes.map(({ column }) => step?.inputs[column]);
  const off = unit?.without && questions.unit?.[0];
  const ring = styled({ left: `${100 * shareOf(across, x)}%`, bottom: `${100 * shareOf(up, y)}%` });
  return html`<div class="probe ${step ? "picks" : ""}" @pointermove=${point} @pointerdown=${point} @click=${pick}
    @pointerleave=${() => probeAt(store)}>
    ${off ? html`<span class="figure without">Without layer ${off.layer + 1}, unit ${off.unit + 1}</span>` : nothing}
    ${step ? html`<i class="ring" ${ring}></i>` : nothing}
  </div>`;
}
