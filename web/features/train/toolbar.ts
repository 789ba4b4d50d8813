import { html, nothing, type TemplateResult } from "lit";
import { SPEEDS, type Speed } from "../../state/pace.ts";
import type { State } from "../../state/state.ts";
import type { Context } from "../../ui/context.ts";
import { helpButton, select } from "../../ui/controls.ts";
import { slot } from "../../ui/features.ts";
import { helpOf, labelOf, type Topic } from "../../ui/help.ts";
import { type IconName, icon } from "../../ui/icons.ts";
import { isShown, panel, part } from "../../ui/part.ts";
import { roving } from "../../ui/roving.ts";
import { lacksPoints } from "../draw/state.ts";
import { readout } from "./readout.ts";

function action(topic: Topic, picture: IconName, act: () => void, disabled = false): TemplateResult {
  return html`<button title=${helpOf(topic)} aria-disabled=${disabled} @click=${() => disabled || act()}>
    ${icon(picture)}<span class="label">${labelOf(topic)}</span>
  </button>`;
}

/** A phone has room only for a label's start, so that is where the labels differ. */
function speedLabel(speed: Speed): string {
  if (speed === "rising") return "Slow, then faster";
  return speed === "turbo" ? "Turbo: no limit" : `${speed} ${speed === 1 ? "epoch" : "epochs"}/s at most`;
}

export function speedMenu({ state, store }: Context): TemplateResult {
  const choices = SPEEDS.map((speed) => ({ name: String(speed), label: speedLabel(speed) }));
  return select("speed", choices, String(state.speed), (name) => store.run.setSpeed(Number(name) || (name as Speed)));
}

const hasEnded = ({ shown }: State) => (shown?.frame.metrics.status ?? "training") !== "training";

export const playLabel = (state: State): string => (state.playing ? "Pause" : hasEnded(state) ? "Replay" : "Play");

export function toolbar(context: Context): TemplateResult {
  const { state, store } = context;
  const { playing } = state;
  const isEmpty = !playing && lacksPoints(context);
  const play = () => html`<button class="primary play" title=${isEmpty ? "Draw some points first." : helpOf("play")}
    aria-disabled=${isEmpty} @click=${() => isEmpty || (playing ? store.run.pause() : store.run.play())}>
    ${icon(playing ? "pause" : "play")}${playLabel(state)}
  </button>`;
  const pace = () => html`<div class="pace">
    ${speedMenu(context)}
    ${helpButton(context, "playback", ["play", "step", "reset", "seed", "speed"])}
  </div>`;
  return html`<div class="toolbar">
    <div class="transport" role="toolbar" aria-label="Playback" ${roving()}>
      ${part(context, "play", play)}
      ${part(context, "step", () => action("step", "step", () => store.run.step(), hasEnded(state) || isEmpty))}
      ${part(context, "reset", () => action("reset", "reset", () => store.run.reset()))}
      ${part(context, "seed", () => action("seed", "dice", () => store.edit({ seed: store.state.experiment.seed + 1 })))}
    </div>
    ${slot(context, "toolbar")}
    ${part(context, "speed", pace)}${isShown(context, "result") ? nothing : panel(context, "readout", readout)}
  </div>`;
}
