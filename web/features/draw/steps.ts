import type { FullExperiment } from "../../../bindings/src/types/index.ts";
import { fingerprint } from "../../state/fingerprint.ts";
import type { Sketch } from "./sketch.ts";

/** One state of the plot, which Undo can return to. */
export interface Step {
  data: FullExperiment["data"];
  /** Points too few to train on, or none at all. They only cover `data`, whose run is left as it was. */
  draft?: Sketch;
}

export interface Steps {
  past: Step[];
  present: Step;
  future: Step[];
}

const MOST_UNDONE = 100;

export const followedBy = ({ past, present }: Steps, next: Step): Steps => ({
  past: [...past, present].slice(-MOST_UNDONE),
  present: next,
  future: [],
});

/** Other data that a tile, a file or Back has brought counts as a step, so that Undo returns to the last stroke. */
export function caughtUp(steps: Steps, data: Step["data"]): Steps {
  const { present } = steps;
  const isSame = fingerprint(present.data) === fingerprint(data);
  return isSame ? { ...steps, present: { ...present, data } } : followedBy(steps, { data });
}

/** After an undo, which takes a step from the past, or a redo. */
export function moved(steps: Steps, from: "past" | "future"): Steps | undefined {
  const present = steps[from].at(-1);
  const to = from === "past" ? "future" : "past";
  return present && { ...steps, [from]: steps[from].slice(0, -1), present, [to]: [...steps[to], steps.present] };
}
