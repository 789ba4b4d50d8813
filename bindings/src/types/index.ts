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
  Importance,
  Jump,
  LayerMoment,
  NumberOption,
  OptimizerEntry,
  Outcomes,
  ParameterEdit,
  Picture,
  PictureColumn,
  PictureRequest,
  Plane,
  PlanePoints,
  PlaygroundLink,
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
  Typeset,
  TypesetRequest,
  UnitChoice as UnitAddress,
  UnitView,
  VariantGrid as Grid,
  VariantResult,
  VariantSpec as Variant,
  Variation,
  WeightAddress,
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

export interface CompareOptions extends CheckOptions {
  signal?: AbortSignal;
  onProgress?(finished: number, total: number): void;
}
