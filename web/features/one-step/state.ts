import { Slice } from "../../state/slice.ts";
import type { State } from "../../state/state.ts";
import type { Store } from "../../state/store.ts";

/** The training row that the step takes, and how far it has got. */
const step = new Slice({ row: 0, stage: 0 });

export const stepOf = (state: State) => step.of(state);
export const followRow = (store: Store, row: number) => step.update(store, { row });
export const goToStage = (store: Store, stage: number) => step.update(store, { stage });
