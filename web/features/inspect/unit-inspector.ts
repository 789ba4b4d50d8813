import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { hasLongNames, widthOf } from "../../../bindings/src/figures/diagram-layout.ts";
import { unitMarks } from "../../../bindings/src/figures/tiles.ts";
import { capitalized, formatNumber, formatShare, formatTick } from "../../../bindings/src/format.ts";
import type { ParameterEdit, Range, UnitAddress, UnitView } from "../../../bindings/src/types/index.ts";
import { type Context, entryOf, type Shown } from "../../ui/context.ts";
import { checkbox, iconButton, numberInput } from "../../ui/controls.ts";
import { paint } from "../../ui/drawing/paint.ts";
import { curveOverSums, histogramMarks } from "../../ui/drawing/unit-curve.ts";
import { fittedName } from "../../ui/fitted-name.ts";
import { part } from "../../ui/part.ts";
import { closeButton } from "../../ui/tools.ts";
import { rowName, sourceName, unitName } from "../../ui/unit-names.ts";
import { learnedOptions } from "../formula/activation.ts";
import { pictureViews } from "../pictures/on-demand.ts";
import { isSwitchedOff, select, selectedWeight, switchOff } from "./state.ts";

type Unit = UnitView & UnitAddress;

/** Wide enough to build sharp steps by hand; the field beside it takes any number. */
const WEIGHT_RANGE: Range = { min: -5, max: 5, step: 0.01 };

const WEIGHTS_LISTED = 16;

const NORM_LABELS: Record<string, string> = {
  gain: "Scale γ",
  shift: "Shift β",
  runningMean: "Mean",
  runningVariance: "Variance",
};

function parameter(
  { store, state }: Context,
  label: string,
  inFrame: number,
  edit: Omit<ParameterEdit, "value">,
  range = WEIGHT_RANGE,
): TemplateResult {
  const { value: lastValue = inFrame, ...lastPlace } = state.lastEdit ?? {};
  const value = JSON.stringify(lastPlace) === JSON.stringify(edit) ? lastValue : inFrame;
  const set = (chosen: number, dragging = false) => store.editParameter({ ...edit, value: chosen }, { dragging });
  const slide = (dragging: boolean) => (event: Event) =>
    set((event.target as HTMLInputElement).valueAsNumber, dragging);
  const name = edit.name === "w" ? `Weight from ${label}` : label;
  return html`<div class="slider parameter" title="${name}. Training goes on from what you set.">
    <span>${fittedName(label, state.shown?.plane.features ?? [])}</span>
    <input type="range" aria-label="${name} slider" min=${range.min} max=${range.max} step=${range.step}
      .value=${live(String(value))} @input=${slide(true)} @change=${slide(false)} />
    ${numberInput(name, Number(value.toPrecision(3)), set)}
  </div>`;
}

function parameters(context: Context, shown: Shown, { layer, unit, pieces, learned }: Unit): unknown {
  const inputs = pieces[0]?.w.length ?? 0;
  // Of a picture's pixels, the chosen one. Of any other wide layer, the page that holds the chosen weight.
  const isOfPixels = layer === 0 && !!shown.plane.image;
  const count = isOfPixels ? 1 : WEIGHTS_LISTED;
  const first = count * Math.floor(selectedWeight(context.state, shown.plane).input / count);
  const turnTo = (input: number) => () => select(context, { column: layer + 1, unit, input });
  const pager = html`<div class="pager">Weights ${first + 1}–${Math.min(inputs, first + count)} of ${inputs}
    ${iconButton("left", "Earlier weights", turnTo(first - count), first === 0)}
    ${iconButton("right", "Later weights", turnTo(first + count), first + count >= inputs)}
  </div>`;
  const { activation, formula, learned: starts } = shown.experiment.layers[layer] ?? {};
  const typed = formula ? learnedOptions(context.catalog, starts) : [];
  const options = activation ? entryOf(context.catalog.activations, activation).learned : [];
  return html`${inputs > count && !isOfPixels ? pager : nothing}${pieces.map(
    ({ w, b, norm }, piece) => html`<div role="group" aria-label="Piece ${piece + 1}">
      ${pieces.length > 1 ? html`<p class="caption">Piece ${piece + 1}</p>` : nothing}
      ${b === null ? nothing : parameter(context, "Bias", b, { layer, unit, piece, name: "b" })}
      ${w.slice(first, first + count).map((weight, at) => parameter(context, sourceName(shown, layer + 1, first + at), weight, { layer, unit, piece, name: "w", input: first + at }))}
      ${Object.entries(norm).map(([name, value]) => parameter(context, NORM_LABELS[name] ?? name, value, { layer, unit, piece, name }, name === "runningVariance" ? { ...WEIGHT_RANGE, min: 0 } : WEIGHT_RANGE))}
    </div>`,
  )}
  ${options.map((option) => parameter(context, capitalized(option.name), learned[option.name] ?? 0, { layer, unit, name: option.name }, option))}
  ${typed.map((option) => parameter(context, option.name, learned[`learned.${option.name}`] ?? 0, { layer, unit, name: `learned.${option.name}` }, option))}`;
}

function sumsBeforeNorm({ palette }: Context, { inputs: { beforeNorm } }: Unit): unknown {
  if (!beforeNorm) return nothing;
  return html`<figure class="curve-of-unit before-norm" title="The bars count the training examples by this unit's weighted sum, before normalization.">
    <div class="area" role="img" aria-label="A histogram of its weighted sums before normalization.">
      <canvas ${paint([beforeNorm, palette], (size) => histogramMarks(size, beforeNorm, palette))}></canvas>
    </div>
    <figcaption>
      <span>${formatTick(beforeNorm.from)}</span><div>Its <i class="swatch sums"></i>sums before normalization</div><span>${formatTick(beforeNorm.to)}</span>
    </figcaption>
  </figure>`;
}

const range = (values: Float32Array) =>
  `${formatNumber(values.reduce((a, b) => Math.min(a, b)))} to ${formatNumber(values.reduce((a, b) => Math.max(a, b)))}`;

function outputOverPlane({ palette }: Context, { plane, frame, experiment }: Shown, unit: Unit): TemplateResult {
  const { output } = unit;
  const scene = { picture: frame.picture, plane, theme: palette };
  const drawn = html`<canvas ${paint([output, palette], (size) => unitMarks(size, output, scene, unit.layer + 1, unit.unit))}></canvas>`;
  return html`<figure class="field-of-unit">
      <div class="fit"><div>
        <div class="area" role="img" aria-label="Its output over the inputs runs from ${range(output)}.">${drawn}</div>
      </div></div>
      <figcaption>Its output${experiment.layers[unit.layer]?.residual ? " with the skip" : nothing}<span>${range(output)}</span></figcaption>
    </figure>`;
}

function pictures(context: Context, shown: Shown, unit: Unit): TemplateResult {
  const { palette } = context;
  const { inputs } = unit;
  return html`${(shown.plane.image ? pictureViews(context.store)?.unitPicture : outputOverPlane)?.(context, shown, unit)}
    ${sumsBeforeNorm(context, unit)}
    <figure class="curve-of-unit" title="The bars count the training examples by the weighted sum that they give this unit.">
      <div class="area" role="img" aria-label="Its weighted sums on the training examples run from ${range(inputs.sums)}.">
        <canvas ${paint([inputs, palette], (size) => curveOverSums(size, inputs, palette))}></canvas>
      </div>
      <figcaption>
        <span>${formatTick(inputs.from)}</span><div>Its curve, and the <i class="swatch sums"></i>sums ${inputs.beforeNorm ? "after it" : "it gets"}</div><span>${formatTick(inputs.to)}</span>
      </figcaption>
    </figure>`;
}

function condition({ dead, flatShare }: Unit, row: string): string {
  if (dead) return `Dead: it is off for every ${row}.`;
  return `Its curve is flat for ${formatShare(flatShare)} of the ${row}s.`;
}

function offSwitch({ store, state }: Context, { frame: { metrics } }: Shown, { without }: Unit): TemplateResult {
  const about = { label: "Switch off", help: "Shows the result without this unit. Training switches it on again." };
  const change =
    metrics.trainAccuracy === null
      ? `loss ${formatNumber(metrics.trainLoss)} → ${formatNumber(without?.trainLoss)}`
      : `${formatShare(metrics.trainAccuracy)} → ${formatShare(without?.trainAccuracy)} right`;
  return html`<div class="off-switch">
    ${checkbox(about, isSwitchedOff(state), (isOff) => switchOff(store, isOff))}${without ? html`<b>${change}</b>` : nothing}
  </div>`;
}

export function unitInspector(context: Context, shown: Shown, unit: Unit): TemplateResult {
  const { experiment, plane } = shown;
  const column = unit.layer + 1;
  const columns = experiment.layers.length + 1;
  const widthAt = (at: number) => widthOf(experiment, plane, at);
  const [before, after] = [((column + columns - 2) % columns) + 1, (column % columns) + 1];
  const back = unit.unit > 0 ? { column, unit: unit.unit - 1 } : { column: before, unit: widthAt(before) - 1 };
  const next = unit.unit + 1 < widthAt(column) ? { column, unit: unit.unit + 1 } : { column: after, unit: 0 };
  // A number cannot be selected and typed over while training keeps changing it.
  const holdStill = ({ target }: Event) =>
    target instanceof HTMLInputElement && context.store.state.playing && context.store.run.pause();
  return html`<section class="panel inspector" data-panel="unit" aria-label="Unit inspector">
    <div class="heading">
      <h2>${unitName(shown, column, unit.unit)}</h2>
      ${iconButton("left", "Previous unit", () => select(context, back))}
      ${iconButton("right", "Next unit", () => select(context, next))}
      ${closeButton(context, "unit", "the inspector")}
    </div>
    ${pictures(context, shown, unit)}
    <p class="note">${condition(unit, rowName(plane))}</p>
    ${column < columns ? offSwitch(context, shown, unit) : nothing}
    <div class="parameters ${column === 1 && hasLongNames(plane) ? "of-columns" : ""}" role="group" aria-label="Parameters" tabindex="0" @focusin=${holdStill}>
      ${part(context, "weights", () => parameters(context, shown, unit))}
    </div>
  </section>`;
}
