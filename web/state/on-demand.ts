import { messageOf } from "./faults.ts";
import { Slice } from "./slice.ts";
import type { Store } from "./store.ts";

const arriving = new Set<Promise<unknown>>();

/** Resolves once the modules that views have asked for are there, or have failed. */
export const modulesArrived = (): Promise<unknown> => Promise.all(arriving);

/**
 * For a view that lies in a side file: `const editor = onDemand(() => import("./editor.ts"))`, and then
 * `editor(store)?.render(context)`. The first call starts the load, and the page is drawn again when it ends.
 */
export function onDemand<Module>(load: () => Promise<Module>): (store: Store) => Module | undefined {
  const loaded = new Slice<Module | undefined>(undefined);
  const asked = new WeakSet<Store>();
  const start = (store: Store) => {
    asked.add(store);
    const act = () => {
      store.dismiss();
      start(store);
    };
    const loading = load()
      .then(
        (module) => loaded.set(store, module),
        (error) => store.complain(`${messageOf(error)}.`, { label: "Try again", act }),
      )
      .finally(() => arriving.delete(loading));
    arriving.add(loading);
  };
  return (store) => {
    if (!asked.has(store)) start(store);
    return loaded.of(store.state);
  };
}
