import { html, nothing, type TemplateResult } from "lit";
import { countOf } from "../../../bindings/src/format.ts";
import type { FullLayer } from "../../../bindings/src/types/index.ts";
import type { Context } from "../../ui/context.ts";
import { helpButton, iconButton, numberInput } from "../../ui/controls.ts";
import { tools } from "../../ui/features.ts";
import { helpOf } from "../../ui/help.ts";
import { isFree, isShown, panel, part } from "../../ui/part.ts";
import { styled } from "../../ui/styled.ts";
import { isOpen, setOpen } from "../../ui/tools.ts";
import { allLayersPicker, layerPicker, outputPicker } from "./activation-picker.ts";
import { diagram, pagers } from "./diagram.ts";
import { hasFreeOperation, operationsCaption } from "./layer-operations.ts";

function layerCount({ store, state, catalog }: Context): TemplateResult {
  const { layers } = state.experiment;
  const add = () => store.edit({ layers: [...layers, {}] });
  const remove = () => store.edit({ layers: layers.slice(0, -1) });
  return html`<div class="stepper layers" title=${helpOf("layers")}>
    ${iconButton("minus", "Remove a layer", remove, layers.length === 0)}
    <span>${countOf(layers.length, "hidden layer")}</span>
    ${iconButton("plus", "Add a layer", add, layers.length === catalog.limits.hiddenLayers)}
  </div>`;
}

function layerHead(context: Context, layer: FullLayer, index: number): TemplateResult {
  const { store, state, catalog } = context;
  const resize = (units: number) => store.edit({ layers: state.experiment.layers.with(index, { ...layer, units }) });
  const name = `layer ${index + 1}`;
  const stepper = () => html`<div class="stepper" title=${helpOf("units")}>
    ${iconButton("minus", `Remove a unit from ${name}`, () => resize(layer.units - 1), layer.units === 1)}
    ${numberInput(`Units in ${name}`, layer.units, resize, "1")}
    ${iconButton("plus", `Add a unit to ${name}`, () => resize(layer.units + 1), layer.units === catalog.limits.units)}
  </div>`;
  const control = `units${index + 1}`;
  return html`<div class="head">
    ${isShown(context, control) ? part(context, control, stepper) : html`<span class="caption">${countOf(layer.units, "unit")}</span>`}
    ${layerPicker(context, layer, index)}${operationsCaption(context, layer)}
  </div>`;
}

const labelledTools = () => tools().flatMap(({ name, label, help = "" }) => (label ? { name, label, help } : []));

function toolButtons(context: Context): TemplateResult {
  const buttons = labelledTools().map(({ name, label, help }) => {
    const opened = isOpen(context.state, name);
    return html`<button class="chip" data-tool=${name} aria-pressed=${opened} title=${help}
      @click=${() => setOpen(context, name, !opened)}>${label}</button>`;
  });
  return html`<div class="chips end" role="group" aria-label="Look inside">${buttons}</div>`;
}

export function networkPanel(context: Context): TemplateResult {
  const { experiment, shown } = context.state;
  const { layers } = experiment;
  const hasPictures = !!shown?.plane.image;
  return html`<section class="panel network" aria-label="Network" ${styled({ "--columns": layers.length + 2 })}>
    <div class="heading">
      <h2>Network<span class="caption roomy">${shown ? countOf(shown.plane.parameters, "parameter") : nothing}</span></h2>
      ${part(context, "layers", () => layerCount(context))}
      ${layers.length > 1 && (isFree(context, "activation") || hasFreeOperation(context)) ? allLayersPicker(context) : nothing}
      ${helpButton(context, "network", ["layers", "units", "activation", "norm", "dropout", "residual", hasPictures ? "tiles" : "weights", "output", ...labelledTools()])}
    </div>
    <div class="scroller">
      <div class="columns">
        <div class="row">
          <div class="head"><span class="caption">${hasPictures ? "Picture" : "Inputs"}</span></div>
          ${layers.map((layer, index) => layerHead(context, layer, index))}
          <div class="head"><span class="caption">Output</span>${outputPicker(context)}</div>
        </div>
        ${shown && isShown(context, "diagram") ? [diagram(context, shown), pagers(context, shown)] : nothing}
      </div>
    </div>
    <div class="key">
      ${
        hasPictures
          ? html`<span title=${helpOf("tiles")}><i class="swatch activity"></i>unit's output</span>`
          : html`<span><i class="swatch weight"></i>weight</span><span><i class="swatch bias"></i>bias</span>`
      }
      ${layers.some(({ residual }) => residual) ? html`<span>⊕ skip</span>` : nothing}
      <span><i class="swatch negative"></i>negative</span>
      <span><i class="swatch positive"></i>positive</span>
      ${panel(context, "inspect", toolButtons)}
    </div>
  </section>`;
}
