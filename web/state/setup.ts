// Between the state and the setup that a link holds.
import { SETUP_KEYS, type Setup, type SetupKey } from "../../bindings/src/setup.ts";
import type { Aside, Challenge } from "../../bindings/src/types/index.ts";
import { lastChangeEpoch } from "./changes.ts";
import type { Bookmark } from "./run.ts";
import type { Runtime } from "./runtime.ts";
import type { State } from "./state.ts";

/** The part of what is set aside whose control passes a test. A name such as "features:2" starts with its control. */
export function asideWhere(aside: Aside, test: (control: string) => boolean): Aside | undefined {
  const entries = Object.entries(aside).filter(([name]) => test(name.split(":")[0] ?? ""));
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function setupOf(state: State, rewoundTo: number | undefined): Setup {
  const { view, lesson, compare, pair, aside, fixed } = state;
  const keys = (Object.keys(SETUP_KEYS) as SetupKey[]).filter((key) => key !== "epoch");
  return {
    ...Object.fromEntries(keys.map((key) => [key, state[key]])),
    view: view === "train" && !lesson && !compare && !pair ? undefined : view,
    epoch: rewoundTo,
    // Weights that were left behind would make the link long, and Back leads to them.
    aside: asideWhere(aside, (control) => control !== "weights" || fixed.includes(control)),
  };
}

/** In a challenge, the run that a check would make of this one, so that what the student watches is what is graded. */
export function asGraded({ engine }: Runtime, { challenge, task, fixed }: State, run: Bookmark): Bookmark {
  if (!task) return run;
  const experiment = engine.ask("gradedPart", { challenge: challenge as Challenge, answer: run.experiment });
  const { aside } = engine.hold({ base: task.experiment, fixed: fixed.filter((name) => name !== "seed") }, experiment);
  const epoch = lastChangeEpoch(run.experiment) > 0 ? 0 : run.epoch;
  return { experiment, epoch, aside: { ...run.aside, ...asideWhere(aside, (control) => fixed.includes(control)) } };
}
