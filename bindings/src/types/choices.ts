import type { Experiment, FullExperiment } from "./experiment.ts";

/**
 * Choices that an experiment has no place for just now, such as the noise while the data is the XOR table. Each key
 * is a control's name, which a colon and what the choice is for may follow. Only the core reads the values.
 */
export type Aside = Record<string, unknown>;

/** All that has been chosen: the settings that `base` has at `epoch`, and those that are set aside. */
export interface Choices {
  base: Experiment;
  epoch?: number;
  aside?: Aside;
  /** The controls that a teacher has locked or hidden. */
  fixed?: string[];
}

/** What became of a change. */
export interface Revision {
  experiment: FullExperiment;
  aside: Aside;
  /** The top-level keys that differ from before. */
  changed: (keyof FullExperiment)[];
  /** The controls whose chosen value the change forced aside. */
  displaced: string[];
  /** The fixed controls that it tried to change, and that kept their value. */
  overruled: string[];
}
