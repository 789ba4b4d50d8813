import type { ComparisonSpec, Plane, RunRecord } from "../../../bindings/src/types/index.ts";
import { Bridge } from "../../state/worker/bridge.ts";

const MOST_WORKERS = 8;
/** A worker reports this often, which is also the most work that Cancel throws away besides the run in hand. */
const REPORT_MS = 40;

export interface PoolListener {
  /** One for each variant. */
  onPlanes(planes: Plane[]): void;
  onRecords(records: RunRecord[]): void;
}

/** Spreads a comparison's runs over workers. It resolves when all are done, and rejects if the signal aborts. */
export async function runInPool(
  wasm: ArrayBuffer,
  spec: ComparisonSpec,
  runs: number,
  listener: PoolListener,
  signal: AbortSignal,
): Promise<void> {
  const bridges = Array.from(
    { length: Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS, runs) },
    () => new Bridge(wasm),
  );
  const closeAll = () => {
    for (const bridge of bridges) bridge.close();
  };
  signal.addEventListener("abort", closeAll);

  const describe = async (bridge: Bridge) => {
    const planeOf = (run: number) => bridge.call(({ comparing }) => comparing.plane(run));
    let shared: Promise<Plane> | undefined;
    const planes = spec.variants.map(({ change }, index) => {
      if (change?.data) return planeOf(index);
      shared ??= planeOf(index);
      return shared;
    });
    listener.onPlanes(await Promise.all(planes));
  };

  let next = 0;
  const work = async (bridge: Bridge, index: number) => {
    await bridge.call(({ comparing }) => comparing.start(spec));
    if (index === 0) await describe(bridge);
    // It takes more runs at a time for as long as they come back quickly, and fewer towards the end.
    for (let wanted = 1; next < runs; ) {
      let first = next;
      next += Math.min(wanted, Math.ceil((runs - next) / bridges.length));
      const end = next;
      wanted *= 2;
      while (first < end) {
        const records = await bridge.call(({ comparing }) => comparing.run(first, end, REPORT_MS));
        listener.onRecords(records);
        first += records.length;
        if (first < end) wanted = records.length;
      }
    }
  };
  await Promise.all(bridges.map(work)).finally(closeAll);
}
