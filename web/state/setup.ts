// Between the state and the setup that a link holds.
import { SETUP_KEYS, type Setup, type SetupKey } from "../../bindings/src/setup.ts";
import type { Aside } from "../../bindings/src/types/choices.ts";
import type { FullExperiment } from "../../bindings/src/types/experiment.ts";
import { lastChangeEpoch } from "./changes.ts";
import type { Bookmark } from "./run.ts";
import type { Runtime } from "./runtime.ts";
import type { State } from "./state.ts";

/** The choices of these controls. A name such as "activation:1" stands for one choice of its control. */
function asideOf(controls: string[], aside: Aside): Aside {
  const isWanted = (name: string) => controls.includes(name) || controls.includes(name.split(":")[0] ?? "");
  return Object.fromEntries(Object.entries(aside).filter(([name]) => isWanted(name)));
}

export function setupOf(state: State, rewoundTo: number | undefined): Setup {
  const { view, lesson, compare, experiment, fixed } = state;
  const keys = (Object.keys(SETUP_KEYS) as SetupKey[]).filter((key) => key !== "epoch");
  // Without a hidden layer, the first one's activation is a setting that has nowhere else to be kept.
  const aside = asideOf(experiment.layers.length === 0 ? [...fixed, "activation:1"] : fixed, state.aside);
  return {
    ...Object.fromEntries(keys.map((key) => [key, state[key]])),
    view: view === "train" && !lesson && !compare ? undefined : view,
    epoch: rewoundTo,
    aside: Object.keys(aside).length > 0 ? aside : undefined,
  };
}

/** In a challenge, the run that a check would make of this one, so that what the student watches is what is graded. */
export function asGraded({ engine }: Runtime, { challenge, task, fixed }: State, run: Bookmark): Bookmark {
  if (!task) return run;
  const experiment = engine.ask<FullExperiment>("gradedPart", { challenge, answer: run.experiment });
  const { aside } = engine.hold({ base: task.experiment, fixed: fixed.filter((name) => name !== "seed") }, experiment);
  const epoch = lastChangeEpoch(run.experiment) > 0 ? 0 : run.epoch;
  return { experiment, epoch, aside: { ...run.aside, ...asideOf(fixed, aside) } };
}
