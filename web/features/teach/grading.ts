import { gradeRuns, openChallenge, startOf } from "../../../bindings/src/challenge/grading.ts";
import { withoutGivenRows } from "../../../bindings/src/challenge/rows.ts";
import { piecesOf } from "../../../bindings/src/digits/needs.ts";
import type { Found } from "../../../bindings/src/marking/answers.ts";
import { wholeAnswer } from "../../../bindings/src/marking/collect.ts";
import type { Challenge, Grade, Metrics } from "../../../bindings/src/types/index.ts";
import { loadDigits, supplyDigits } from "../../state/digits.ts";
import type { Store } from "../../state/store.ts";
import { Bridge } from "../../state/worker/bridge.ts";

const MOST_WORKERS = 8;

/**
 * Grades valid answers, each in one of a few workers. One that cannot be trained gets the reason, and stops no other.
 * It rejects if the signal aborts, or if the page lacks a file that the data needs.
 */
export async function gradeInWorkers<Answer extends Found>(
  store: Store,
  challenge: Challenge,
  answers: Answer[],
  onResult: (answer: Answer, result: Grade | string) => void,
  signal: AbortSignal,
): Promise<void> {
  const { engine, wasm } = store.runtime;
  const { seeds } = openChallenge(engine, challenge);
  const queue = answers.toReversed();
  const bridges = new Set<Bridge>();
  const closeAll = () => {
    queue.length = 0;
    for (const bridge of bridges) bridge.close();
  };
  const startWorker = async () => {
    const bridge = new Bridge(wasm);
    bridges.add(bridge);
    await bridge.call(({ grading }) => grading.start(challenge));
    return bridge;
  };
  const grade = async (bridge: Bridge, found: Found, pieces: number[]) => {
    const submission = { challenge, answer: wholeAnswer(engine, found, challenge) };
    const answer = withoutGivenRows(submission.answer, startOf(engine, challenge));
    let runs: Metrics[] = [];
    if (!gradeRuns(engine, submission).done) {
      await supplyDigits(store, bridge, pieces, signal);
      runs = await Promise.all(seeds.map((_, seed) => bridge.call(({ grading }) => grading.run(answer, seed))));
    }
    const { done: _, ...result } = gradeRuns(engine, submission, runs);
    return result;
  };
  const work = async () => {
    let bridge: Bridge | undefined;
    for (let next = queue.pop(); next; next = queue.pop()) {
      const pieces = piecesOf(engine, wholeAnswer(engine, next, challenge));
      await loadDigits(store, pieces, signal);
      bridge ??= await startWorker();
      const result = await grade(bridge, next, pieces).catch((error: Error) => {
        // The worker may have died of it.
        bridge?.close();
        bridge = undefined;
        return error.message;
      });
      signal.throwIfAborted();
      onResult(next, result);
    }
  };
  signal.addEventListener("abort", closeAll);
  try {
    await Promise.all(Array.from({ length: Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS) }, work));
  } finally {
    signal.removeEventListener("abort", closeAll);
    closeAll();
  }
}
