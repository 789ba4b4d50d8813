import { formatTick } from "../../../bindings/src/format.ts";
import type { ActivationEntry, Curve, NumberOption } from "../../../bindings/src/types/index.ts";
import { Slice } from "../../state/slice.ts";
import { type Context, entryOf } from "../../ui/context.ts";

/** An activation with the options and learned parameters that its sliders have moved. */
export interface Specimen {
  name: string;
  numbers: Record<string, number>;
}

export interface Gallery {
  chosen: Specimen;
  /** Those that stay on the plots beside the chosen one. */
  pinned: Specimen[];
  /** The input at which the curves are read. */
  probe: number;
}

const gallery = new Slice<Gallery | undefined>(undefined);

/** The curves run from −REACH to REACH, with a point at each STEP. */
export const REACH = 4;
export const STEP = 0.025;

export function galleryOf({ state, catalog }: Context): Gallery {
  return gallery.of(state) ?? { chosen: usual(catalog.activations[0] as ActivationEntry), pinned: [], probe: 1 };
}

export function updateGallery(context: Context, part: Partial<Gallery>): void {
  const { store } = context;
  gallery.set(store, { ...galleryOf({ ...context, state: store.state }), ...part });
}

const usualSpecimens = new WeakMap<ActivationEntry, Specimen>();

export function usual(entry: ActivationEntry): Specimen {
  const specimen = usualSpecimens.get(entry) ?? { name: entry.name, numbers: {} };
  usualSpecimens.set(entry, specimen);
  return specimen;
}

export const numberOf = ({ numbers }: Specimen, option: NumberOption): number => numbers[option.name] ?? option.default;

export function numbersOf(specimen: Specimen, options: NumberOption[]): Record<string, number> {
  return Object.fromEntries(options.map((option) => [option.name, numberOf(specimen, option)]));
}

/** "Tanh", or "Tanh, steepness 2". */
export function titleOf({ catalog }: Context, specimen: Specimen): string {
  const { label, options, learned } = entryOf(catalog.activations, specimen.name);
  const moved = [...options, ...learned].filter((option) => numberOf(specimen, option) !== option.default);
  return [label, ...moved.map((option) => `${option.name} ${formatTick(numberOf(specimen, option))}`)].join(", ");
}

const curves = new WeakMap<Specimen, Curve>();

export function curveOf({ store, catalog }: Context, specimen: Specimen): Curve {
  const { name, options, learned } = entryOf(catalog.activations, specimen.name);
  const curve =
    curves.get(specimen) ??
    store.runtime.engine.curve({
      layer: { activation: name, ...numbersOf(specimen, options) },
      learned: numbersOf(specimen, learned),
      from: -REACH,
      to: REACH,
      points: (2 * REACH) / STEP + 1,
    });
  curves.set(specimen, curve);
  return curve;
}

export const readAt = (values: Float32Array, x: number): number => values[Math.round((x + REACH) / STEP)] as number;
