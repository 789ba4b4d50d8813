import type { NativeComparison } from "./native.ts";
import { repeatWithin, SLICE } from "./slices.ts";
import type { ComparisonCalls } from "./types/core.ts";
import type { ComparisonResult, FullExperiment, RunRecord } from "./types/index.ts";
import { type Ask, asker } from "./wire.ts";

/** The runs of a comparison. Any number of copies may each do some of them, and one collect the records. */
export class Comparison {
  readonly #native: NativeComparison;
  readonly #ask: Ask<ComparisonCalls>;
  /** Runs are numbered seed by seed: run = seed index × variants + variant index. */
  readonly runs: number;
  #begun: number | undefined;

  constructor(native: NativeComparison) {
    this.#native = native;
    this.#ask = asker<ComparisonCalls>(() => native);
    this.runs = native.runs();
  }

  /** Works on a run, and returns its record if it ends in time. The next call goes on where this one stopped. */
  runWithin(run: number, milliseconds: number, side?: number): RunRecord | undefined {
    if (run !== this.#begun) this.#ask("begin", run);
    this.#begun = run;
    if (!repeatWithin(milliseconds, () => this.#native.advance(SLICE))) return;
    return this.#ask("record", { side });
  }

  add({ surface: _, ...record }: RunRecord): void {
    this.#ask("add", record);
  }

  summary(withRuns = true): ComparisonResult {
    return this.#ask("summary", { runs: withRuns });
  }

  experiment(run: number): FullExperiment {
    return this.#ask("experiment", run);
  }

  dispose(): void {
    this.#native.delete();
  }
}
