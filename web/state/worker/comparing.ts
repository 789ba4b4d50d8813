import type { Comparison } from "../../../bindings/src/comparison.ts";
import type { Engine } from "../../../bindings/src/engine.ts";
import type { ComparisonSpec, Plane, RunRecord } from "../../../bindings/src/types/index.ts";

/** Runs past this many get no picture, which keeps the largest comparison in 10 MB. */
export const MOST_PICTURED_RUNS = 2000;
const PICTURE_SIDE = 24;

/** One worker's share of a comparison. The page stops it by ending the worker. */
export class ComparisonJobs {
  readonly #engine: Engine;
  #comparison!: Comparison;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  start(spec: ComparisonSpec): void {
    this.#comparison = this.#engine.createComparison(spec);
  }

  plane(run: number): Plane {
    return this.#engine.preview(this.#comparison.experiment(run));
  }

  /** The runs from `first` up to `end`, or as many of them as start within the time. */
  run(first: number, end: number, milliseconds: number): RunRecord[] {
    const deadline = performance.now() + milliseconds;
    const records: RunRecord[] = [];
    for (let run = first; run < end && (run === first || performance.now() < deadline); run++) {
      const side = run < MOST_PICTURED_RUNS ? PICTURE_SIDE : undefined;
      records.push(this.#comparison.runWithin(run, Number.POSITIVE_INFINITY, side) as RunRecord);
    }
    return records;
  }
}
