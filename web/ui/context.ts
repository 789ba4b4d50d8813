import type { Catalog } from "../../bindings/src/types/index.ts";
import type { Address } from "../state/address.ts";
import type { Shown, State } from "../state/state.ts";
import type { Store } from "../state/store.ts";
import type { Palette } from "./drawing/palette.ts";

/** What every view is given. A view reads `state`, and acts only through `store`. */
export interface Context {
  store: Store;
  state: State;
  catalog: Catalog;
  palette: Palette;
  /** Only a standalone page has one. */
  address?: Address;
  /** For moving the focus and scrolling, which state cannot say. */
  root: ShadowRoot & { host: HTMLElement & { ready: Promise<void> } };
  toggleTheme(): void;
}

export type { Shown };

/** The catalog's entry for a name that the core has already accepted. */
export function entryOf<Entry extends { name: string }>(entries: Entry[], name: string): Entry {
  return entries.find((entry) => entry.name === name) as Entry;
}
