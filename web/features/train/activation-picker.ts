import { html, nothing, type TemplateResult } from "lit";
import { capitalized, formatTick } from "../../../bindings/src/format.ts";
import type { ActivationEntry, FullLayer, Layer } from "../../../bindings/src/types/index.ts";
import { type Context, entryOf } from "../../ui/context.ts";
import { checkbox, popover, slider } from "../../ui/controls.ts";
import { helpOf } from "../../ui/help.ts";
import { icon } from "../../ui/icons.ts";
import { isFree, part } from "../../ui/part.ts";
import { FORMULA } from "../formula/activation.ts";
import type { FormulaMenu } from "../formula/layer.ts";
import { ownDataViews } from "../own-data/on-demand.ts";
import { hasFreeOperation, operationControls } from "./layer-operations.ts";

const formulaSection = (context: Context, menu: FormulaMenu) =>
  menu.layer.formula === undefined ? nothing : ownDataViews(context.store)?.formulaSection(context, menu);

const curvePaths = new Map<string, string>();
/** A slider on a formula's name makes a new curve at each step. */
const MOST_CURVES_KEPT = 200;
/** So many activations are shown all at once. */
const FEW = 8;

function curvePath(values: Float32Array): string {
  const finite = values.filter(Number.isFinite);
  const [low, high] = [Math.min(...finite), Math.max(...finite)];
  const move = (y: number, at: number) =>
    `${Number.isFinite(values[at - 1]) ? "L" : "M"}${2 + at / 2} ${(14 - (12 * (y - low)) / (high - low || 1)).toFixed(1)}`;
  return Array.from(values, (y, at) => (Number.isFinite(y) ? move(y, at) : "")).join("");
}

/** A small picture of an activation's curve, drawn from the core's own values. */
function curveIcon({ store }: Context, { activation, formula, learned }: Layer): TemplateResult {
  const layer = formula === undefined ? { activation } : { activation, formula, learned };
  const key = JSON.stringify(layer);
  if (curvePaths.size > MOST_CURVES_KEPT) curvePaths.clear();
  if (!curvePaths.has(key))
    curvePaths.set(key, curvePath(store.runtime.engine.curve({ layer, from: -3, to: 3, points: 41 }).value));
  return html`<svg class="icon curve" viewBox="0 0 24 16" aria-hidden="true"><path d=${curvePaths.get(key)} /></svg>`;
}

function choices(
  context: Context,
  entries: ActivationEntry[],
  chosen: string | undefined,
  choose: (name: string) => void,
) {
  const current = entries.find(({ name }) => name === chosen);
  const tile = ({ name, label, description }: ActivationEntry) =>
    html`<button class="tile ${name === FORMULA ? "typed" : ""}" aria-pressed=${name === chosen} title=${description}
      @click=${() => choose(name)}>${name === FORMULA ? icon("pencil") : curveIcon(context, { activation: name })}${label}</button>`;
  // The output has only a few to choose from.
  const others = entries.filter(({ name, isCommon }) => !isCommon && name !== FORMULA && entries.length > FEW);
  const more = html`<details class="more-activations" ?open=${others.some((entry) => entry === current)}>
    <summary>${others.length} more activations</summary><div class="activations">${others.map(tile)}</div>
  </details>`;
  return html`<div class="activations">${entries.filter((entry) => !others.includes(entry)).map(tile)}</div>
    ${others.length > 0 ? more : nothing}
    ${chosen === FORMULA ? nothing : html`<p class="note about-activation">${current?.description ?? helpOf("activation")}</p>`}`;
}

function face(context: Context, layer: Layer & { activation: string }): TemplateResult {
  const name = layer.formula ?? entryOf(context.catalog.activations, layer.activation).label;
  return html`${curveIcon(context, layer)}<span class="name">${name}</span>`;
}

/** A picker that offers nothing still says what the activation is. */
function fixed(context: Context, layer: Layer & { activation: string }): TemplateResult {
  return html`<span class="picker fixed" title=${layer.formula ?? nothing}>${face(context, layer)}</span>`;
}

/** The layer with another activation. Options belong to the activation, and go with it. */
export function withActivation({ units, bias, norm, dropout, residual }: Layer, activation: string): Layer {
  return { units, bias, norm, dropout, residual, activation };
}

const withKeys = (layer: Layer, keys: Layer): Layer => ({ ...withActivation(layer, FORMULA), ...keys });

/** The keys for a tile. Formula's opens the activation that the layer has, where the grammar can spell it. */
function keysFor({ store }: Context, activation: string, layer: Layer): Layer {
  return (activation === FORMULA && store.runtime.engine.ask("spell", layer)) || { activation };
}

export function layerPicker(context: Context, layer: FullLayer, index: number): TemplateResult {
  const { store, state, catalog } = context;
  const entry = entryOf(catalog.activations, layer.activation);
  const layers: Layer[] = state.experiment.layers;
  const replace = (changed: Layer, dragging = false) =>
    store.edit({ layers: layers.with(index, changed) }, { dragging });
  if (!isFree(context, "activation") && !isFree(context, "bias") && !hasFreeOperation(context))
    return fixed(context, layer);
  const optionSliders = () =>
    entry.options.map((option) =>
      slider(
        { label: capitalized(option.name), help: option.description },
        {
          value: layer[option.name] as number,
          text: formatTick(layer[option.name] as number),
          range: option,
          typedScale: 1,
          set: (value, dragging) => replace({ ...layer, [option.name]: value }, dragging),
        },
      ),
    );
  const typed = () =>
    formulaSection(context, {
      id: `${index}`,
      layer,
      set: (keys, dragging) => replace(withKeys(layer, keys), dragging),
      everyLayer: (keys) => layers.map((one) => withKeys(one, keys)),
    });
  return popover(context, {
    id: `activation-${index}`,
    label: `Activation of layer ${index + 1}: ${layer.formula ?? entry.label}`,
    help: layer.formula ?? entry.description,
    look: "picker",
    face: face(context, layer),
    content: () => html`
      ${part(context, "activation", () => choices(context, catalog.activations, entry.name, (name) => replace(withKeys(layer, keysFor(context, name, layer)))))}
      ${part(context, "activation", typed)}
      <div class="options">
        ${isFree(context, "activation") ? optionSliders() : html`<p class="note">The activation is fixed here.</p>`}
        ${entry.hasBias ? part(context, "bias", () => checkbox("bias", layer.bias === true, (bias) => replace({ ...layer, bias }))) : nothing}
      </div>
      ${operationControls(context, index)}`,
  });
}

export function allLayersPicker(context: Context): TemplateResult {
  const { store, state, catalog } = context;
  const { layers } = state.experiment;
  // A formula that one layer has is the one that Formula gives to all.
  const first = layers.find(({ formula }) => formula) ?? (layers[0] as FullLayer);
  const isShared = layers.every(
    ({ activation, formula }) => activation === first.activation && formula === first.formula,
  );
  const everyLayer = (keys: Layer) => layers.map((layer) => withKeys(layer, keys));
  const set = (keys: Layer, dragging = false) => store.edit({ layers: everyLayer(keys) }, { dragging });
  return popover(context, {
    id: "activation-all",
    label: "Set all activations",
    title: "All hidden layers",
    help: "Gives every hidden layer the same activation, normalization, dropout or skip.",
    look: "quiet",
    face: html`<span>Set all<span class="roomy"> activations</span></span>${icon("down")}`,
    content: () => [
      isFree(context, "activation")
        ? [
            choices(context, catalog.activations, isShared ? first.activation : undefined, (name) =>
              set(keysFor(context, name, first)),
            ),
            isShared ? formulaSection(context, { id: "all", layer: first, set, everyLayer }) : nothing,
          ]
        : nothing,
      operationControls(context),
    ],
  });
}

export function outputPicker(context: Context): TemplateResult {
  const { store, state, catalog } = context;
  const { output } = state.experiment;
  if (!isFree(context, "output") && !isFree(context, "bias")) return fixed(context, output);
  const entries = catalog.outputs.map((name) => entryOf(catalog.activations, name));
  return popover(context, {
    id: "activation-output",
    label: `Activation of the output: ${entryOf(entries, output.activation).label}`,
    help: helpOf("output"),
    look: "picker",
    face: face(context, output),
    content: () => html`
      ${part(context, "output", () => choices(context, entries, output.activation, (activation) => store.edit({ output: { ...output, activation } })))}
      <div class="options">${part(context, "bias", () => checkbox("bias", output.bias, (bias) => store.edit({ output: { ...output, bias } })))}</div>`,
  });
}
