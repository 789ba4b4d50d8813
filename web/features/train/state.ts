import type { Place } from "../../../bindings/src/figures/diagram-layout.ts";
import type { Size } from "../../../bindings/src/figures/marks.ts";
import { Slice } from "../../state/slice.ts";
import type { State } from "../../state/state.ts";
import type { Store } from "../../state/store.ts";

/** How large the diagram is on the screen, and whether the result stands beside it. */
export const diagramRoom = new Slice<(Size & { isBeside: boolean }) | undefined>(undefined);
const pointedAt = new Slice<Place | undefined>(undefined, "another run");
const logScale = new Slice(false);
/** The user's choice, which holds until the setup's `notest` changes. */
const testPoints = new Slice<{ areShown: boolean; notest?: boolean } | undefined>(undefined);

export const placePointedAt = (state: State) => pointedAt.of(state);
export const isLogScale = (state: State) => logScale.of(state);

export function showsTestPoints(state: State): boolean {
  const chosen = testPoints.of(state);
  return chosen && chosen.notest === state.notest ? chosen.areShown : !state.notest;
}

export const pointAt = (store: Store, place?: Place) => pointedAt.set(store, place);
export const toggleLogScale = (store: Store) => logScale.set(store, !isLogScale(store.state));

export function toggleTestPoints(store: Store): void {
  testPoints.set(store, { areShown: !showsTestPoints(store.state), notest: store.state.notest });
}
