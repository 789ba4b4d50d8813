import source from "built:worker";
import { type Endpoint, type Remote, wrap } from "comlink";
import type { Jobs } from "./main.ts";

const addresses = new Map<string, string>();
let spare: Worker | undefined;

function spawn(sideFile = ""): Worker {
  // A worker from a Blob starts on file:// and in sandboxed frames, where one from a URL does not.
  const address =
    addresses.get(sideFile) ?? URL.createObjectURL(new Blob([source, ";", sideFile], { type: "text/javascript" }));
  addresses.set(sideFile, address);
  return new Worker(address);
}

/** Starts the next bridge's worker now, so that it loads while the engine does. */
export function warmUpWorker(): void {
  spare ??= spawn();
  spare.onerror = () => {
    spare = undefined;
  };
}

/** A worker with an engine of its own. Calls run in the order they are made, and reject if the worker dies. */
export class Bridge {
  readonly #worker: Worker;
  readonly #jobs: Promise<Remote<Jobs>>;
  readonly #waiting = new Set<(reason: Error) => void>();
  readonly #listening = new AbortController();
  #death: Error | undefined;

  /** `onIdleDeath` hears of a death that no call was there to report. `sideFile` is the text of one for the worker to have. */
  constructor(wasm: ArrayBuffer, onIdleDeath?: (error: Error) => void, sideFile?: string) {
    const worker = (!sideFile && spare) || spawn(sideFile);
    if (worker === spare) spare = undefined;
    this.#worker = worker;
    const { signal } = this.#listening;
    const onError = (event: ErrorEvent) => {
      // Handled here, it does not become an error of the page around us.
      event.preventDefault();
      console.error(event.error ?? event.message);
      const reason = event.message || "the browser would not start a worker";
      const wasIdle = this.#waiting.size === 0;
      this.close(reason);
      if (wasIdle) onIdleDeath?.(new Error(reason));
    };
    worker.addEventListener("error", onError, { signal });
    this.#jobs = new Promise((resolve) => {
      worker.addEventListener("message", () => resolve(wrap<Jobs>(Bridge.#endpoint(worker, signal))), {
        once: true,
        signal,
      });
    });
    worker.postMessage(wasm);
  }

  /**
   * Comlink holds an endpoint until its proxies are collected. A listener left on the worker would lead back to them, by
   * way of a call that was never answered, and keep the whole element for ever. So would this closure, if the minifier
   * inlined it in the constructor, as it does a plain function.
   */
  static #endpoint(worker: Worker, signal: AbortSignal): Endpoint {
    return {
      postMessage: worker.postMessage.bind(worker),
      addEventListener: (type, listener) => worker.addEventListener(type, listener, { signal }),
      removeEventListener: worker.removeEventListener.bind(worker),
    };
  }

  call<Result>(use: (jobs: Remote<Jobs>) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#death) return reject(this.#death);
      this.#waiting.add(reject);
      this.#jobs
        .then(use)
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    });
  }

  close(reason = "the worker was closed"): void {
    this.#death = new Error(reason);
    this.#worker.terminate();
    // The default reason is an exception, whose stack would hold on to the callers.
    this.#listening.abort(reason);
    for (const reject of this.#waiting) reject(this.#death);
    this.#waiting.clear();
  }
}
