import type { LitElement } from "lit";
import type { Context } from "../../ui/context.ts";
import { updateProgress } from "./progress.ts";

/** Opens a lesson, or the list. The button that was pressed goes away, so the new heading takes the focus. */
export async function goToLesson(context: Context, { currentTarget }: Event, lesson?: string): Promise<void> {
  const root = (currentTarget as Node).getRootNode() as ShadowRoot;
  updateProgress(context, { invited: true, usedList: true });
  context.store.navigate({ view: "lessons", lesson });
  await (root.host as LitElement).updateComplete;
  root.querySelector<HTMLElement>(".lessons h2")?.focus();
}
