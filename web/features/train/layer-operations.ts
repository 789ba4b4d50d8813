// A hidden layer's norm, dropout and skip connection, in its menu.

import { html, nothing } from "lit";
import { formatShare } from "../../../bindings/src/format.ts";
import type { FullLayer, Layer } from "../../../bindings/src/types/index.ts";
import { type Context, entryOf } from "../../ui/context.ts";
import { checkbox, select, shareSlider } from "../../ui/controls.ts";
import { isFree, isShown, part } from "../../ui/part.ts";

const CONTROLS = ["norm", "dropout", "residual"];

export const hasFreeOperation = (context: Context): boolean => CONTROLS.some((name) => isFree(context, name));

/** The controls of one layer, or without `only` of all layers at once. */
export function operationControls(context: Context, only?: number): unknown {
  const { store, state, catalog } = context;
  const { layers, features } = state.experiment;
  if (!CONTROLS.some((name) => isShown(context, name))) return nothing;
  const chosen = layers.filter((_, index) => only === undefined || index === only);
  const inputsOf = (layer: FullLayer) =>
    layers[layers.indexOf(layer) - 1]?.units ?? features?.length ?? state.shown?.plane.inputs.length;
  const normable = chosen.filter(({ activation }) => entryOf(catalog.activations, activation).hasBias);
  const skippable = chosen.filter((layer) => layer.units === inputsOf(layer));
  const set = (some: FullLayer[], change: Layer, dragging = false) =>
    store.edit(
      { layers: layers.map((layer) => (some.includes(layer) ? { ...layer, ...change } : layer)) },
      { dragging },
    );

  const norms = new Set(normable.map(({ norm = "none" }) => norm));
  const norm = () =>
    select(
      "norm",
      [...catalog.norms, ...(norms.size > 1 ? [{ name: "", label: "Mixed", disabled: true }] : [])],
      norms.size > 1 ? "" : ([...norms][0] ?? "none"),
      (name) => set(normable, { norm: name as Layer["norm"] }),
    );
  const shares = new Set(chosen.map(({ dropout = 0 }) => dropout));
  const dropout = () =>
    shareSlider("dropout", {
      value: Math.max(...shares),
      text: shares.size > 1 ? "mixed" : undefined,
      range: catalog.ranges.dropout,
      set: (share, dragging) => set(chosen, { dropout: share }, dragging),
    });
  const isSkipped = skippable.length > 0 && skippable.every(({ residual }) => residual);
  const skip = () => checkbox("residual", isSkipped, (residual) => set(skippable, { residual }));
  const ifPossible = (some: FullLayer[], control: () => unknown) => () =>
    html`<fieldset class="locked" ?disabled=${some.length === 0}>${control()}</fieldset>`;
  const [first] = chosen;
  const whyNoSkip =
    first && only !== undefined
      ? `A skip needs as many units as the layer has inputs: ${inputsOf(first)}.`
      : "A skip needs a layer with as many units as inputs.";
  return html`<div class="operations">
    ${part(context, "norm", ifPossible(normable, norm))}${part(context, "dropout", dropout)}
    ${part(context, "residual", ifPossible(skippable, skip))}
    ${skippable.length === 0 && isFree(context, "residual") ? html`<p class="note">${whyNoSkip}</p>` : nothing}
  </div>`;
}

/** Says under a layer's menu what the diagram does not draw. */
export function operationsCaption({ catalog }: Context, { norm, dropout }: FullLayer): unknown {
  const words = [norm && entryOf(catalog.norms, norm).label, dropout && `Dropout ${formatShare(dropout)}`];
  return words.filter(Boolean).map((word) => html`<span class="caption operation" title=${word}>${word}</span>`);
}
