// Outside a course system, the browser keeps a student's last answer, so that closing the tab does not lose it.
import { withGivenRows, withoutGivenRows } from "../../bindings/src/challenge/rows.ts";
import { shortName } from "../../bindings/src/pack/short-name.ts";
import { recall, remember } from "../state/remembered.ts";
import type { Store } from "../state/store.ts";
import { isSameExperiment } from "../state/worker/flat-table.ts";

/** In characters. A student's own large table would fill the browser's storage. */
const LONGEST = 100_000;

/** The answer is only offered, since it may be that of another student at the same computer. */
export function keepAnswerInBrowser(events: EventTarget, store: Store): void {
  const { challenge, task, experiment } = store.state;
  if (!task) return;
  const key = `answer.${shortName(JSON.stringify(challenge))}`;
  const isAtStart = () => isSameExperiment(store.state.experiment, task.experiment);
  events.addEventListener("change", () => {
    if (store.state.challenge !== challenge) return;
    const answer = withoutGivenRows(store.state.experiment, task.experiment);
    if (JSON.stringify(answer).length <= LONGEST) remember(key, isAtStart() ? null : answer);
  });
  const kept = recall(key);
  if (!kept || !isSameExperiment(experiment, task.experiment)) return;
  const act = () => {
    try {
      store.open(store.runtime.engine.hold(store.choices, withGivenRows(kept, task.experiment)).experiment);
    } catch (error) {
      store.refuse(error);
    }
  };
  store.notify("This browser has earlier work on this challenge.", { label: "Open it", act });
}
