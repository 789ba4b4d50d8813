import type { Engine } from "../engine.ts";
import type { CompareOptions, ComparisonResult, ComparisonSpec, RunRecord } from "../types/index.ts";
import { pack, unpack } from "../wire.ts";
import { runOnCores } from "./cores.ts";

/** Does all the runs of a comparison, or those that end before the signal aborts. */
export async function compareAll(
  engine: Engine,
  spec: ComparisonSpec,
  options?: CompareOptions,
): Promise<ComparisonResult> {
  // Threads start later, and by then the caller may have changed its own objects.
  const packed = pack(spec);
  let copy: ComparisonSpec | undefined;
  const comparison = engine.createComparison(spec);
  try {
    await runOnCores<RunRecord>(
      engine,
      {
        count: comparison.runs,
        runHere: (run, milliseconds) => comparison.runWithin(run, milliseconds),
        prepare(worker) {
          copy ??= unpack(packed) as ComparisonSpec;
          return worker.call(({ comparing }) => comparing.start(copy as ComparisonSpec));
        },
        run: (worker, first, end) => worker.call(({ comparing }) => comparing.run(first, end)),
        accept(records) {
          for (const record of records) comparison.add(record);
        },
      },
      options,
    );
    return comparison.summary();
  } finally {
    comparison.dispose();
  }
}
