// The page loads the pieces of the digits and hands them to its workers. Its own engine never reads a pixel.
import { digitFile } from "../../bindings/src/digits/pieces.ts";
import { loadSideFile } from "./side-files.ts";
import { Slice } from "./slice.ts";
import type { State } from "./state.ts";
import type { Store } from "./store.ts";
import type { Bridge } from "./worker/bridge.ts";

/** Enough to fill a connection, and few enough that a load which is called off soon ends. */
const AT_ONCE = 4;

/** The base64 of each piece that has arrived, for all the playgrounds on the page. */
const arrived = new Map<number, string>();
/** The pieces of each load that is under way. */
const loads = new Slice<number[][]>([]);
const sent = new WeakMap<Bridge, Set<number>>();

/** How many pieces have arrived of those that are wanted, while any are on their way. */
export function digitProgress(state: State): { done: number; total: number } | undefined {
  const wanted = [...new Set(loads.of(state).flat())];
  const done = wanted.filter((piece) => arrived.has(piece)).length;
  return done < wanted.length ? { done, total: wanted.length } : undefined;
}

/** Resolves with each piece's base64. It rejects if one is missing, and as soon as the signal aborts. */
export async function loadDigits(store: Store, pieces: number[], signal: AbortSignal): Promise<string[]> {
  signal.throwIfAborted();
  const queue = pieces.filter((piece) => !arrived.has(piece));
  if (queue.length > 0) {
    const load = [...pieces];
    const loadNext = async () => {
      for (let piece = queue.shift(); piece !== undefined; piece = queue.shift()) {
        arrived.set(piece, (await loadSideFile(digitFile(piece), "Training on these digits")) as string);
        loads.set(store, [...loads.of(store.state)]);
      }
    };
    const ended = new AbortController();
    loads.set(store, [...loads.of(store.state), load]);
    await new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason), { signal: ended.signal });
      Promise.all(Array.from({ length: AT_ONCE }, loadNext)).then(resolve, reject);
    }).finally(() => {
      queue.length = 0;
      ended.abort();
      loads.set(
        store,
        loads.of(store.state).filter((other) => other !== load),
      );
    });
  }
  return pieces.map((piece) => arrived.get(piece) as string);
}

/** Loads these pieces, and gives the worker those that it lacks. */
export async function supplyDigits(store: Store, bridge: Bridge, pieces: number[], signal: AbortSignal): Promise<void> {
  const has = sent.get(bridge) ?? new Set();
  sent.set(bridge, has);
  const texts = await loadDigits(store, pieces, signal);
  const calls = pieces.map(async (piece, at) => {
    if (has.has(piece)) return;
    has.add(piece);
    await bridge.call(({ digits }) => digits.keep(piece, texts[at] as string));
  });
  await Promise.all(calls);
}
