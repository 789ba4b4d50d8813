import lessons from "examples:lessons";
import { html, nothing, type TemplateResult } from "lit";
import type { Context } from "../../ui/context.ts";
import { isShown } from "../../ui/part.ts";
import { goToLesson } from "./go.ts";
import { hasWideTool, isStill, type Lesson, type Step, sceneStart, setupOf } from "./lesson.ts";
import { livePart, openInFull } from "./live.ts";
import { type Progress, progressOf, updateProgress } from "./progress.ts";

type Place = Progress["places"][string];

const HEADINGS: Record<Step["kind"], string> = {
  predict: "Predict",
  run: "Experiment",
  explain: "What happened",
  try: "Your turn",
};

const paragraph = (text: string) =>
  html`<p>${text.split("*").map((words, at) => (at % 2 ? html`<b>${words}</b>` : words))}</p>`;

/** Reaching the last step finishes a lesson, since that one is the student's to take as far as they like. */
function move(context: Context, { name, steps }: Lesson, place: Place): void {
  const finished = place.step === steps.length - 1 ? [name] : [];
  updateProgress(context, { places: { [name]: place }, finished, invited: true });
}

function choices({ choices }: Step, { step, answers }: Place, go: (place: Place) => void): unknown {
  if (!choices) return nothing;
  return html`<div class="choices" role="group" aria-label="Your prediction">
      ${choices.map(
        ({ text }, at) => html`<button aria-pressed=${answers[step] === at} title="Makes this your prediction."
          @click=${() => go({ step, answers: { ...answers, [step]: at } })}>${text}</button>`,
      )}
    </div>
    <p class="note">${step in answers ? "Noted. Press Next to find out." : "Choose one. A wrong guess teaches as much."}</p>`;
}

/** A prediction is judged two steps on, once the experiment has had its say. */
function feedback({ steps }: Lesson, { step, answers }: Place): unknown {
  const choice = steps[step - 2]?.choices?.[answers[step - 2] ?? -1];
  if (!choice) return nothing;
  return html`<div class="feedback ${choice.right ? "right" : ""}">
    <p class="note">You predicted: ${choice.text}</p>
    <p><b>${choice.right ? "Correct." : "Not quite."}</b> ${choice.feedback}</p>
  </div>`;
}

function stepper({ steps }: Lesson, place: Place, go: (place: Place) => void): TemplateResult {
  return html`<div class="steps" role="group" aria-label="Steps">
    ${steps.map(({ kind }, step) => {
      const label = `Step ${step + 1}: ${HEADINGS[kind]}`;
      return html`<button class=${step <= place.step ? "reached" : ""} aria-label=${label} title=${label}
        aria-current=${step === place.step ? "step" : nothing} @click=${() => go({ ...place, step })}></button>`;
    })}
  </div>`;
}

export function player(context: Context, lesson: Lesson): TemplateResult {
  const { places, usedList } = progressOf(context);
  // A stored place may be from a release in which the lesson was longer.
  const stored = places[lesson.name];
  const place =
    stored && lesson.steps[stored.step] ? { ...stored, answers: { ...stored.answers } } : { step: 0, answers: {} };
  const go = (to: Place) => move(context, lesson, to);
  const step = lesson.steps[place.step] as Step;
  const setup = setupOf(lesson, place.step, context.catalog.controls);
  // A prediction starts afresh, so that coming back to it does not show its answer.
  const asked = lesson.steps.slice(0, place.step + 1).findLastIndex(({ kind }) => kind === "predict");
  const scene = [lesson.name, Math.max(asked, sceneStart(lesson, place.step)), step.kind === "predict"].join();

  const isAlone = !usedList && !isShown(context, "views");
  const number = lessons.indexOf(lesson) + 1;
  const following = lessons[number];
  const isLast = place.step === lesson.steps.length - 1;
  const onward = !isLast ? "Next" : isAlone ? "Start again" : following ? "Next lesson" : "Finish";
  const goOn = (event: Event) => {
    if (!isLast) go({ ...place, step: place.step + 1 });
    else if (isAlone) go({ step: 0, answers: {} });
    else void goToLesson(context, event, following?.name);
  };
  const trail = html`<div class="trail">
    <button class="quiet" title="Goes to the list of lessons." @click=${(event: Event) => goToLesson(context, event)}>All lessons</button>
    <span class="note">Lesson ${number} of ${lessons.length}</span>
  </div>`;

  return html`<div class="lessons lesson ${isStill(step) ? "still" : hasWideTool(setup) ? "crowded" : ""}">
    <section class="panel guide" aria-label="Lesson">
      ${isAlone ? nothing : trail}
      <h2 tabindex="-1">${lesson.title}</h2>
      ${stepper(lesson, place, go)}
      <div class="words" aria-live="polite">
        <h3>${HEADINGS[step.kind]} <span class="note">Step ${place.step + 1} of ${lesson.steps.length}</span></h3>
        ${feedback(lesson, place)}${step.text.map(paragraph)}${choices(step, place, go)}
      </div>
      <div class="turn">
        <button aria-disabled=${place.step === 0} title="Goes to the step before."
          @click=${() => place.step > 0 && go({ ...place, step: place.step - 1 })}>Back</button>
        ${step.kind === "predict" ? nothing : openInFull(context, setup)}
        <button class="primary" title=${isLast ? onward : "Goes to the next step."} @click=${goOn}>${onward}</button>
      </div>
    </section>
    ${livePart(context, scene, setup)}
  </div>`;
}
