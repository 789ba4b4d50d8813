import type { PairSetup } from "../../../bindings/src/setup.ts";
import type { FullExperiment } from "../../../bindings/src/types/index.ts";
import { Slice } from "../../state/slice.ts";
import type { State } from "../../state/state.ts";
import type { Store } from "../../state/store.ts";

/** What the two sides are. */
export interface Plan {
  /** Train's settings, which both start from. */
  base: FullExperiment;
  setup: PairSetup;
  label: string;
  /** The usual values of the setting, and whether any other number will do too. */
  offered: string[];
  isNumber: boolean;
  /** `level` is missing where the side is the base itself. */
  sides: { level?: string; experiment: FullExperiment }[];
}

/** How the two runs stand. Without a plan, `fault` says why there are none. */
export interface Standing {
  /** What the link or the user asked for, as against the first offer. */
  chosen?: PairSetup;
  plan?: Plan;
  fault?: string;
  /** Each run has a store of its own. The states are taken when both have reached the same epoch. */
  runs: { store: Store; state: State }[];
  playing: boolean;
}

export const standing = new Slice<Standing | undefined>(undefined);
