// The types that the page, the command and the package's users share.
import type { ChoicesRequest, SizeCaps } from "./core.ts";

export type {
  ActivationEntry,
  Axis,
  BestEpoch,
  Catalog,
  ChallengeSpec as Challenge,
  ComparisonResult,
  ComparisonSpec,
  Condition,
  ControlEntry,
  Curve,
  CurveRequest,
  DatasetEntry,
  Entry,
  FactorChoice,
  FactorName,
  Finding,
  GoalEntry,
  Grade,
  HiddenSpace,
  Image,
  Importance,
  Inquiry,
  Jump,
  Landscape,
  LandscapeRequest,
  LayerMoment,
  LessonSpec as Lesson,
  LessonStep,
  Look,
  LookRequest,
  NumberOption,
  OptimizerEntry,
  Outcomes,
  ParameterChoice,
  ParameterEdit,
  Picture,
  PictureColumn,
  PictureRequest,
  Plane,
  PlanePoints,
  PlaygroundLink,
  Racer,
  Remedy,
  ResultColumn,
  Revision,
  RunRecord,
  Slider as Range,
  SpaceStage,
  Spread,
  Step,
  StepLayer,
  StepRequest,
  Surface,
  Task,
  Trace,
  Trend,
  Trial,
  Typeset,
  TypesetRequest,
  UnitChoice as UnitAddress,
  UnitView,
  VariantGrid as Grid,
  VariantResult,
  VariantSpec as Variant,
  Variation,
  Wall,
  WallPicture,
  WallRequest,
  WeightAddress,
  WeightChoice,
  WeightStep,
} from "./core.ts";
export type * from "./experiment.ts";

export type SizeMeasure = keyof SizeCaps;

/** All that has been chosen: the settings that `base` has at `epoch`, and those that are set aside. */
export type Choices = Omit<ChoicesRequest, "change">;

export interface CheckOptions {
  /** The most threads to train on. Under Node the default is one for each core; a browser has one. */
  threads?: number;
}

export interface ExplainOptions {
  /** How long the run is trained before it is judged, and so how long a remedy is given: 300 by default. */
  epochs?: number;
  /** Controls that may not be changed, by the names that the element's `lock` takes. */
  lock?: string[];
  signal?: AbortSignal;
  /** Called as the trials go on, with the share of the remedies that have been dealt with. */
  onProgress?(share: number): void;
}

export interface CompareOptions extends CheckOptions {
  signal?: AbortSignal;
  onProgress?(finished: number, total: number): void;
}
