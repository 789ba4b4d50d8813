// The row above a pair: playback, and what differs between the two sides.
import { html, nothing, type TemplateResult } from "lit";
import type { PairSetup } from "../../../bindings/src/setup.ts";
import type { Context } from "../../ui/context.ts";
import { select } from "../../ui/controls.ts";
import { type IconName, icon } from "../../ui/icons.ts";
import { isFree, panel, part } from "../../ui/part.ts";
import { roving } from "../../ui/roving.ts";
import { typable } from "../../ui/typable.ts";
import { offeredFactors } from "../compare/plan.ts";
import { speedMenu } from "../train/toolbar.ts";
import { raceOf } from "./race.ts";
import type { Plan, Standing } from "./state.ts";

export const AS_IN_TRAIN = "As in Train";
const TYPE_ONE = "Type a number…";

function playback(context: Context, { plan, playing, runs }: Standing): unknown {
  if (!plan) return nothing;
  const { store } = context;
  const race = raceOf(store);
  const hasEnded = runs.every(({ store: { run } }) => run.status !== "training");
  const action = (label: string, picture: IconName, help: string, act: () => unknown, disabled = false) =>
    html`<button title=${help} aria-disabled=${disabled} @click=${() => disabled || act()}>${icon(picture)}<span class="label">${label}</span></button>`;
  const play = () => html`<button class="primary play" title="Trains both networks, epoch by epoch."
    @click=${() => (playing ? race.pause() : race.play())}>${icon(playing ? "pause" : "play")}${playing ? "Pause" : hasEnded ? "Replay" : "Play"}</button>`;
  return html`<div class="transport" role="toolbar" aria-label="Playback" ${roving()}>
      ${part(context, "play", play)}
      ${part(context, "step", () => action("Step", "step", "Trains both for one epoch.", () => race.step(), hasEnded))}
      ${part(context, "reset", () => action("Reset", "reset", "Takes both back to epoch 0.", () => race.reset()))}
    </div>
    ${part(context, "speed", () => speedMenu(context))}`;
}

function levelMenu({ store }: Context, { setup, sides, offered, isNumber }: Plan, side: number): unknown {
  const chosen = sides[side]?.level ?? AS_IN_TRAIN;
  const names = [...new Set([AS_IN_TRAIN, ...offered, chosen]), ...(isNumber ? [TYPE_ONE] : [])];
  const label = side === 0 ? "First" : "Second";
  const set = (level: string | number | null) =>
    raceOf(store).choose(setup.factor, setup.levels.with(side, level) as PairSetup["levels"]);
  const resting = (begin: () => void) =>
    select(
      { label, help: "The value that this side has." },
      names.map((name) => ({ name, label: name })),
      chosen,
      (name) => (name === TYPE_ONE ? begin() : set(name === AS_IN_TRAIN ? null : name)),
    );
  return typable({ label, value: Number(chosen) || 0, set, resting });
}

function choices(context: Context, { plan }: Standing): TemplateResult {
  const { store, state } = context;
  const offers = offeredFactors(context, plan?.base ?? { ...state.experiment, ...state.settings });
  const chosen = plan?.setup.factor ?? "";
  const offer = offers.find(({ name }) => name === chosen);
  const own = offer ? [] : [{ name: chosen, label: plan?.label ?? "Choose…", disabled: true }];
  const about = { label: "What differs", help: "Each side is Train's experiment, with this setting changed." };
  const levels = plan && [0, 1].map((side) => levelMenu(context, plan, side));
  return html`<div class="pair-choices">
    ${select(about, [...own, ...offers], chosen, (name) => raceOf(store).choose(name))}
    ${offer && !isFree(context, offer.control) ? html`<fieldset class="locked" disabled>${levels}</fieldset>` : levels}
  </div>`;
}

export function pairControls(context: Context, now: Standing): TemplateResult {
  return html`<div class="pair-controls">
    ${panel(context, "toolbar", () => playback(context, now))}${panel(context, "comparePlan", () => choices(context, now))}
  </div>`;
}
