import { html, nothing } from "lit";
import { formatShare } from "../../../bindings/src/format.ts";
import type { FullExperiment, Task } from "../../../bindings/src/types/index.ts";
import type { Store } from "../../state/store.ts";
import { answerOf, checkAnswer, currentAnswer, currentCheck } from "./check.ts";
import { bestOf } from "./state.ts";

export function bestScore(store: Store, task: Task): number {
  const best = bestOf(store.state);
  return best?.challenge === currentAnswer(store, task).challenge ? best.score : 0;
}

const isOnScreen = (store: Store, task: Task, answer: FullExperiment) =>
  answerOf(store, task, answer).fingerprint === currentAnswer(store, task).fingerprint;

/** A course system keeps a score but no results, so the best answer is checked again when it comes back on screen. */
export function checkBestAgain(store: Store): void {
  const { task } = store.state;
  const best = bestOf(store.state);
  if (!task || !best?.answer || bestScore(store, task) === 0 || currentCheck(store, task)) return;
  if (isOnScreen(store, task, best.answer)) void checkAnswer(store, task);
}

function openBest(store: Store, answer: FullExperiment): void {
  const left = store.run.bookmark;
  store.open(answer);
  store.offerUndo("This is the answer that was saved with your best score.", left);
  checkBestAgain(store);
}

/** Says what the best score is, unless the check on screen shows it. */
export function bestNote(store: Store, task: Task): unknown {
  const score = bestScore(store, task);
  const check = currentCheck(store, task);
  // SCORM keeps whole percentages.
  const percent = (share: number) => Math.round(100 * share);
  if (score === 0 || (check && percent(check.grade.score) >= percent(score))) return nothing;
  const answer = bestOf(store.state)?.answer;
  const button = html`<button class="chip" title="Opens the answer that was saved with this score."
    @click=${() => answer && openBest(store, answer)}>Open that answer</button>`;
  return html`<p class="best note">
    Your best score is ${formatShare(score)}.${answer && !isOnScreen(store, task, answer) ? button : nothing}
  </p>`;
}
