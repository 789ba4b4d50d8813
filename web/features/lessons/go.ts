// The ways through the lessons.
import type { Setup } from "../../../bindings/src/setup.ts";
import type { Lesson } from "../../../bindings/src/types/index.ts";
import { Slice } from "../../state/slice.ts";
import type { Store } from "../../state/store.ts";
import type { Context } from "../../ui/context.ts";
import { lessonOnShow } from "./lesson.ts";
import { changePlace, placeIn, updateProgress } from "./progress.ts";

/** Opens a lesson, or the list. The button that was pressed goes away, so the new heading takes the focus. */
export async function goToLesson({ store, root }: Context, lesson?: Setup["lesson"], step?: number): Promise<void> {
  updateProgress(store, { invited: true, usedList: true });
  store.navigate({ view: "lessons", lesson, step });
  await root.host.ready;
  root.querySelector<HTMLElement>(".lessons h2")?.focus();
}

/** The lesson that the editor is to open a copy of, until it has done so. */
export const toCopy = new Slice<{ lesson: Lesson; step: number } | undefined>(undefined);

export function goToEditor(store: Store, copy?: { lesson: Lesson; step: number }): void {
  toCopy.set(store, copy);
  store.navigate({ view: "write", lesson: undefined, step: undefined });
}

/** Goes to the next step (1) or the one before (−1). Returns false if no lesson is on show, or it has no such step. */
export function turnStep(store: Store, by: 1 | -1): boolean {
  const lesson = lessonOnShow(store);
  const step = lesson ? placeIn(store, lesson).step + by : -1;
  if (!lesson?.steps[step]) return false;
  changePlace(store, lesson, { step });
  return true;
}

/** A lesson that resumes at a stored step puts that step in the link too. */
export function linkStep(store: Store): void {
  const lesson = store.state.step === undefined && lessonOnShow(store);
  const step = lesson && placeIn(store, lesson).step;
  if (step) store.showStep(step + 1);
}
