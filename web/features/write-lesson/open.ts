// Opening a draft. Each has its own place on the shelf, so opening one never replaces another.
import { openLesson } from "../../../bindings/src/lesson.ts";
import { setupOfText } from "../../../bindings/src/marking/answers.ts";
import type { Source } from "../../../bindings/src/marking/files.ts";
import type { Setup } from "../../../bindings/src/setup.ts";
import type { Lesson } from "../../../bindings/src/types/index.ts";
import { messageOf } from "../../state/faults.ts";
import { recall } from "../../state/remembered.ts";
import type { Store } from "../../state/store.ts";
import { toCopy } from "../lessons/go.ts";
import { listed, sideLesson } from "../lessons/lesson.ts";
import { handedOutText } from "../teach/files.ts";
import { type Draft, type DraftScene, isSame, toDraft, toLesson } from "./draft.ts";
import { newId, type Shelved, shelved, takeUp } from "./shelf.ts";
import { type Editor, editor, editorOf, keep, rememberOpen } from "./state.ts";

function begin(store: Store, id: string, draft: Draft, step = 0, stage?: DraftScene): void {
  const selected = draft.steps[step] ? step : 0;
  // An empty lesson starts from what the teacher has in Train.
  const { experiment, compare } = stage ??
    draft.steps[selected]?.scene ?? { experiment: store.runtime.engine.choose(store.choices, {}).experiment };
  store.dismiss();
  editor.set(store, { id, draft, selected, stage: { experiment, compare }, epoch: 0, earlier: [], undone: [] });
  rememberOpen(editorOf(store));
}

export const openNew = (store: Store): void => begin(store, newId(), { steps: [] });

export function openShelved(store: Store, entry: Shelved, step?: number): void {
  const draft = toDraft(store.runtime.engine, entry.lesson);
  takeUp(entry);
  begin(store, entry.id, draft, step, entry.stage);
}

/** Opens a copy of a lesson, or the draft that is such a copy already. It throws if the lesson is not valid. */
export async function openCopy(store: Store, lesson: Setup["lesson"], step?: number): Promise<void> {
  const source = typeof lesson === "string" ? (listed(lesson)?.lesson ?? (await sideLesson(lesson))) : lesson;
  if (!source) throw new Error("it holds no lesson");
  openLesson(store.runtime.engine, source);
  const draft = toDraft(store.runtime.engine, source);
  const written: Lesson = toLesson(draft);
  const twin = (await shelved()).find((entry) => isSame(entry.lesson, source) || isSame(entry.lesson, written));
  if (twin) return openShelved(store, twin, step);
  begin(store, newId(), draft, step);
  await keep(store);
}

/** It rejects if the file holds no valid lesson. */
export async function openFile(store: Store, source: Source): Promise<void> {
  await openCopy(store, (await setupOfText(store.runtime.engine, await handedOutText(source)))?.lesson);
}

/** The draft that was open last, or else a new one. */
async function openLast(store: Store): Promise<void> {
  const { id, selected } = Object(recall("draft"));
  const entry = (await shelved()).find((one) => one.id === id);
  try {
    if (entry) openShelved(store, entry, selected);
    else openNew(store);
  } catch (error) {
    openNew(store);
    store.complain(`Your last draft could not be opened: ${messageOf(error)}. It is still under Drafts.`);
  }
}

const opening = new WeakSet<Store>();

/** The draft to show. While there is none yet, or a copy has been asked for, this starts to open it. */
export function openedDraft(store: Store): Editor | undefined {
  const copy = toCopy.of(store.state);
  const now = copy ? undefined : editor.of(store.state);
  if (now || opening.has(store)) return now;
  opening.add(store);
  void (copy ? openCopy(store, copy.lesson, copy.step) : openLast(store)).finally(() => {
    opening.delete(store);
    toCopy.set(store, undefined);
  });
}
