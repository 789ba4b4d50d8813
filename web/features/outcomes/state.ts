import type { Outcomes, Plane } from "../../../bindings/src/types/index.ts";
import { Slice } from "../../state/slice.ts";
import type { State } from "../../state/state.ts";
import type { Store } from "../../state/store.ts";
import { isTable } from "../../state/worker/flat-table.ts";

const side = new Slice<Outcomes["side"] | undefined>(undefined);

/** The rows whose outcomes the result shows in place of a table's plot, if it does. */
export function outcomesSide(state: State, plane: Plane): Outcomes["side"] | undefined {
  const chosen = isTable(state.experiment.data) ? side.of(state) : undefined;
  return chosen && (plane.test.count > 0 ? chosen : "train");
}

export const showOutcomes = (store: Store, chosen?: Outcomes["side"]) => side.set(store, chosen);
