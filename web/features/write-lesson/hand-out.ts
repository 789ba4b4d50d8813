// The ways in which a draft leaves the editor.
import { html, nothing } from "lit";
import { countOf } from "../../../bindings/src/format.ts";
import { HIDDEN_AROUND_LESSON } from "../../../bindings/src/lesson.ts";
import { fileStem } from "../../../bindings/src/pack/markup.ts";
import type { Store } from "../../state/store.ts";
import type { Context } from "../../ui/context.ts";
import { download } from "../../ui/download.ts";
import { goToLesson } from "../lessons/go.ts";
import { lessonOnShow, type ShownLesson } from "../lessons/lesson.ts";
import { progress, replacePlace } from "../lessons/progress.ts";
import { handOut } from "../share/draft.ts";
import { asks, type Draft, toLesson } from "./draft.ts";
import { editorOf } from "./state.ts";

export function saveFile(store: Store): void {
  const lesson = toLesson(editorOf(store).draft);
  download(`${fileStem(lesson.title ?? "", "lesson")}.json`, "application/json", `${JSON.stringify(lesson)}\n`);
}

/** Plays the draft from the selected step, as a student who has not seen it would. */
export function preview(context: Context): void {
  const { store } = context;
  const { draft, selected } = editorOf(store);
  void goToLesson(context, toLesson(draft), selected + 1);
  const lesson = lessonOnShow(store) as ShownLesson;
  progress.update(store, { previewed: lesson.id });
  replacePlace(store, lesson, { step: selected, ended: false, answers: {}, scores: {}, runs: {} });
}

function blanksIn({ title, steps }: Draft): string[] {
  const inSteps = steps.flatMap((step, at) => [
    ...(step.text.trim() ? [] : [`Step ${at + 1} has no words.`]),
    ...(asks(step) && step.choices?.some(({ text }) => !text.trim()) ? [`Step ${at + 1} has a blank choice.`] : []),
  ]);
  return [...(title?.trim() ? [] : ["The lesson has no title."]), ...inSteps];
}

export function handOutDraft(store: Store): void {
  const { draft } = editorOf(store);
  const blanks = blanksIn(draft);
  const about =
    () => html`<p><b dir="auto">${draft.title || "Lesson"}</b><br />${countOf(draft.steps.length, "step")}</p>
    ${blanks.length > 0 ? html`<ul class="notice error blanks">${blanks.map((blank) => html`<li>${blank}</li>`)}</ul>` : nothing}
    <p>Students get the lesson as it is now. After a change, hand it out again.</p>
    <p>As SCORM it resumes where each student left off, and reports their answers. It is complete once they have reached
      the end, answered every question and solved every challenge. Its score is how much of that is done, so a wrong answer
      counts too.</p>
    <p class="note">The right choices travel with the lesson, so its questions are for learning and not for an exam.</p>`;
  handOut(store, { lesson: toLesson(draft), hide: HIDDEN_AROUND_LESSON }, about);
}
