import builtIn from "examples:lessons";
import { html, nothing, type TemplateResult } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import { formatShare } from "../../../bindings/src/format.ts";
import type { OpenStep } from "../../../bindings/src/lesson.ts";
import type { Store } from "../../state/store.ts";
import type { Context } from "../../ui/context.ts";
import { icon } from "../../ui/icons.ts";
import { notices } from "../../ui/notices.ts";
import { isShown } from "../../ui/part.ts";
import { roving } from "../../ui/roving.ts";
import { isForTeachers } from "../teach/menu.ts";
import { goToEditor, goToLesson, turnStep } from "./go.ts";
import type { ShownLesson } from "./lesson.ts";
import { livePart, openInFull } from "./live.ts";
import { type Place, tasksOf } from "./place.ts";
import { changePlace, placeIn, progress, replacePlace } from "./progress.ts";
import { dueFeedback, question } from "./question.ts";
import { isStill } from "./scene.ts";
import { paragraphs } from "./words.ts";

export const HEADINGS: Record<OpenStep["kind"], string> = {
  read: "Read",
  question: "Question",
  predict: "Predict",
  run: "Experiment",
  explain: "What happened",
  try: "Your turn",
};

const headingOf = ({ title, kind, challenge, scene }: OpenStep, at: number) =>
  title || (challenge && scene === at ? "Challenge" : HEADINGS[kind]);

function stepper(store: Store, lesson: ShownLesson, place: Place): TemplateResult {
  return html`<div class="steps" role="group" aria-label="Steps" ${roving()}>
    ${lesson.steps.map((one, step) => {
      const label = `Step ${step + 1}: ${headingOf(one, step)}`;
      return html`<button class=${step <= place.step ? "reached" : ""} aria-label=${label} title=${label}
        aria-current=${step === place.step ? "step" : nothing} @click=${() => changePlace(store, lesson, { step })}></button>`;
    })}
  </div>`;
}

/** The best scores stay, as they do in a course system. */
function startAgain(store: Store, lesson: ShownLesson, left: Place): void {
  replacePlace(store, lesson, { step: 0, answers: {}, runs: {} });
  const act = () => {
    store.dismiss();
    replacePlace(store, lesson, left);
  };
  store.notify("The lesson is back at its start, without your answers and runs.", { label: "Undo", act });
}

/** A course system counts a lesson as complete only when nothing is open, so its last step says what is. */
function standing(store: Store, lesson: ShownLesson, place: Place): unknown {
  if (progress.of(store.state).keeper !== "course") return nothing;
  const open = tasksOf(lesson, place).filter(({ done }) => done < 1);
  const steps = open.map(({ step }) => `step ${step + 1}`).join(", ");
  return html`<p class="note" lang="en">${steps ? `Still to answer or solve: ${steps}.` : "You have completed this lesson."}</p>`;
}

export function player(context: Context, lesson: ShownLesson): TemplateResult {
  const { store, state } = context;
  const place = placeIn(store, lesson);
  const step = lesson.steps[place.step] as OpenStep;
  const best = place.scores[step.scene];

  const isAlone = !progress.of(state).usedList && !isShown(context, "views");
  const number = builtIn.findIndex(({ name }) => name === lesson.id) + 1;
  const following = number > 0 ? builtIn[number] : undefined;
  const isLast = place.step === lesson.steps.length - 1;
  const endsHere = isLast && isAlone;
  const onward = !isLast || isAlone ? "Next" : following ? "Next lesson" : "Finish";
  const isPreview = progress.of(state).previewed === lesson.id;
  const leave = (next?: string) => (isPreview ? goToEditor(store) : goToLesson(context, next));
  const goOn = () => {
    if (!endsHere && !turnStep(store, 1)) void leave(following?.name);
  };
  const again = html`<button class="quiet again" title="Goes back to the first step, without your answers and runs."
    @click=${() => startAgain(store, lesson, place)}>${icon("reset")}<span class="label">Start again</span></button>`;
  const edit = html`<button class="quiet edit" title="Opens a copy of this lesson in the editor."
    @click=${() => goToEditor(store, { lesson: lesson.source, step: place.step })}>Edit a copy</button>`;
  const trail = html`<div class="trail">
    <button class="quiet leave" title=${isPreview ? "Ends the preview." : "Goes to the list of lessons."} @click=${() => leave()}>
      ${icon("left")}<span class="label">${isPreview ? "Back to the editor" : "All lessons"}</span>
    </button>
    ${number > 0 ? html`<span class="note">${number} of ${builtIn.length}</span>` : nothing}
    ${!isPreview && isForTeachers(context) ? edit : nothing}
  </div>`;
  const isFinished = isLast || place.ended || progress.of(state).finished.includes(lesson.id);

  return html`<div class="lessons lesson ${classMap({ still: isStill(step), graded: !!step.challenge, last: isLast })}">
    <section class="panel guide" aria-label="Lesson">
      ${isAlone ? nothing : trail}
      <div class="lesson-title">
        <h2 tabindex="-1" dir="auto" lang=${lesson.language || nothing}>${lesson.title}</h2>
        ${isFinished ? again : nothing}
      </div>
      ${stepper(store, lesson, place)}
      <div class="words" tabindex="0" role="group" aria-label="This step" aria-live="polite" lang=${lesson.language || nothing}
        ${guard([lesson, place.step], () => ref((words) => words?.scrollTo(0, 0)))}>
        <h3><bdi lang=${step.title ? nothing : "en"}>${headingOf(step, place.step)}</bdi>
          <span class="note" lang="en">Step ${place.step + 1} of ${lesson.steps.length}</span></h3>
        ${dueFeedback(store, lesson, place)}${paragraphs(store, step.text)}${question(store, lesson, place)}
        ${best ? html`<p class="note" lang="en">Your best score here is ${formatShare(best)}.</p>` : nothing}
        ${isLast ? standing(store, lesson, place) : nothing}
      </div>
      ${notices(context)}
      <div class="turn">
        <button aria-disabled=${place.step === 0} title="Goes to the step before." @click=${() => turnStep(store, -1)}>Back</button>
        ${step.kind === "predict" ? nothing : openInFull(context, step)}
        <button class="primary" aria-disabled=${endsHere} title=${endsHere ? "This is the last step." : isLast ? onward : "Goes to the next step."} @click=${goOn}>${onward}</button>
      </div>
    </section>
    ${livePart(context, lesson, place)}
  </div>`;
}
