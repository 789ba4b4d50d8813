import type { Outcomes, Plane } from "../../../bindings/src/types/index.ts";
import { Slice } from "../../state/slice.ts";
import type { State } from "../../state/state.ts";
import type { Store } from "../../state/store.ts";
import { isTable } from "../../state/worker/flat-table.ts";

/** What the result shows in place of a table's plot: the outcomes of one side's rows, or which inputs matter. */
type Choice = Outcomes["side"] | "importance";

const choice = new Slice<Choice | undefined>(undefined);

/** A table of pictures has no features, and has views of its own. */
const choiceOf = (state: State) =>
  isTable(state.experiment.data) && state.experiment.features ? choice.of(state) : undefined;

export const showsImportance = (state: State): boolean => choiceOf(state) === "importance";

/** The rows whose outcomes the result shows, if it does. */
export function outcomesSide(state: State, plane: Plane): Outcomes["side"] | undefined {
  const chosen = choiceOf(state);
  if (!chosen || chosen === "importance") return;
  return plane.test.count > 0 ? chosen : "train";
}

export const showOutcomes = (store: Store, chosen?: Choice) => choice.set(store, chosen);
