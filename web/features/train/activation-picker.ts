import { html, nothing, type TemplateResult } from "lit";
import { capitalized, formatTick } from "../../../bindings/src/format.ts";
import type { ActivationEntry, FullLayer, Layer } from "../../../bindings/src/types/index.ts";
import { type Context, entryOf } from "../../ui/context.ts";
import { checkbox, popover, slider } from "../../ui/controls.ts";
import { helpOf } from "../../ui/help.ts";
import { icon } from "../../ui/icons.ts";
import { isFree, part } from "../../ui/part.ts";
import { hasFreeOperation, operationControls } from "./layer-operations.ts";

const curvePaths = new Map<string, string>();

/** A small picture of an activation's curve, drawn from the core's own values. */
export function curveIcon({ store }: Context, activation: string): TemplateResult {
  let path = curvePaths.get(activation);
  if (!path) {
    const { value } = store.runtime.engine.curve({ layer: { activation }, from: -3, to: 3, points: 41 });
    const [low, high] = [Math.min(...value), Math.max(...value)];
    const points = Array.from(value, (y, at) => `${2 + at / 2} ${(14 - (12 * (y - low)) / (high - low)).toFixed(1)}`);
    path = `M${points.join("L")}`;
    curvePaths.set(activation, path);
  }
  return html`<svg class="icon curve" viewBox="0 0 24 16" aria-hidden="true"><path d=${path} /></svg>`;
}

function choices(
  context: Context,
  entries: ActivationEntry[],
  chosen: string | undefined,
  choose: (name: string) => void,
) {
  const current = entries.find(({ name }) => name === chosen);
  return html`<div class="activations">
      ${entries.map(
        ({ name, label, description }) => html`<button class="tile" aria-pressed=${name === chosen} title=${description}
          @click=${() => choose(name)}>${curveIcon(context, name)}${label}</button>`,
      )}
    </div>
    <p class="note about">${current?.description ?? helpOf("activation")}</p>`;
}

function face(context: Context, name: string): TemplateResult {
  return html`${curveIcon(context, name)}<span class="name">${entryOf(context.catalog.activations, name).label}</span>`;
}

/** A picker that offers nothing still says what the activation is. */
function fixed(context: Context, name: string): TemplateResult {
  return html`<span class="picker fixed">${face(context, name)}</span>`;
}

/** The layer with another activation. Options belong to the activation, and go with it. */
export function withActivation({ units, bias, norm, dropout, residual }: Layer, activation: string): Layer {
  return { units, bias, norm, dropout, residual, activation };
}

export function layerPicker(context: Context, layer: FullLayer, index: number): TemplateResult {
  const { store, state, catalog } = context;
  const entry = entryOf(catalog.activations, layer.activation);
  const layers: Layer[] = state.experiment.layers;
  const replace = (changed: Layer, dragging = false) =>
    store.edit({ layers: layers.with(index, changed) }, { dragging });
  if (!isFree(context, "activation") && !isFree(context, "bias") && !hasFreeOperation(context))
    return fixed(context, entry.name);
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
  return popover(context, {
    id: `activation-${index}`,
    label: `Activation of layer ${index + 1}: ${entry.label}`,
    help: entry.description,
    look: "picker",
    face: face(context, entry.name),
    content: () => html`
      ${part(context, "activation", () => choices(context, catalog.activations, entry.name, (name) => replace(withActivation(layer, name))))}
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
  const shared = layers.every(({ activation }) => activation === layers[0]?.activation)
    ? layers[0]?.activation
    : undefined;
  const choose = (name: string) => store.edit({ layers: layers.map((layer) => withActivation(layer, name)) });
  return popover(context, {
    id: "activation-all",
    label: "Set all activations",
    help: "Gives every hidden layer the same activation, normalization, dropout or skip.",
    look: "quiet",
    face: html`<span>Set all<span class="roomy"> activations</span></span>${icon("down")}`,
    content: () => [
      isFree(context, "activation") ? choices(context, catalog.activations, shared, choose) : nothing,
      operationControls(context),
    ],
  });
}

export function outputPicker(context: Context): TemplateResult {
  const { store, state, catalog } = context;
  const { output } = state.experiment;
  if (!isFree(context, "output") && !isFree(context, "bias")) return fixed(context, output.activation);
  const entries = catalog.outputs.map((name) => entryOf(catalog.activations, name));
  return popover(context, {
    id: "activation-output",
    label: `Activation of the output: ${entryOf(entries, output.activation).label}`,
    help: helpOf("output"),
    look: "picker",
    face: face(context, output.activation),
    content: () => html`
      ${part(context, "output", () => choices(context, entries, output.activation, (activation) => store.edit({ output: { ...output, activation } })))}
      <div class="options">${part(context, "bias", () => checkbox("bias", output.bias, (bias) => store.edit({ output: { ...output, bias } })))}</div>`,
  });
}
