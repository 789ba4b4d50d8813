import type { ProxyMarked, Remote } from "comlink";
import type { PoolJobs } from "./jobs.ts";

export type RemoteJobs = Remote<{ [Name in keyof PoolJobs]: PoolJobs[Name] & ProxyMarked }>;

/** A web worker or a thread of Node, with an engine of its own. Its calls reject once it is closed. */
export interface PoolWorker {
  call<Result>(use: (jobs: RemoteJobs) => Promise<Result>): Promise<Result>;
  close(): void;
}

/** Numbered tasks, none of whose results depends on which worker does it, or when. */
export interface Tasks<Result> {
  count: number;
  /** Readies a worker for its first task. */
  prepare?(worker: PoolWorker, index: number): Promise<void>;
  /** The results from `first` on: at least one, and none from `end` on. */
  run(worker: PoolWorker, first: number, end: number): Promise<Result[]>;
  accept(results: Result[], first: number): void;
}

/**
 * Spreads the tasks from `next` on over the workers, and then closes them. It rejects if one of them fails, or if the
 * signal aborts.
 */
export async function runInPool<Result>(
  workers: PoolWorker[],
  tasks: Tasks<Result>,
  signal?: AbortSignal,
  next = 0,
): Promise<void> {
  const { count } = tasks;
  let isOpen = true;
  const closeAll = () => {
    isOpen = false;
    for (const worker of workers) worker.close();
  };
  const work = async (worker: PoolWorker, index: number) => {
    await tasks.prepare?.(worker, index);
    // It takes more tasks at a time for as long as they come back quickly, and fewer towards the end.
    for (let wanted = 1; next < count; ) {
      let first = next;
      next += Math.min(wanted, Math.ceil((count - next) / (2 * workers.length)));
      const end = next;
      wanted *= 2;
      while (first < end) {
        const results = await tasks.run(worker, first, end);
        if (!isOpen) throw new Error("the pool was closed");
        tasks.accept(results, first);
        first += results.length;
        if (first < end) wanted = results.length;
      }
    }
  };
  signal?.addEventListener("abort", closeAll);
  try {
    await Promise.all(workers.map(work));
  } finally {
    signal?.removeEventListener("abort", closeAll);
    closeAll();
  }
}
