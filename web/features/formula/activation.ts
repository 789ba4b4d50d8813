// What the gallery and a layer's menu have in common for an activation that is typed.
import { html, nothing } from "lit";
import type { Catalog, Layer, NumberOption } from "../../../bindings/src/types/index.ts";
import type { Context } from "../../ui/context.ts";
import { isFree, isShown } from "../../ui/part.ts";

export const FORMULA = "formula";
export const LABEL = "Formula of z; a letter such as a is learned";
export const EXAMPLES = ["z * sigmoid(a * z)", "z + sin(a * z)^2 / a", "max(z, 0)^2", "exp(-z^2)"] as const;

/** A slider's description for each name that a formula learns. */
export function learnedOptions({ ranges }: Catalog, learned: Layer["learned"] = {}): NumberOption[] {
  return Object.entries(learned).map(([name, start]) => ({
    ...ranges.learned,
    name,
    description: `${name}.`,
    default: start,
    isWhole: false,
    isPositive: false,
  }));
}

/** The keys of a typed activation. A formula that learns nothing has no `learned`. */
export function formulaKeys(formula: string, learned: Record<string, number>): Layer {
  return { activation: FORMULA, formula, learned: Object.keys(learned).length > 0 ? learned : undefined };
}

/** `layersOf` gives Train's hidden layers with the formula in each. */
export function raceButton(context: Context, layersOf: () => Layer[], isReady: boolean): unknown {
  const { store, state, catalog } = context;
  const canHaveLayers = state.experiment.layers.length > 0 || isFree(context, "layers");
  if (
    !canHaveLayers ||
    !isFree(context, "activation") ||
    !isShown(context, "views") ||
    !isShown(context, "comparePlan")
  )
    return nothing;
  const race = () => {
    try {
      const base = store.runtime.engine.choose(store.choices, { layers: layersOf() }).experiment;
      const levels = catalog.activations.map(({ label }) => label);
      store.navigate({ view: "compare", compare: { base, factors: [{ name: "activation", levels }] } });
    } catch (error) {
      store.refuse(error);
    }
  };
  return html`<button aria-disabled=${!isReady} @click=${() => isReady && race()}
    title="Trains your network with this formula and with every built-in activation, on many seeds each.">Race it</button>`;
}
