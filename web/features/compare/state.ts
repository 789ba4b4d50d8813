import type { ComparisonSetup } from "../../../bindings/src/setup.ts";
import type {
  ComparisonResult,
  ComparisonSpec,
  FullExperiment,
  Goal,
  Plane,
  RunRecord,
  Variation,
} from "../../../bindings/src/types/index.ts";
import { Slice } from "../../state/slice.ts";
import type { State } from "../../state/state.ts";
import type { Store } from "../../state/store.ts";

export interface Contest {
  /** Its base. Train may have moved on since. */
  experiment: FullExperiment;
  setup: Omit<ComparisonSetup, "base">;
  /** Whether weights that were set by hand are left out of its runs. */
  hadWeights?: boolean;
  /** The rest is missing if the setup was refused. */
  fault?: string;
  spec?: ComparisonSpec;
  factors?: Variation["factors"];
  /** For each variant, the label of a fixed control that keeps its runs from being opened in Train, or "". */
  locks?: string[];
  result?: ComparisonResult;
  planes?: Plane[];
  suggestedGoal?: Goal;
  /** By run. It fills in place, and `result` changes whenever it has. */
  records: RunRecord[];
  running: boolean;
}

const contest = new Slice<Contest | undefined>(undefined);
/** The cell of a grid whose row is shown in detail, and whether every seed has its plot. */
const detail = new Slice({ focusedVariant: 0, wholeWall: false });

export const contestOf = (state: State) => contest.of(state);
export const detailOf = (state: State) => detail.of(state);

export const showContest = (store: Store, latest: Contest) => contest.set(store, latest);
export const resetDetail = (store: Store) => detail.set(store, detail.initial);
export const focusVariant = (store: Store, focusedVariant: number) => detail.update(store, { focusedVariant });
export const showWholeWall = (store: Store) => detail.update(store, { wholeWall: true });
