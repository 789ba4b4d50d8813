import { piecesOfComparison } from "../../../bindings/src/digits/needs.ts";
import type { PoolWorker } from "../../../bindings/src/pool/pool.ts";
import { runInPool } from "../../../bindings/src/pool/pool.ts";
import type { ComparisonSpec, Goal, Plane, RunRecord } from "../../../bindings/src/types/index.ts";
import { supplyDigits } from "../../state/digits.ts";
import type { Store } from "../../state/store.ts";
import { Bridge } from "../../state/worker/bridge.ts";

const MOST_WORKERS = 8;
const PICTURE_SIDE = 24;

export interface Listener {
  /** One for each variant. */
  onPlanes(planes: Plane[]): void;
  /** A goal that suits the base, if it has none. */
  onGoal(goal: Goal): void;
  onRecords(records: RunRecord[]): void;
}

function planesOf(worker: PoolWorker, { variants }: ComparisonSpec): Promise<Plane[]> {
  const planeOf = (run: number) => worker.call(({ comparing }) => comparing.plane(run));
  let shared: Promise<Plane> | undefined;
  const planes = variants.map(({ change }, index) => {
    if (change?.data) return planeOf(index);
    shared ??= planeOf(index);
    return shared;
  });
  return Promise.all(planes);
}

/** Does a comparison's runs in web workers. It resolves when all are done, and rejects if the signal aborts. */
export function compareInWorkers(
  store: Store,
  spec: ComparisonSpec,
  count: number,
  { onPlanes, onGoal, onRecords }: Listener,
  signal: AbortSignal,
): Promise<void> {
  const length = Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS, count);
  const { base = {} } = spec;
  const pieces = piecesOfComparison(store.runtime.engine, base, spec);
  const bridges = Array.from({ length }, () => new Bridge(store.runtime.wasm));
  return runInPool(
    bridges,
    {
      count,
      async prepare(worker, index) {
        await supplyDigits(store, bridges[index] as Bridge, pieces, signal);
        await worker.call(({ comparing }) => comparing.start(spec));
        if (index === length - 1 && Object.keys(base.goal ?? {}).length === 0)
          onGoal(await worker.call(({ comparing }) => comparing.suggestGoal(base)));
        if (index === 0) onPlanes(await planesOf(worker, spec));
      },
      run: (worker, first, end) => worker.call(({ comparing }) => comparing.run(first, end, PICTURE_SIDE)),
      accept: onRecords,
    },
    signal,
  );
}
