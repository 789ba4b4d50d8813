// The types of `mlp-playground/element`. Importing that module defines the tag, and does nothing outside a browser.
import type { Experiment, FullExperiment, Grade, Metrics } from "./types/index.ts";

export interface MlpPlaygroundEventMap extends Omit<HTMLElementEventMap, "change" | "progress"> {
  /** The user changed the experiment. */
  change: CustomEvent<FullExperiment>;
  /** The run reached another epoch. */
  progress: CustomEvent<Metrics>;
  /** The run met its goal. */
  converged: CustomEvent<Metrics>;
  /** The answer to a challenge was checked. */
  graded: CustomEvent<Grade>;
}

export interface MlpPlaygroundMembers {
  /** Resolves once `experiment` and `metrics` can be read, on screen or off. */
  readonly ready: Promise<void>;
  /** The run's recipe: training it for `metrics.epoch` epochs gives `metrics`. Setting it starts a new run. */
  get experiment(): FullExperiment | undefined;
  set experiment(experiment: Experiment);
  readonly metrics: Metrics | undefined;
  /** "light" or "dark"; without it, the system's choice. */
  theme: string | undefined;
  play(): Promise<void>;
  pause(): Promise<void>;
  /** Trains for one epoch. */
  step(): Promise<void>;
  reset(): Promise<void>;
}

type Listener<Name extends keyof MlpPlaygroundEventMap> = (event: MlpPlaygroundEventMap[Name]) => unknown;

interface MlpPlaygroundEvents {
  addEventListener<Name extends keyof MlpPlaygroundEventMap>(
    type: Name,
    listener: Listener<Name>,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<Name extends keyof MlpPlaygroundEventMap>(
    type: Name,
    listener: Listener<Name>,
    options?: boolean | EventListenerOptions,
  ): void;
}

/** `<mlp-playground>`. Its own events come first, so that they win over the built-in ones of the same names. */
export type MlpPlaygroundElement = MlpPlaygroundEvents & MlpPlaygroundMembers & HTMLElement;

declare global {
  interface HTMLElementTagNameMap {
    "mlp-playground": MlpPlaygroundElement;
  }
}
