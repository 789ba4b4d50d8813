import type { NativeTrials } from "./native.ts";
import { repeatWithin, SLICE } from "./slices.ts";
import type { TrialsCalls } from "./types/core.ts";
import type { ExplainOptions, Finding } from "./types/index.ts";
import { asker } from "./wire.ts";

/** How long the thread is kept before signals and other work are let in. */
const TURN_MS = 50;

/** Calls `attempt` in turns until it returns true. It rejects with the signal's reason once that aborts. */
export async function inTurns(attempt: (milliseconds: number) => boolean, signal?: AbortSignal): Promise<void> {
  signal?.throwIfAborted();
  while (!attempt(TURN_MS)) {
    await new Promise((resolve) => setTimeout(resolve));
    signal?.throwIfAborted();
  }
}

/** Makes all the trials, frees them, and gives what they show. */
export async function runTrials(
  native: NativeTrials,
  { signal, onProgress }: Pick<ExplainOptions, "signal" | "onProgress"> = {},
): Promise<Finding[]> {
  try {
    await inTurns((milliseconds) => {
      onProgress?.(native.progress());
      return repeatWithin(milliseconds, () => native.advance(SLICE));
    }, signal);
    return asker<TrialsCalls>(() => native)("findings");
  } finally {
    native.delete();
  }
}
