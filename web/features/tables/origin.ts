import type { TableOptions } from "../../../bindings/src/tables/types.ts";
import { fingerprint } from "../../state/fingerprint.ts";
import { keepFile, readKeptFile } from "../../state/kept.ts";
import { Slice } from "../../state/slice.ts";
import type { Store } from "../../state/store.ts";
import type { Context } from "../../ui/context.ts";
import type { Page } from "../../ui/listening.ts";

// A file's name and its left-out columns must reach nobody else, so they are never in the experiment or the address.
// They are looked up by the table's fingerprint: in the state, and after a reload in the storage of this one tab.

export interface TableSource {
  name: string;
  /** A list is of IDX files. */
  contents: Blob | Blob[] | string;
  credit?: string;
}

/** Where a table came from, so that its columns can be chosen again. */
export interface Origin extends Omit<TableSource, "contents"> {
  options: TableOptions;
  contents?: TableSource["contents"];
  /** The key of the contents in the browser's storage. */
  copy?: string;
}

const origins = new Slice<Record<string, Origin>>({});

const KEY_PREFIX = "mlp-playground-table-";

/** Notes the source of the table in use. Only a page with an address has that table again after a reload. */
export async function rememberOrigin({ store, address }: Page, source: TableSource, options: TableOptions) {
  const table = fingerprint(store.state.experiment.data);
  const { contents, ...about } = source;
  const note = (origin: Origin) => origins.update(store, { [table]: origin });
  note({ ...source, options });
  try {
    if (Array.isArray(contents)) {
      // IDX files have no columns to choose again, so only their name is kept.
      note({ ...about, options });
      if (address) sessionStorage.setItem(KEY_PREFIX + table, JSON.stringify({ ...about, options }));
      return;
    }
    // A File can no longer be read once it has changed on the disk.
    const copied = typeof contents === "string" ? contents : await contents.arrayBuffer();
    note({ ...about, options, contents: asContents(copied) });
    if (address)
      sessionStorage.setItem(KEY_PREFIX + table, JSON.stringify({ ...about, options, copy: await keepFile(copied) }));
  } catch {
    // Where storage is refused or full, Columns lasts until a reload. The table itself does not depend on it.
  }
}

const asContents = (copied: ArrayBuffer | string) => (typeof copied === "string" ? copied : new Blob([copied]));

export function originOf({ state, address }: Context): Origin | undefined {
  const table = fingerprint(state.experiment.data);
  const origin = origins.of(state)[table];
  if (origin || !address) return origin;
  try {
    return JSON.parse(sessionStorage.getItem(KEY_PREFIX + table) ?? "null") ?? undefined;
  } catch {
    // A sandboxed frame has no storage.
    return undefined;
  }
}

/** The source to read again, or nothing, with a complaint, if the browser has dropped its copy. */
export async function sourceOf(
  store: Store,
  { name, credit, contents, copy = "" }: Origin,
): Promise<TableSource | undefined> {
  try {
    return { name, credit, contents: contents ?? asContents(await readKeptFile(copy)) };
  } catch {
    store.complain(`This browser no longer has a copy of ${name}. Open it again to choose other columns.`);
    return undefined;
  }
}
