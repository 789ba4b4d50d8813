import type { Aside } from "../../bindings/src/types/choices.ts";
import type { FullExperiment, Metrics, Settings } from "../../bindings/src/types/experiment.ts";
import type { Plane } from "../../bindings/src/types/inspection.ts";
import type { Finding, ParameterEdit } from "../../bindings/src/types/internals.ts";
import type { Frame } from "../worker/session.ts";
import type { Contest } from "./comparer.ts";
import type { Presentation } from "./presentation.ts";

/** A unit, or one of its weights. Column 0 holds the features, and the last one the output. */
export interface Place {
  column: number;
  unit: number;
  input?: number;
  piece?: number;
}

/** A feature with state of its own adds an optional key for it, by declaring this interface again in its module. */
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
  /** The last run's plane and frame stay on show until the next run's arrive, with the layers they were drawn for. */
  shown?: { experiment: FullExperiment; plane: Plane; frame: Frame };
  /** It goes on past the epoch on show while the run is rewound. */
  curve: Metrics[];
  previousCurve: Metrics[];
  findings: Finding[];

  playing: boolean;
  /** Whether Play or Step has been used. Autoplay does not set it. */
  hasPlayed?: boolean;
  turbo: boolean;
  /** A multiple of the usual pace. */
  speed: number;

  /** Something that went wrong, or needs saying. */
  notice?: { text: string; kind: "error" | "info"; action?: { label: string; act(): void } };
  popover?: string;
  /** The first unit on show in each column of the diagram. */
  firstUnits: number[];
  pointedAt?: Place;
  /** The unit that the inspector shows, and the weight that the slow step follows. */
  selected: Required<Place>;
  /** Whether pictures leave the selected unit out. */
  unitOff: boolean;
  /** What was last set by hand at this epoch. Its slider shows it while the frames catch up. */
  lastEdit?: ParameterEdit;
  /** The training row that the slow step takes, and how far it has got. */
  stepRow: number;
  stepStage: number;
  /** The place on the plot's axes that the pointer is over. */
  probe?: number[];
  /** The units chosen as each layer's axes, and the stage on show, which is fractional during a morph. */
  spaceAxes: ([number, number] | null)[];
  spaceStage: number;
  /** The input columns that the plots lie along, if they were chosen. */
  slice?: number[];
  /** Where the pointer is along the curves, from 0 to 1. */
  curvePointer?: number;
  contest?: Contest;
  /** The cell of a sweep whose row is shown in detail. */
  focusedVariant?: number;
  wholeWall?: boolean;
  logScale: boolean;
  showTest: boolean;
}

export const FIRST_WEIGHT: Required<Place> = { column: 1, unit: 0, input: 0, piece: 0 };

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
    selected: FIRST_WEIGHT,
    unitOff: false,
    stepRow: 0,
    stepStage: 0,
    spaceAxes: [],
    spaceStage: 0,
    playing: false,
    turbo: false,
    speed: 1,
    firstUnits: [],
    logScale: false,
    showTest: true,
  };
}
