import type { Presentation } from "../../bindings/src/presentation.ts";
import type {
  Aside,
  Finding,
  FullExperiment,
  Metrics,
  ParameterEdit,
  Plane,
  Settings,
} from "../../bindings/src/types/index.ts";
import type { Speed } from "./pace.ts";
import type { Frame } from "./worker/session.ts";

export interface Notice {
  text: string;
  kind: "error" | "info";
  action?: { label: string; act(): void };
  /** An offer waits in the view that it is about while the user is in another. */
  view?: Presentation["view"];
}

/** A frame, with the experiment and the plane that it was drawn for. */
export interface Shown {
  experiment: FullExperiment;
  plane: Plane;
  frame: Frame;
}

/** What every feature may read. What belongs to one feature is in a slice of its own. */
export interface State extends Presentation {
  /** The settings that are hidden or locked, and so keep the teacher's values. */
  fixed: string[];
  /** The recipe of the run, with its mid-run `changes`. */
  experiment: FullExperiment;
  /** The choices that it has no place for just now. */
  aside: Aside;
  /** The settings in force at this epoch, or at the one that the run is on its way to. */
  settings: Settings;
  /** The epoch that a run which has just been opened is being trained to. */
  replayTo?: number;
  /** The last run's frame stays on show until the next run's arrives. */
  shown?: Shown;
  /** It goes on past the epoch on show while the run is rewound. */
  curve: Metrics[];
  previousCurve: Metrics[];
  findings: Finding[];
  /** What was last set by hand at this epoch. Its slider shows it while the frames catch up. */
  lastEdit?: ParameterEdit;
  /** The input columns that the plots lie along, if they were chosen. */
  plotColumns?: number[];

  isVisible: boolean;
  playing: boolean;
  /** Whether Play or Step has been used. Autoplay does not set it. */
  hasPlayed: boolean;
  speed: Speed;

  notice?: Notice;
  slices: ReadonlyMap<SliceKey, unknown>;
}

/** What ends a slice's value: another run being opened, Play or Step, or going to another view. */
export type Expiry = "another run" | "training" | "navigation";

export interface SliceKey {
  readonly expiry?: Expiry;
}

export function slicesAfter({ slices }: State, event: Expiry): State["slices"] {
  return new Map([...slices].filter(([{ expiry }]) => expiry !== event));
}

export function initialState(experiment: FullExperiment): State {
  return {
    view: "train",
    hidden: new Set(),
    locked: new Set(),
    fixed: [],
    experiment,
    aside: {},
    settings: experiment,
    curve: [],
    previousCurve: [],
    findings: [],
    isVisible: false,
    playing: false,
    hasPlayed: false,
    speed: "rising",
    slices: new Map(),
  };
}
