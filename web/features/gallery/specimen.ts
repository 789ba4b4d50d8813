import { formatTick } from "../../../bindings/src/format.ts";
import type { ActivationEntry, Curve, Layer, NumberOption } from "../../../bindings/src/types/index.ts";
import { Slice } from "../../state/slice.ts";
import { type Context, entryOf } from "../../ui/context.ts";
import { EXAMPLES, FORMULA, formulaKeys, learnedOptions } from "../formula/activation.ts";
import { typeset } from "../formula/editor.ts";
import { curveAcross, REACH, STEP } from "./traces.ts";

/** An activation with the options and learned parameters that its sliders have moved. */
export interface Specimen {
  name: string;
  numbers: Record<string, number>;
  /** For one that is typed, in which case `numbers` has every name that it learns. */
  formula?: string;
}

export interface Gallery {
  chosen: Specimen;
  /** Those that stay on the plots beside the chosen one. */
  pinned: Specimen[];
  /** The input at which the curves are read. */
  probe: number;
  /** The text in the field of the typed one, and the last specimen that was read from it without a mistake. */
  typed?: { text: string; specimen: Specimen };
}

const gallery = new Slice<Gallery | undefined>(undefined);

export function galleryOf({ state, catalog }: Context): Gallery {
  return gallery.of(state) ?? { chosen: usual(catalog.activations[0] as ActivationEntry), pinned: [], probe: 1 };
}

export function updateGallery(context: Context, part: Partial<Gallery>): void {
  const { store } = context;
  gallery.set(store, { ...galleryOf({ ...context, state: store.state }), ...part });
}

const FIRST_FORMULA: Specimen = { name: FORMULA, formula: EXAMPLES[0], numbers: { a: 1 } };
const usualSpecimens = new WeakMap<ActivationEntry, Specimen>();

export function usual(entry: ActivationEntry): Specimen {
  const specimen =
    usualSpecimens.get(entry) ?? (entry.name === FORMULA ? FIRST_FORMULA : { name: entry.name, numbers: {} });
  usualSpecimens.set(entry, specimen);
  return specimen;
}

export const numberOf = ({ numbers }: Specimen, option: NumberOption): number => numbers[option.name] ?? option.default;

function numbersOf(specimen: Specimen, options: NumberOption[]): Record<string, number> {
  return Object.fromEntries(options.map((option) => [option.name, numberOf(specimen, option)]));
}

export function choose(context: Context, chosen: Specimen, text = chosen.formula): void {
  updateGallery(context, { chosen, ...(text !== undefined && { typed: { text, specimen: chosen } }) });
}

/** After a mistake, the last good formula stays on the plots. */
export function typeFormula(context: Context, text: string): void {
  const { chosen } = galleryOf({ ...context, state: context.store.state });
  const { mistake, learned } = typeset(context, { use: "activation", formula: text, learned: chosen.numbers });
  choose(context, mistake ? chosen : { name: FORMULA, formula: text, numbers: learned }, text);
}

/** The catalog's entry, with what a formula learns filled in. */
export function entryFor({ catalog }: Context, { name, formula, numbers }: Specimen): ActivationEntry {
  const entry = entryOf(catalog.activations, name);
  return formula === undefined ? entry : { ...entry, learned: learnedOptions(catalog, numbers) };
}

/** The keys that give a layer this activation. */
export function keysOf(context: Context, specimen: Specimen): Layer {
  if (specimen.formula !== undefined) return formulaKeys(specimen.formula, specimen.numbers);
  const { name, options, learned } = entryFor(context, specimen);
  const starts = learned.length > 0 ? numbersOf(specimen, learned) : undefined;
  return { activation: name, ...numbersOf(specimen, options), learned: starts };
}

/** "Tanh", or "Tanh, steepness 2". */
export function titleOf(context: Context, specimen: Specimen): string {
  const { label, options, learned } = entryFor(context, specimen);
  const { formula } = specimen;
  const named = [...options, ...learned].filter((option) => formula || numberOf(specimen, option) !== option.default);
  return [formula ?? label, ...named.map((one) => `${one.name} ${formatTick(numberOf(specimen, one))}`)].join(", ");
}

const curves = new WeakMap<Specimen, Curve>();

export function curveOf(context: Context, specimen: Specimen): Curve {
  const curve = curves.get(specimen) ?? curveAcross(context, { layer: keysOf(context, specimen) });
  curves.set(specimen, curve);
  return curve;
}

export const readAt = (values: Float32Array, x: number): number => values[Math.round((x + REACH) / STEP)] as number;
