import { html, nothing, type TemplateResult } from "lit";
import { formatEpoch, formatNumber, formatShare } from "../../../bindings/src/format.ts";
import { SPEEDS, type Speed } from "../../state/pace.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { helpButton, select } from "../../ui/controls.ts";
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

function speedLabel(speed: Speed): string {
  if (speed === "rising") return "Slow, then faster";
  return speed === "turbo" ? "Turbo: no limit" : `Up to ${speed} ${speed === 1 ? "epoch" : "epochs"}/s`;
}

function speedMenu({ state, store }: Context): TemplateResult {
  const choices = SPEEDS.map((speed) => ({ name: String(speed), label: speedLabel(speed) }));
  return select("speed", choices, String(state.speed), (name) => store.run.setSpeed(Number(name) || (name as Speed)));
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
  const { playing } = state;
  const ended = (state.shown?.frame.metrics.status ?? "training") !== "training";
  const isEmpty = !playing && lacksPoints(context);
  const play = () => html`<button class="primary play" title=${isEmpty ? "Draw some points first." : helpOf("play")}
    aria-disabled=${isEmpty} @click=${() => isEmpty || (playing ? store.run.pause() : store.run.play())}>
    ${icon(playing ? "pause" : "play")}${playing ? "Pause" : ended ? "Replay" : "Play"}
  </button>`;
  const pace = () => html`<div class="pace">
    ${speedMenu(context)}
    ${helpButton(context, "playback", ["play", "step", "reset", "seed", "speed"])}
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
