// What a worker of the pool can be asked to do, on the page and under Node alike.
import { runAnswer, startOf } from "../challenge/grading.ts";
import { withGivenRows } from "../challenge/rows.ts";
import type { Comparison } from "../comparison.ts";
import type { Engine } from "../engine.ts";
import type { Challenge, ComparisonSpec, Experiment, Goal, Metrics, Plane, RunRecord } from "../types/index.ts";

/** Runs past this many get no picture, which keeps the largest comparison in 10 MB. */
export const MOST_PICTURED_RUNS = 2000;
/** A worker reports this often, which is also the most work that cancelling throws away besides the run in hand. */
const REPORT_MS = 40;

/** One worker's share of a comparison. It is stopped by ending the worker. */
export class ComparisonJobs {
  readonly #engine: Engine;
  #comparison!: Comparison;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  start(spec: ComparisonSpec): void {
    this.#engine.holdTable(spec.base);
    this.#comparison = this.#engine.createComparison(spec);
  }

  plane(run: number): Plane {
    return this.#engine.preview(this.#comparison.experiment(run));
  }

  suggestGoal(base: Experiment): Goal {
    return this.#engine.suggestGoal(base);
  }

  /** The runs from `first` up to `end`, or as many as start before a report is due. With `side`, they are pictured. */
  run(first: number, end: number, side?: number): RunRecord[] {
    const deadline = performance.now() + REPORT_MS;
    const records: RunRecord[] = [];
    for (let run = first; run < end && (run === first || performance.now() < deadline); run++) {
      const ownSide = run < MOST_PICTURED_RUNS ? side : undefined;
      records.push(this.#comparison.runWithin(run, Number.POSITIVE_INFINITY, ownSide) as RunRecord);
    }
    return records;
  }
}

/** Trains answers to one challenge. An answer on the challenge's own table may leave out the rows. */
export class GradingJobs {
  readonly #engine: Engine;
  #challenge!: Challenge;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  start(challenge: Challenge): void {
    this.#engine.holdTable(challenge.experiment);
    this.#challenge = challenge;
  }

  run(answer: Experiment, index: number): Metrics {
    const challenge = this.#challenge;
    return runAnswer(
      this.#engine,
      { challenge, answer: withGivenRows(answer, startOf(this.#engine, challenge)) },
      index,
    );
  }
}

export interface PoolJobs {
  comparing: ComparisonJobs;
  grading: GradingJobs;
}
