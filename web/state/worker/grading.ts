import { runAnswer, type Submission } from "../../../bindings/src/challenge/grading.ts";
import type { Engine } from "../../../bindings/src/engine.ts";
import type { Metrics } from "../../../bindings/src/types/index.ts";

/** Runs a challenge's checks, away from the page's thread. */
export class GradingJobs {
  constructor(readonly engine: Engine) {}

  run(submission: Submission, index: number): Metrics {
    return runAnswer(this.engine, submission, index);
  }
}
