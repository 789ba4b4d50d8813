import { createStore, delMany, get, set, update } from "idb-keyval";
import type { Setup } from "../../bindings/src/setup.ts";
import type { Experiment } from "../../bindings/src/types/index.ts";
import { keyOf, rowsKey } from "./fingerprint.ts";
import { type Cells, type FlatExperiment, flatten, unflatten } from "./worker/flat-table.ts";

// A setup that is too large for a link is kept in this browser, and the address holds only its key. A table's numbers
// are an entry of their own, which every change of a setting shares. So is the file that a table was read from.

/** Past either, the entries that were used longest ago go. */
const MOST_BYTES = 400e6;
const MOST_ENTRIES = 500;

type Entry = [key: string, bytes: number];

interface Kept extends Omit<FlatExperiment, "cells"> {
  setup: Setup;
  cells?: Entry;
}

let opened: ReturnType<typeof createStore> | undefined;

/** Not before it is needed, since it throws in a sandboxed frame. */
function storage() {
  opened ??= createStore("mlp-playground", "kept");
  return opened;
}

/** Marks entries as just used, and forgets those that no longer fit. */
async function touch(used: Entry[]): Promise<void> {
  let dropped: Entry[] = [];
  const reorder = (earlier: Entry[] = []) => {
    const entries = [...used, ...earlier.filter(([key]) => !used.some(([usedKey]) => key === usedKey))];
    let total = 0;
    const fitting = entries.filter(([, bytes], at) => {
      total += bytes;
      return at < used.length || (at < MOST_ENTRIES && total <= MOST_BYTES);
    });
    dropped = entries.slice(fitting.length);
    return fitting;
  };
  await update("recent", reorder, storage());
  await delMany(
    dropped.map(([key]) => key),
    storage(),
  );
}

/** The key that a setup has, and the way to keep it under that key, which can fail. */
export function prepareToKeep({ experiment = {}, ...setup }: Setup): { key: string; keep(): Promise<void> } {
  const { cells, ...flat } = flatten(experiment);
  const table: Entry | undefined = cells && [rowsKey(experiment.data), cells.byteLength];
  const text = JSON.stringify({ ...flat, setup, cells: table } satisfies Kept);
  const key = keyOf(new TextEncoder().encode(text));
  const keep = async () => {
    const recent = (await get<Entry[]>("recent", storage())) ?? [];
    if (table && !recent.some(([known]) => known === table[0])) await set(table[0], cells, storage());
    await set(key, text, storage());
    await touch([[key, text.length], ...(table ? [table] : [])]);
  };
  return { key, keep };
}

/** A setup on the table that is `inUse` shares its rows, which spares reading them. */
export async function readKept(key: string, inUse?: Experiment["data"]): Promise<Setup> {
  try {
    const text = (await get<string>(key, storage())) ?? "";
    const { setup, cells: table, ...flat }: Kept = JSON.parse(text);
    const stored = table?.[0] === rowsKey(inUse) ? undefined : table;
    const cells = stored && (await get<Cells>(stored[0], storage()));
    if (stored && !cells) throw new RangeError();
    await touch([[key, text.length], ...(table ? [table] : [])]);
    return { ...setup, experiment: unflatten({ ...flat, cells }, inUse) };
  } catch (cause) {
    throw new Error("its data was too large for a link, and this browser has no copy; open it from a file", { cause });
  }
}

/** Keeps a copy of a file's bytes or of pasted text, and returns its key. It can fail. */
export async function keepFile(contents: ArrayBuffer | string): Promise<string> {
  const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : new Uint8Array(contents);
  const key = `file-${keyOf(bytes)}`;
  await set(key, contents, storage());
  await touch([[key, bytes.length]]);
  return key;
}

export async function readKeptFile(key: string): Promise<ArrayBuffer | string> {
  const contents = await get<ArrayBuffer | string>(key, storage());
  if (contents === undefined) throw new Error("this browser has no copy");
  return contents;
}
