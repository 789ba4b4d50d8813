// Node's modules come from `process.getBuiltinModule`, because an import of one would break a bundle for the browser.
import source from "built:thread";
import { wrap } from "comlink";
import { SITE_FOLDER } from "../shared-engine.ts";
import type { PoolWorker, RemoteJobs } from "./pool.ts";

/** How many threads can work at once: one in a browser, and where Node is too old for them or forbids them. */
export function usableCores(): number {
  const os = globalThis.process?.getBuiltinModule?.("node:os");
  return os && process.permission?.has("worker") !== false ? os.availableParallelism() : 1;
}

/** A worker of the pool under Node. */
export class Thread implements PoolWorker {
  readonly #worker;
  readonly #jobs: RemoteJobs;
  readonly #waiting = new Set<(reason: Error) => void>();
  #death: Error | undefined;
  /** Resolves once the thread is gone. */
  readonly ended: Promise<unknown>;

  /** Threads share the compiled engine, and so the work of optimizing it. */
  constructor(engine: WebAssembly.Module) {
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    // The options that started the process, such as a loader or a test runner, are not meant for this program.
    this.#worker = new Worker(source, { eval: true, execArgv: [], workerData: { engine, site: SITE_FOLDER } });
    this.#worker.on("error", (error) => this.close(error));
    this.ended = new Promise((resolve) => this.#worker.once("exit", resolve)).then(() => this.close());
    // Comlink expects the events of a web worker. Its one listener goes when the thread does.
    this.#jobs = wrap({
      postMessage: (message) => this.#worker.postMessage(message),
      addEventListener: (_, listener) =>
        this.#worker.on("message", (data) => (listener as EventListener)(new MessageEvent("message", { data }))),
      removeEventListener() {},
    });
  }

  call<Result>(use: (jobs: RemoteJobs) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.#death) return reject(this.#death);
      this.#waiting.add(reject);
      use(this.#jobs)
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    });
  }

  close(reason = new Error("the thread was closed")): void {
    this.#death ??= reason;
    void this.#worker.terminate();
    for (const reject of this.#waiting) reject(this.#death);
  }
}
