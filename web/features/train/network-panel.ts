import { html, nothing, type TemplateResult } from "lit";
import { columnShares, widthsOf } from "../../../bindings/src/figures/diagram-layout.ts";
import { countOf } from "../../../bindings/src/format.ts";
import type { FullLayer } from "../../../bindings/src/types/index.ts";
import type { Context } from "../../ui/context.ts";
import { helpButton, iconButton, numberInput } from "../../ui/controls.ts";
import { tools } from "../../ui/features.ts";
import { helpOf } from "../../ui/help.ts";
import { type IconName, icon } from "../../ui/icons.ts";
import { isFree, isShown, panel } from "../../ui/part.ts";
import { pointable } from "../../ui/pointing.ts";
import { roving } from "../../ui/roving.ts";
import { styled } from "../../ui/styled.ts";
import { isOpen, setOpen } from "../../ui/tools.ts";
import { allLayersPicker, layerPicker, outputPicker } from "./activation-picker.ts";
import { diagram } from "./diagram.ts";
import { diagramNotes } from "./first-visit.ts";
import { hasFreeOperation, operationsCaption } from "./layer-operations.ts";

function layerCount({ store, state, catalog }: Context): TemplateResult {
  const { layers } = state.experiment;
  const add = () => store.edit({ layers: [...layers, {}] });
  const remove = () => store.edit({ layers: layers.slice(0, -1) });
  return html`<div class="stepper layers" role="toolbar" aria-label="Hidden layers" title=${helpOf("layers")} ${roving()}>
    ${iconButton("minus", "Remove a layer", remove, layers.length === 0)}
    <span>${countOf(layers.length, "hidden layer")}</span>
    ${iconButton("plus", "Add a layer", add, layers.length === catalog.limits.hiddenLayers)}
  </div>`;
}

/** The controls that open from a layer's picker. */
const IN_PICKER = ["activation", "bias", "norm", "dropout", "residual"];

function layerHead(context: Context, layer: FullLayer, index: number): TemplateResult {
  const { store, state, catalog } = context;
  const resize = (units: number) => store.edit({ layers: state.experiment.layers.with(index, { ...layer, units }) });
  const name = `layer ${index + 1}`;
  // The field between them takes the up and down arrows, so the Tab key passes these by.
  const by = (picture: IconName, label: string, units: number) => {
    const isPast = units < 1 || units > catalog.limits.units;
    return html`<button class="quiet square" tabindex="-1" aria-label=${label} title=${label} aria-disabled=${isPast}
      @click=${() => isPast || resize(units)}>${icon(picture)}</button>`;
  };
  const stepper = html`<div class="stepper" title=${helpOf("units")}>
    ${by("minus", `Remove a unit from ${name}`, layer.units - 1)}
    ${numberInput(`Units in ${name}`, layer.units, resize, "1")}
    ${by("plus", `Add a unit to ${name}`, layer.units + 1)}
  </div>`;
  return html`<div class="head">
    ${isFree(context, `units${index + 1}`) ? pointable(context, ["units", `units${index + 1}`], stepper) : html`<span class="caption">${countOf(layer.units, "unit")}</span>`}
    ${pointable(context, IN_PICKER, layerPicker(context, layer, index))}${operationsCaption(context, layer)}
  </div>`;
}

const labelledTools = () => tools().flatMap(({ name, label, help = "" }) => (label ? { name, label, help } : []));

function toolButtons(context: Context): TemplateResult {
  const buttons = labelledTools().map(({ name, label, help }) => {
    const opened = isOpen(context.state, name);
    return html`<button class="chip" data-tool=${name} aria-pressed=${opened} title=${help}
      @click=${() => setOpen(context, name, !opened)}>${label}</button>`;
  });
  return html`<div class="chips end" role="group" aria-label="Look inside" ${roving()}>${buttons}</div>`;
}

export function networkPanel(context: Context): TemplateResult {
  const { experiment, shown } = context.state;
  const { layers } = experiment;
  const hasPictures = !!shown?.plane.image;
  const shares = shown
    ? columnShares(shown.plane, widthsOf(experiment, shown.plane))
    : Array(layers.length + 2).fill(1);
  return html`<section class="panel network" aria-label="Network">
    <div class="heading">
      <h2>Network<span class="caption roomy">${shown ? countOf(shown.plane.parameters, "parameter") : nothing}</span></h2>
      ${isFree(context, "layers") ? pointable(context, ["layers"], layerCount(context)) : nothing}
      ${layers.length > 1 && (isFree(context, "activation") || hasFreeOperation(context)) ? pointable(context, IN_PICKER, allLayersPicker(context)) : nothing}
      ${helpButton(context, "network", ["layers", "units", "activation", "norm", "dropout", "residual", hasPictures ? "tiles" : "weights", "output", ...labelledTools()])}
    </div>
    <div class="heads" ${styled({ "grid-template-columns": shares.map((share) => `minmax(0, ${share}fr)`).join(" ") })}>
      <div class="head"><span class="caption">${hasPictures ? "Picture" : "Inputs"}</span></div>
      ${layers.map((layer, index) => layerHead(context, layer, index))}
      <div class="head"><span class="caption">Output</span>${pointable(context, ["output", "bias"], outputPicker(context))}</div>
    </div>
    ${shown && isShown(context, "diagram") ? pointable(context, ["diagram", "weights"], diagram(context, shown)) : nothing}${diagramNotes(context)}
    <div class="key">
      ${
        hasPictures
          ? html`<span title=${helpOf("tiles")}><i class="swatch activity"></i>unit's output</span>`
          : html`<span class="roomy"><i class="swatch weight"></i>weight</span><span><i class="swatch bias"></i>bias</span>`
      }
      ${layers.some(({ residual }) => residual) ? html`<span>⊕ skip</span>` : nothing}
      <span><i class="swatch negative"></i>negative</span>
      <span><i class="swatch positive"></i>positive</span>
      ${panel(context, "inspect", toolButtons)}
    </div>
  </section>`;
}
