import { html, nothing } from "lit";
import type { OpenStep } from "../../../bindings/src/lesson.ts";
import type { Store } from "../../state/store.ts";
import type { ShownLesson } from "./lesson.ts";
import type { Place } from "./place.ts";
import { changePlace } from "./progress.ts";
import { paragraphs, phrase } from "./words.ts";

function feedback(store: Store, { choices = [] }: OpenStep, answer = -1, isLater = false): unknown {
  const choice = choices[answer];
  if (!choice) return nothing;
  // A question without a right choice asks for an opinion.
  const isJudged = choices.some(({ right }) => right);
  return html`<div class="feedback ${choice.right ? "right" : isJudged ? "wrong" : ""}">
    ${isLater ? html`<p class="note">You predicted: <bdi>${phrase(store, choice.text)}</bdi></p>` : nothing}
    <b lang="en">${choice.right ? "Correct." : isJudged ? "Not quite." : "Noted."}</b> ${paragraphs(store, choice.feedback ?? "")}
  </div>`;
}

/** The feedback to an earlier step's prediction, if this is where it is due. */
export function dueFeedback(store: Store, { steps }: ShownLesson, { step, answers }: Place): unknown {
  const asked = steps.slice(0, step).findIndex(({ feedbackAt }) => feedbackAt === step);
  return asked < 0 ? nothing : feedback(store, steps[asked] as OpenStep, answers[asked], true);
}

/** The step's own choices, and their feedback if it is given at once. */
export function question(store: Store, lesson: ShownLesson, { step: at, answers }: Place): unknown {
  const step = lesson.steps[at] as OpenStep;
  if (!step.choices) return nothing;
  const noun = step.kind === "predict" ? "prediction" : "answer";
  const hint = at in answers ? "Noted. Press Next to find out." : "Choose one. A wrong guess teaches as much.";
  return html`<div class="choices" dir="auto" role="group" aria-label="Your ${noun}">
      ${step.choices.map(
        ({ text }, choice) => html`<button aria-pressed=${answers[at] === choice} title="Makes this your ${noun}."
          @click=${() => changePlace(store, lesson, { step: at, answers: { ...answers, [at]: choice } })}>${phrase(store, text)}</button>`,
      )}
    </div>
    ${step.feedbackAt === at ? feedback(store, step, answers[at]) : html`<p class="note" lang="en">${hint}</p>`}`;
}
