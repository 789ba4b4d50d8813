// What a run's mid-run `changes` mean for the epoch on show.
import type { Experiment, FullExperiment, Settings } from "../../bindings/src/types/index.ts";

/** The epoch of the last change up to `epoch`, or 0 if there is none. */
export function lastChangeEpoch({ changes = [] }: Experiment, epoch = Number.POSITIVE_INFINITY): number {
  return changes.findLast((made) => made.epoch <= epoch)?.epoch ?? 0;
}

export function settingsAt(experiment: FullExperiment, epoch: number): Settings {
  const made = (experiment.changes ?? []).filter((one) => one.epoch <= epoch).map(({ change }) => change);
  const { optimizer, batchSize, l1, l2, goal, schedule, clip, stop }: Settings = Object.assign({}, experiment, ...made);
  return { optimizer, batchSize, l1, l2, goal, schedule, clip, stop };
}

/** Whether weights were set by hand after this epoch. Starting again, or a change at this epoch, leaves those behind. */
export const hasLateEdits = ({ changes = [] }: Experiment, after = 0): boolean =>
  changes.some(({ epoch, change }) => epoch > after && change.weights);
