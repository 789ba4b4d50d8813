import { type Place, widthOf } from "../../../bindings/src/figures/diagram-layout.ts";
import type {
  FullExperiment,
  Plane,
  UnitAddress,
  WeightAddress,
  WeightChoice,
} from "../../../bindings/src/types/index.ts";
import { Slice } from "../../state/slice.ts";
import type { Shown, State } from "../../state/state.ts";
import type { Store } from "../../state/store.ts";
import type { Context } from "../../ui/context.ts";
import { features } from "../../ui/features.ts";
import { isShown } from "../../ui/part.ts";
import { isOpen, setOpen } from "../../ui/tools.ts";

/** Stands for the input of a unit whose weight has not been chosen. */
const ANY_INPUT = -1;
const FIRST_WEIGHT: Required<Place> = { column: 1, unit: 0, input: ANY_INPUT, piece: 0 };

/** The unit that the inspector shows, and the weight that Backpropagation follows. */
const selected = new Slice(FIRST_WEIGHT);
/** Whether pictures leave the selected unit out. Training uses every unit, and so must the pictures of it. */
const switchedOff = new Slice(false, "training");
/** The place on the plot's axes that the pointer is over. */
const probed = new Slice<number[] | undefined>(undefined, "another run");

export const isSwitchedOff = (state: State): boolean => switchedOff.of(state);
export const switchOff = (store: Store, isOff: boolean) => switchedOff.set(store, isOff);
export const probeAt = (store: Store, place?: number[]) => probed.set(store, place);

/** A click on the diagram opens the inspector, unless it is choosing a weight for another tool. */
export function select(context: Context, place: Place): void {
  const { store } = context;
  const { column, unit, input = ANY_INPUT, piece = 0 } = place;
  selected.set(store, { column, unit, input, piece });
  switchOff(store, false);
  if (isOpen(store.state, "unit") || features.some(({ onSelect }) => onSelect?.(context, place))) return;
  if (!isOpen(store.state, "step") && isShown(context, "inspect")) {
    setOpen(context, "unit", true);
  }
}

function fitted(experiment: FullExperiment, plane: Plane, place: Required<Place>): Required<Place> {
  const { column, unit, input, piece } = place;
  const pieces = Number(experiment.layers[column - 1]?.pieces ?? 1);
  if (column > experiment.layers.length + 1 || unit >= widthOf(experiment, plane, column)) return FIRST_WEIGHT;
  const hasWeight = input < widthOf(experiment, plane, column - 1) && piece < pieces;
  return hasWeight ? place : { column, unit, input: ANY_INPUT, piece: 0 };
}

/** The selection outlives a change of shape, so that a student can add a unit and go on looking at the same one. */
export function selectedWeight(state: State, plane: Plane): WeightAddress {
  const { column, input, ...rest } = fitted(state.experiment, plane, selected.of(state));
  // A picture's first pixel is nearly always blank, and nothing happens to its weights.
  const { width = 0, height = 0 } = (column === 1 && plane.image) || {};
  const usual = Math.floor(height / 2) * width + Math.floor(width / 2);
  return { layer: column - 1, ...rest, input: input === ANY_INPUT ? usual : input };
}

/** What the user has not chosen is left to the core, which finds a weight that this example changes. */
export function followedWeight(state: State, plane: Plane): WeightChoice {
  const place = fitted(state.experiment, plane, selected.of(state));
  const { layer, unit, piece, input } = selectedWeight(state, plane);
  // The inspector and Backpropagation share one selection.
  if (isOpen(state, "unit")) return { layer, unit, piece, input };
  return {
    layer,
    piece,
    unit: place === FIRST_WEIGHT ? undefined : unit,
    input: place.input === ANY_INPUT && plane.image ? undefined : input,
  };
}

/** The hidden unit that pictures leave out, if any. */
export function unitsOff(state: State, plane: Plane): UnitAddress[] {
  const { layer, unit } = selectedWeight(state, plane);
  return isSwitchedOff(state) && layer < state.experiment.layers.length ? [{ layer, unit }] : [];
}

/** The inputs at the pointer, whose way through the network is written on the diagram. */
export function probedRow(state: State, plane: Plane): number[] | undefined {
  const place = probed.of(state);
  if (!place || plane.image || unitsOff(state, plane).length > 0) return;
  return plane.centre.map((centre, column) => place[plane.axes.findIndex((axis) => axis.column === column)] ?? centre);
}

/** The unit, and the weight of it, that this frame was made for. */
export function selectionOf({ frame: { questions, explainStep } }: Shown): Place | undefined {
  const weight = explainStep?.weight?.address;
  const address = weight ?? questions.unit?.[0];
  return address && { ...weight, column: address.layer + 1, unit: address.unit };
}
