// The names that `bindings/embind` binds.
import type { Call } from "./wire.ts";

export type RunMethod =
  | "target"
  | "metrics"
  | "history"
  | "trend"
  | "predict"
  | "update"
  | "save"
  | "experiment"
  | "settings"
  | "plane"
  | "picture"
  | "outcomes"
  | "diagnose"
  | "unit"
  | "edit"
  | "trace"
  | "explainStep"
  | "hiddenSpace"
  | "layers"
  | "remember"
  | "approach"
  | "branch";

export interface NativeRun extends Record<RunMethod, Call> {
  advance(until: number, work: number): boolean;
  measure(work: number): boolean;
  epoch(): number;
  nextWholeEpoch(): number;
  delete(): void;
}

export interface NativeComparison extends Record<"record" | "add" | "summary" | "experiment", Call> {
  runs(): number;
  advance(run: number, work: number): boolean;
  delete(): void;
}

/** Besides these, it has every function of one JSON value that the core binds, by name. */
export interface NativeModule {
  createRun: Call;
  createComparison: Call;
  heapInUse(): number;
}
