import type { PoolWorker } from "../../../bindings/src/pool/pool.ts";
import { runInPool } from "../../../bindings/src/pool/pool.ts";
import type { ComparisonSpec, Plane, RunRecord } from "../../../bindings/src/types/index.ts";
import { Bridge } from "../../state/worker/bridge.ts";

const MOST_WORKERS = 8;
const PICTURE_SIDE = 24;

export interface Listener {
  /** One for each variant. */
  onPlanes(planes: Plane[]): void;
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
  wasm: ArrayBuffer,
  spec: ComparisonSpec,
  count: number,
  { onPlanes, onRecords }: Listener,
  signal: AbortSignal,
): Promise<void> {
  const length = Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS, count);
  return runInPool(
    Array.from({ length }, () => new Bridge(wasm)),
    {
      count,
      async prepare(worker, index) {
        await worker.call(({ comparing }) => comparing.start(spec));
        if (index === 0) onPlanes(await planesOf(worker, spec));
      },
      run: (worker, first, end) => worker.call(({ comparing }) => comparing.run(first, end, PICTURE_SIDE)),
      accept: onRecords,
    },
    signal,
  );
}
