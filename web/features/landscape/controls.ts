import { range } from "d3-array";
import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { widthOf } from "../../../bindings/src/figures/diagram-layout.ts";
import { formatNumber, formatTick } from "../../../bindings/src/format.ts";
import type { Landscape, Racer } from "../../../bindings/src/types/index.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { iconButton, select, slider } from "../../ui/controls.ts";
import { roving } from "../../ui/roving.ts";
import { unitName } from "../../ui/unit-names.ts";
import { racerLook } from "./drawing.ts";
import { keyOf, type Pair, parameterName, parametersOf } from "./parameters.ts";
import {
  chooseAxis,
  fitToPath,
  nextAxis,
  playRace,
  setRaceRate,
  showPair,
  showWholeNetwork,
  type View,
  zoom,
} from "./state.ts";

export type Mode = "pair" | "race" | "path";

const RATES = [0.001, 0.01, 0.1, 1, 10]
  .flatMap((power) => [1, 1.5, 2, 2.5, 3, 5, 7].map((times) => Number((power * times).toPrecision(2))))
  .concat(100);

export function modeChips({ store }: Context, mode: Mode): TemplateResult {
  const chip = (own: Mode, label: string, help: string, act: () => void) =>
    html`<button class="chip" aria-pressed=${own === mode} title=${help} @click=${act}>${label}</button>`;
  return html`<div class="chips" role="toolbar" aria-label="What the landscape shows" ${roving()}>
    ${chip("pair", "Two parameters", "The loss over two parameters, and the run's path.", () => showPair(store, false))}
    ${chip("race", "Race", "SGD, momentum and Adam start from the dot, and move only these two parameters.", () => showPair(store, true))}
    ${chip("path", "Whole network", "The loss over the plane that holds most of the run's path.", () => mode === "path" || showWholeNetwork(store))}
  </div>`;
}

export function zoomButtons({ store }: Context, view: View, map?: Landscape): TemplateResult {
  return html`<div class="zoom" role="toolbar" aria-label="Zoom" ${roving()}>
    ${iconButton("plus", "Zoom in on the dot", () => map && zoom(store, map, 1 / 2), !map)}
    ${iconButton("minus", "Zoom out", () => map && zoom(store, map, 2), !map)}
    <button class="quiet" title="Shows the whole path." aria-disabled=${!view.x && !view.y} @click=${() => fitToPath(store)}>Fit</button>
  </div>`;
}

/** Two menus for each axis: the unit, and which of its parameters. */
export function axisMenus({ store, state, catalog }: Context, shown: Shown, pair: Pair): unknown {
  const { experiment, plane } = shown;
  const row = (axis: 0 | 1) => {
    const chosen = pair[axis];
    const letter = "xy"[axis];
    const units = range(experiment.layers.length + 1).flatMap((layer) =>
      range(widthOf(experiment, plane, layer + 1)).map((unit) => ({
        name: `${layer},${unit}`,
        label: unitName(shown, layer + 1, unit),
      })),
    );
    const chooseUnit = (name: string) => {
      const [layer, unit] = name.split(",").map(Number) as [number, number];
      const free = parametersOf(shown, catalog, layer, unit).filter((one) => !pair.map(keyOf).includes(keyOf(one)));
      chooseAxis(
        store,
        axis,
        free.find((one) => keyOf(one) === keyOf({ ...chosen, layer, unit })) ?? free[0] ?? pair[1 - axis],
      );
    };
    const own = parametersOf(shown, catalog, chosen.layer, chosen.unit);
    const parameters = own.map((one) => ({ name: keyOf(one), label: parameterName(shown, one) }));
    const help = "Or click the diagram: a wire for its weight, a unit for its bias. Clicks set x and y in turn.";
    return html`<div class="axis"><b class=${nextAxis.of(state) === axis ? "next" : ""} aria-hidden="true">${letter}</b>
      ${select({ label: `Unit on ${letter}`, help }, units, `${chosen.layer},${chosen.unit}`, chooseUnit)}
      ${select({ label: `Parameter on ${letter}`, help }, parameters, keyOf(chosen), (key) =>
        chooseAxis(
          store,
          axis,
          own.find((one) => keyOf(one) === key),
        ),
      )}
    </div>`;
  };
  // There may be thousands of entries, which are not made again for every frame.
  return guard([plane, pair.map(keyOf).join(), nextAxis.of(state)], () => [row(0), row(1)]);
}

export function raceControls(
  { store, palette }: Context,
  rate: number | undefined,
  racers: Racer[],
  step: number,
): unknown {
  const entry = ({ label, loss }: Racer, index: number) => {
    const { colour, symbol } = racerLook(palette, index);
    return html`<li><svg viewBox="-7 -7 14 14" aria-hidden="true"><path d=${symbol} fill=${colour} /></svg>${label}
      <b>${step < loss.length ? formatNumber(loss[step]) : "flew off"}</b></li>`;
  };
  const about = {
    label: "Race rate",
    help: "The learning rate of all three racers. The network's own is not changed.",
  };
  const range = { min: RATES[0] as number, max: 100, step: 1 };
  return html`<div class="race">
      ${rate === undefined ? nothing : slider(about, { value: rate, range, stops: RATES, text: formatTick(rate), typedScale: 1, set: (to) => setRaceRate(store, to) })}
      ${iconButton("play", "Race again", () => playRace(store))}
    </div>
    <ul class="racers" aria-label="Losses after ${step} steps" title="The loss of each after ${step} steps.">${racers.map(entry)}</ul>`;
}
