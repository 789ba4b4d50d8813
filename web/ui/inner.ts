// A feature that draws a playground inside its own, as a lesson does, steers it through that one's store.
import type { Store } from "../state/store.ts";

/** Each element lists itself here. */
export const stores = new WeakMap<Element, Promise<Store>>();

export const storeOf = (playground: Element) => stores.get(playground) as Promise<Store>;
