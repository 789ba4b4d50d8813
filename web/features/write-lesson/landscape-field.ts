// What a step's Landscape shows. It is set up in the tool itself, on the stage, and taken from there.
import { html, type TemplateResult } from "lit";
import { formatTick } from "../../../bindings/src/format.ts";
import type { LandscapeSetup } from "../../../bindings/src/setup.ts";
import type { Store } from "../../state/store.ts";
import { takeLandscape } from "./stage.ts";

function describe({ axes, race, x, y }: LandscapeSetup): string {
  const pair = axes ? "two chosen parameters" : "the first two parameters";
  const rate = race?.learningRate === undefined ? "" : ` at a rate of ${formatTick(race.learningRate)}`;
  const map = axes === "path" ? "The whole network" : race ? `A race${rate}, over ${pair}` : `The loss over ${pair}`;
  return x || y ? `${map}, at a fixed zoom.` : `${map}.`;
}

const textOf = ({ axes, race, x, y }: LandscapeSetup) => JSON.stringify([axes, race, x, y]);

export function landscapeField(store: Store, own: LandscapeSetup = {}, onStage: LandscapeSetup = {}): TemplateResult {
  const take = html`<button class="chip" title=${describe(onStage)}
    @click=${() => takeLandscape(store)}>Use the map on show</button>`;
  const hint = html`<span class="note">To change this, set up the map in the scene.</span>`;
  return html`<div class="field landscape-field" role="group" aria-label="Landscape shows">
    <span>Landscape shows</span>
    <p>${describe(own)} ${textOf(own) === textOf(onStage) ? hint : take}</p>
  </div>`;
}
