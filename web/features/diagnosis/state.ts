import type { Finding } from "../../../bindings/src/types/index.ts";
import { Slice } from "../../state/slice.ts";
import type { State } from "../../state/state.ts";

/** What the trials have shown of the run on show. The explainer clears it as soon as that is another run. */
export interface Explanation {
  /** `asking` waits for the user, because the trials would take long or could not be made. */
  stage: "asking" | "trying" | "done";
  isCostly?: boolean;
  /** The last answer stays while a newer one is worked out. */
  answer?: { findings: Finding[]; epoch: number; epochs: number };
}

export const explanation = new Slice<Explanation | undefined>(undefined, "another run");

/** The tried findings if there are any, and otherwise the instant ones. A run that has recovered has none. */
export function findingsOnShow(state: State): Finding[] {
  const answer = explanation.of(state)?.answer;
  if (!answer || state.findings.length === 0) return state.findings;
  if (answer.epoch === state.shown?.frame.metrics.epoch) return answer.findings;
  // The run has gone on since, so its measurements are taken from the instant look where that has them.
  return answer.findings.map((tried) => {
    const fresh = state.findings.find(({ title }) => title === tried.title);
    return fresh ? { ...fresh, remedies: tried.remedies } : tried;
  });
}
