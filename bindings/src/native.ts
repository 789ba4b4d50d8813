// The objects that `bindings/embind` binds.
import type { ComparisonCalls, ComparisonLoop, CoreCalls, RunCalls, RunLoop } from "./types/core.ts";
import type { Bound } from "./wire.ts";

export type NativeModule = Bound<CoreCalls>;
export type NativeRun = Bound<RunCalls> & RunLoop & { delete(): void };
export type NativeComparison = Bound<ComparisonCalls> & ComparisonLoop & { delete(): void };
