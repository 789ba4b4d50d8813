import { createStore, get, set } from "idb-keyval";
import { Slice } from "../../state/slice.ts";
import type { Store } from "../../state/store.ts";

let opened: ReturnType<typeof createStore> | undefined;

/** Not before it is needed, since it throws in a sandboxed frame. */
function storage() {
  opened ??= createStore("mlp-playground-teaching", "work");
  return opened;
}

/**
 * A slice that this browser keeps through a reload. It may hold a table, which is too much for localStorage. Each tab
 * follows the others' changes, so that none writes an outdated copy over them.
 */
export class Stored<Value> {
  readonly #slice = new Slice<Value | null | undefined>(undefined);
  readonly #asked = new WeakSet<Store>();
  #unwritten: Value | undefined;
  #isWriting = false;
  readonly #tabs: BroadcastChannel;

  /** `warning` is shown if the browser will not keep it. */
  constructor(
    readonly key: string,
    readonly warning: string,
  ) {
    this.#tabs = new BroadcastChannel(`mlp-playground-teaching.${key}`);
  }

  /** It is undefined while it is being read, and null if nothing was kept. */
  of(store: Store): Value | null | undefined {
    if (!this.#asked.has(store)) {
      this.#asked.add(store);
      void this.#read(store);
      this.#tabs.addEventListener("message", () => this.#read(store), { signal: store.closing });
    }
    return this.#slice.of(store.state);
  }

  async #read(store: Store): Promise<void> {
    const before = this.#slice.of(store.state);
    const kept = await (async () => get<Value>(this.key, storage()))().catch(() => null);
    if (this.#slice.of(store.state) === before) this.#slice.set(store, kept ?? null);
  }

  set(store: Store, value: Value): void {
    this.#unwritten = value;
    this.#slice.set(store, value);
    if (!this.#isWriting) void this.#write(store);
  }

  /** What changes during a write is written once, after it. */
  async #write(store: Store): Promise<void> {
    this.#isWriting = true;
    try {
      for (let value = this.#unwritten; value !== undefined; value = this.#unwritten) {
        this.#unwritten = undefined;
        await set(this.key, value, storage());
        this.#tabs.postMessage("changed");
      }
    } catch {
      store.complain(this.warning);
    }
    this.#isWriting = false;
  }
}
