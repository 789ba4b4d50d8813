import type { Engine } from "../engine.ts";
import type { CompareOptions } from "../types/index.ts";
import { refusal } from "../wire.ts";
import { runInPool, type Tasks } from "./pool.ts";
import { Thread, usableCores } from "./thread.ts";

/** How long the caller's thread is kept before signals and other work are let in. */
const TURN_MS = 50;
/** Starting a thread takes a core about 50 ms, so none is started for less work than this. */
const LEAST_SHARE_MS = 100;

export interface LocalTasks<Result> extends Tasks<Result> {
  /** Works on a task in the caller's thread. With no result in about that time, the next call goes on with it. */
  runHere(index: number, milliseconds: number): Result | undefined | Promise<Result | undefined>;
}

/**
 * Does the tasks in the caller's thread until they prove to be worth more threads, and the rest in a pool of those.
 * If the signal aborts, it resolves with tasks left undone. No thread outlives it.
 */
export async function runOnCores<Result>(
  engine: Engine,
  tasks: LocalTasks<Result>,
  { signal, onProgress, threads = Number.MAX_SAFE_INTEGER }: CompareOptions = {},
): Promise<void> {
  if (!Number.isInteger(threads) || threads < 1)
    throw refusal("threads", `expected a whole number of 1 or more, got ${String(threads)}`);
  const { count } = tasks;
  const undone = new Set(Array(count).keys());
  const accept = (results: Result[], first: number) => {
    tasks.accept(results, first);
    for (let at = 0; at < results.length; at++) undone.delete(first + at);
  };
  const report = () => onProgress?.(count - undone.size, count);

  const workHere = async (isEnough: () => boolean) => {
    while (undone.size > 0 && !signal?.aborted && !isEnough()) {
      const deadline = performance.now() + TURN_MS;
      for (const index of undone) {
        const result = await tasks.runHere(index, deadline - performance.now());
        if (result !== undefined) accept([result], index);
        if (result === undefined || performance.now() >= deadline) break;
      }
      report();
      if (undone.size > 0) await new Promise((resolve) => setTimeout(resolve));
    }
  };

  const began = performance.now();
  const most = Math.min(threads, usableCores());
  let wanted = 0;
  await workHere(() => {
    // The task in hand counts as done, which keeps the estimate low.
    const msLeft = ((performance.now() - began) / (count - undone.size + 1)) * (undone.size - 1);
    // Before any task has ended, that is only a lower bound, so it does not limit the number of threads.
    const shares = undone.size === count && msLeft >= 2 * LEAST_SHARE_MS ? count : msLeft / LEAST_SHARE_MS;
    wanted = performance.now() - began < TURN_MS ? 0 : Math.min(most, undone.size, Math.floor(shares));
    return wanted > 1;
  });
  if (undone.size === 0 || signal?.aborted) return;

  const pool: Thread[] = [];
  let isCallersFault = false;
  const acceptAndReport = (results: Result[], first: number) => {
    isCallersFault = true;
    accept(results, first);
    report();
    isCallersFault = false;
  };
  try {
    while (pool.length < wanted) pool.push(new Thread(engine.module));
    await runInPool(pool, { ...tasks, accept: acceptAndReport }, signal, count - undone.size);
  } catch (error) {
    if (isCallersFault) throw error;
  } finally {
    for (const thread of pool) thread.close();
    await Promise.all(pool.map(({ ended }) => ended));
  }
  // What a thread failed at is done here, where a refusal keeps its path and comes in the order of the tasks.
  await workHere(() => false);
}
