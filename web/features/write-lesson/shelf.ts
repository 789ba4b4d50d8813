// The drafts that this browser keeps.
import { createStore, del, update, values } from "idb-keyval";
import type { Lesson } from "../../../bindings/src/types/index.ts";
import type { DraftScene } from "./draft.ts";

export interface Shelved {
  id: string;
  /** It changes with each write, so that a tab can tell whether another has written since it last looked. */
  revision: string;
  savedAt: number;
  lesson: Lesson;
  /** A scene that has been set up and is in no step yet. */
  stage?: DraftScene;
}

export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

let opened: ReturnType<typeof createStore> | undefined;

/** Not before it is needed, since it throws in a sandboxed frame. */
function storage() {
  opened ??= createStore("mlp-playground-drafts", "lessons");
  return opened;
}

/** What is on its way to storage, or was refused by it. It lasts as long as the page, which asks before it goes. */
const unkept = new Map<string, Shelved>();
addEventListener("beforeunload", (event) => unkept.size > 0 && event.preventDefault());

/** The revision of each draft that this tab last read or wrote. */
const known = new Map<string, string>();
let writing: Promise<unknown> = Promise.resolve();

/** Storage is used in the order that it was asked for. */
function inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
  const result = writing.then(task);
  writing = result.catch(() => {});
  return result;
}

/** The newest first. */
export async function shelved(): Promise<Shelved[]> {
  const stored = await inTurn(async () => values<Shelved>(storage())).catch(() => []);
  const all = new Map([...stored.map((draft) => [draft.id, draft] as const), ...unkept]);
  return [...all.values()].sort((a, b) => b.savedAt - a.savedAt);
}

/** To be called when a draft is opened for editing. */
export function takeUp({ id, revision }: Shelved): void {
  if (!unkept.has(id)) known.set(id, revision);
}

/**
 * Keeps a draft, and rejects if the browser will not. If another tab has changed the same draft meanwhile, that tab's
 * version is kept as a draft of its own, and this resolves with true.
 */
export function shelve(draft: Omit<Shelved, "revision" | "savedAt">): Promise<boolean> {
  const { id } = draft;
  const entry = { ...draft, revision: newId(), savedAt: Date.now() };
  unkept.set(id, entry);
  return inTurn(async () => {
    let other: Shelved | undefined;
    // A later call has something newer to write.
    if (unkept.get(id) !== entry) return false;
    const replace = (stored?: Shelved) => {
      if (stored && stored.revision !== known.get(id)) other = { ...stored, id: newId() };
      return entry;
    };
    await update(id, replace, storage());
    known.set(id, entry.revision);
    if (other) await update(other.id, () => other, storage());
    if (unkept.get(id) === entry) unkept.delete(id);
    return !!other;
  });
}

export function unshelve(id: string): Promise<void> {
  unkept.delete(id);
  return inTurn(async () => del(id, storage())).catch(() => {});
}
