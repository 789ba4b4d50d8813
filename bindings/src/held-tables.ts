// Tables that the core holds, and whose lists cross as handles. `held_tables.hpp` is the other half.
// They are known by the identity of their lists, so nothing may change those. A thread holds tables in one engine only.

const LISTS = ["inputs", "targets", "split"] as const;
/** A handle is packed as a table of more columns than any real one can have. */
export const HANDLE_COLUMNS = 2 ** 30;
/** The table in use, and the one that it replaces. */
const MOST_HELD = 2;

type Lists = { [Name in (typeof LISTS)[number]]?: unknown };

/** By the core's id, with the one that was used last at the end. */
const held = new Map<number, Lists>();

/** Has the core hold a table unless it does already, and let go of the one that was used longest ago. */
export function holdTable(data: Lists, core: { hold(): number; release(id: number): void }): void {
  const known = [...held].find(([, lists]) => LISTS.every((name) => lists[name] === data[name]));
  const id = known?.[0] ?? core.hold();
  held.delete(id);
  held.set(id, data);
  for (const old of [...held.keys()].slice(0, -MOST_HELD)) {
    held.delete(old);
    core.release(old);
  }
}

/** How many calls of the API are holding tables just now. */
let borrowers = 0;

/** Lets go of the tables that were held during a call of the API, once no other such call is under way. */
export async function releasingTables<Result>(work: () => Promise<Result>, release: (id: number) => void) {
  borrowers++;
  try {
    return await work();
  } finally {
    if (--borrowers === 0) {
      for (const id of held.keys()) release(id);
      held.clear();
    }
  }
}

/** The handles that stand for members of this object, by their names. There are none unless it is a held table. */
export function handlesIn(data: Lists): Map<string, Float64Array> | undefined {
  const found =
    data.inputs && [...held].findLast(([, one]) => one.inputs === data.inputs && one.targets === data.targets);
  if (!found) return;
  const [id, lists] = found as [number, Lists];
  const handle = (list: number) => Object.assign(Float64Array.of(id, list), { columns: HANDLE_COLUMNS });
  return new Map(LISTS.flatMap((name, list) => (lists[name] === data[name] ? [[name, handle(list)]] : [])));
}

export function listOf([id = 0, list = 0]: Float64Array): unknown {
  const found = held.get(id)?.[LISTS[list] ?? "inputs"] as unknown[];
  // A program may change whatever the API gives it.
  return borrowers > 0 ? found.map((row) => (Array.isArray(row) ? row.slice() : row)) : found;
}
