import type { Engine } from "../../../bindings/src/engine.ts";
import type { Finding, Inquiry } from "../../../bindings/src/types/index.ts";

/** Tries a run's remedies, away from the run. The page stops it by ending the worker. */
export class ExplainingJobs {
  constructor(readonly engine: Engine) {}

  run(inquiry: Inquiry, fixed: string[]): Promise<Finding[]> {
    return this.engine.tryRemedies(inquiry, fixed);
  }
}
