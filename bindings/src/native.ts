// The objects that `bindings/embind` binds.
import type {
  ComparisonCalls,
  ComparisonLoop,
  CoreCalls,
  RunCalls,
  RunLoop,
  TrialsCalls,
  TrialsLoop,
} from "./types/core.ts";
import type { Bound } from "./wire.ts";

export type NativeModule = Bound<CoreCalls>;
export type NativeRun = Bound<RunCalls> & RunLoop & { delete(): void };
export type NativeTrials = Bound<TrialsCalls> & TrialsLoop & { delete(): void };
export type NativeComparison = Bound<ComparisonCalls> & ComparisonLoop & { delete(): void };
