import { html, nothing, type TemplateResult } from "lit";
import { formatEpoch, formatNumber, formatShare } from "../../../bindings/src/format.ts";
import { SPEEDS } from "../../state/pace.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { helpButton, slider } from "../../ui/controls.ts";
import { slot } from "../../ui/features.ts";
import { helpOf, labelOf, type Topic } from "../../ui/help.ts";
import { type IconName, icon } from "../../ui/icons.ts";
import { panel, part } from "../../ui/part.ts";
import { lacksPoints } from "../draw/state.ts";

function action(topic: Topic, picture: IconName, act: () => void, disabled = false): TemplateResult {
  return html`<button title=${helpOf(topic)} aria-disabled=${disabled} @click=${() => disabled || act()}>
    ${icon(picture)}<span class="label">${labelOf(topic)}</span>
  </button>`;
}

function readout({ state }: Context): unknown {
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

export function toolbar(context: Context): TemplateResult {
  const { state, store } = context;
  const { playing, turbo, speed } = state;
  const ended = (state.shown?.frame.metrics.status ?? "training") !== "training";
  const isEmpty = !playing && lacksPoints(context);
  const speedSlider = slider("speed", {
    value: SPEEDS.indexOf(speed),
    range: { min: 0, max: SPEEDS.length - 1, step: 1 },
    text: speed < 1 ? `1/${1 / speed}×` : `${speed}×`,
    set: (stop) => store.run.setPace({ speed: SPEEDS[stop], turbo: false }),
  });
  const play = () => html`<button class="primary play" title=${isEmpty ? "Draw some points first." : helpOf("play")}
    aria-disabled=${isEmpty} @click=${() => isEmpty || (playing ? store.run.pause() : store.run.play())}>
    ${icon(playing ? "pause" : "play")}${playing ? "Pause" : ended ? "Replay" : "Play"}
  </button>`;
  const pace = () => html`<div class="pace">
    ${speedSlider}
    <button aria-pressed=${turbo} title=${helpOf("turbo")} @click=${() => store.run.setPace({ turbo: !turbo })}>
      ${icon("bolt")}${labelOf("turbo")}
    </button>
    ${helpButton(context, "playback", ["play", "step", "reset", "seed", "speed", "turbo"])}
  </div>`;
  return html`<div class="toolbar">
    <div class="transport">
      ${part(context, "play", play)}
      ${part(context, "step", () => action("step", "step", () => store.run.step(), ended || isEmpty))}
      ${part(context, "reset", () => action("reset", "reset", () => store.run.reset()))}
      ${part(context, "seed", () => action("seed", "dice", () => store.edit({ seed: store.state.experiment.seed + 1 })))}
    </div>
    ${slot(context, "toolbar")}
    ${part(context, "speed", pace)}${panel(context, "readout", readout)}
  </div>`;
}
