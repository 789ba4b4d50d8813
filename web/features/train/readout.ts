import { html, nothing } from "lit";
import { formatEpoch, formatNumber, formatShare } from "../../../bindings/src/format.ts";
import type { Context, Shown } from "../../ui/context.ts";

export function readout({ state }: Context): unknown {
  const metrics = state.shown?.frame.metrics;
  if (!metrics) return nothing;
  const side = metrics.testLoss === null ? "train" : "test";
  const accuracy = metrics[`${side}Accuracy`];
  const { frame, plane } = state.shown as Shown;
  const isSample = frame.live && frame.live[side] < plane[side].count;
  const name = `${side === "test" ? "Test" : "Training"} ${isSample ? "sample" : accuracy === null ? "loss" : "accuracy"}`;
  return html`<dl class="readout">
    <div><dt>Epoch</dt><dd class="epoch">${formatEpoch(metrics.epoch)}</dd></div>
    <div><dt>${name}</dt><dd>${accuracy === null ? formatNumber(metrics[`${side}Loss`]) : formatShare(accuracy)}</dd></div>
  </dl>`;
}
