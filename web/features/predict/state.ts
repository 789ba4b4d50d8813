import { messageOf } from "../../state/faults.ts";
import { Slice } from "../../state/slice.ts";
import type { State } from "../../state/state.ts";
import type { Store } from "../../state/store.ts";
import type { Predictions } from "../../state/worker/predicting.ts";
import type { AtEpoch } from "../../state/worker/reports.ts";

/** With neither part, it is on its way. */
export interface Reply {
  predictions?: AtEpoch<Predictions>;
  problem?: string;
}

/** The rows outlast the dialog and the run, so that another network can be tried on them. */
const typed = new Slice("");
const isOpen = new Slice(false, "navigation");
const reply = new Slice<Reply | undefined>(undefined, "another run");

export const predictingOf = (state: State) =>
  isOpen.of(state) ? { text: typed.of(state), reply: reply.of(state) } : undefined;

export const typeRows = (store: Store, text: string) => typed.set(store, text);

/** Asks the network as it is now. A reply that comes after another question, or another run, is dropped. */
export async function predict(store: Store): Promise<void> {
  const text = typed.of(store.state);
  const waiting = text.trim() ? {} : undefined;
  reply.set(store, waiting);
  if (!waiting) return;
  const answer: Reply = await store.run
    .ask((run) => run.reports.predictions(text))
    .then(
      (predictions) => ({ predictions }),
      (error) => ({ problem: messageOf(error) }),
    );
  if (reply.of(store.state) === waiting) reply.set(store, answer);
}

export function openPredictions(store: Store): Promise<void> {
  isOpen.set(store, true);
  return predict(store);
}

export const closePredictions = (store: Store) => isOpen.set(store, false);
