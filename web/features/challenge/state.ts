import type { FullExperiment } from "../../../bindings/src/types/index.ts";
import { Slice } from "../../state/slice.ts";
import type { State } from "../../state/state.ts";
import type { Store } from "../../state/store.ts";

/** In a course system, the student's best score on a challenge, which is given as JSON text, and its answer. */
interface Best {
  challenge: string;
  score: number;
  answer?: FullExperiment;
}

const kept = new Slice<Best | undefined>(undefined);

export const bestOf = (state: State) => kept.of(state);
export const keepBest = (store: Store, best: Best) => kept.set(store, best);
