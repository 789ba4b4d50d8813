// The parameters that can be an axis, and what the page calls them.
import { range } from "d3-array";
import { widthOf } from "../../../bindings/src/figures/diagram-layout.ts";
import type { Catalog, ParameterChoice } from "../../../bindings/src/types/index.ts";
import { entryOf, type Shown } from "../../ui/context.ts";
import { sourceName, unitName } from "../../ui/unit-names.ts";

export type Pair = [ParameterChoice, ParameterChoice];

/** Equal for two ways of writing one parameter. */
export const keyOf = ({ layer, unit, name, piece = 0, input }: ParameterChoice): string =>
  [layer, unit, name, piece, name === "w" ? input : 0].join();

/** All that a unit learns, its weights first. Nothing if there is no such unit. */
export function parametersOf({ experiment, plane }: Shown, catalog: Catalog, layer = -1, unit = -1): ParameterChoice[] {
  const { layers, output } = experiment;
  const spec: (typeof layers)[number] | undefined = layer === layers.length ? { ...output, units: 0 } : layers[layer];
  if (!spec || !range(widthOf(experiment, plane, layer + 1)).includes(unit)) return [];
  const ofSum = [...(spec.bias ? ["b"] : []), ...(spec.norm && spec.norm !== "none" ? ["gain", "shift"] : [])];
  const learned = spec.formula
    ? Object.keys(spec.learned ?? {}).map((name) => `learned.${name}`)
    : entryOf(catalog.activations, spec.activation).learned.map(({ name }) => name);
  const ofPiece = (piece: number) => {
    const own = { layer, unit, ...(piece > 0 && { piece }) };
    const weights = range(widthOf(experiment, plane, layer)).map((input) => ({ ...own, name: "w", input }));
    return [...weights, ...ofSum.map((name) => ({ ...own, name }))];
  };
  return [...range(Number(spec.pieces ?? 1)).flatMap(ofPiece), ...learned.map((name) => ({ layer, unit, name }))];
}

/** The first two parameters, if the network has two. A picture's first pixels are blank, so there it is the output's. */
export function usualPair(shown: Shown, catalog: Catalog): Pair | undefined {
  const layer = shown.plane.image ? shown.experiment.layers.length : 0;
  const [first, second] = [
    ...parametersOf(shown, catalog, layer, 0),
    ...parametersOf(shown, catalog, layer, 1),
    ...parametersOf(shown, catalog, layer + 1, 0),
  ];
  return first && second && [first, second];
}

const NAMES: Record<string, string> = { b: "bias", gain: "scale γ", shift: "shift β" };

export function parameterName(shown: Shown, { layer, name, piece, input = 0 }: ParameterChoice): string {
  const own = name === "w" ? `weight from ${sourceName(shown, layer + 1, input)}` : NAMES[name];
  return (own ?? name.replace("learned.", "")) + (piece ? `, piece ${piece + 1}` : "");
}

export const fullName = (shown: Shown, axis: ParameterChoice): string =>
  `${unitName(shown, axis.layer + 1, axis.unit)}: ${parameterName(shown, axis)}`;
