import { html, nothing } from "lit";
import { fileStem } from "../../../../bindings/src/pack/markup.ts";
import type { Challenge } from "../../../../bindings/src/types/index.ts";
import { isRefusal } from "../../../../bindings/src/wire.ts";
import { textOf } from "../../../state/json-text.ts";
import type { Store } from "../../../state/store.ts";
import { isSameExperiment } from "../../../state/worker/flat-table.ts";
import type { Context } from "../../../ui/context.ts";
import { download } from "../../../ui/download.ts";
import { handOut } from "../../share/draft.ts";
import { openChallengeButton, viewHeading } from "../parts.ts";
import { checksOf, passes, verdicts } from "./checks.ts";
import {
  asStart,
  challengeOf,
  type Draft,
  draftOfChallenge,
  drafts,
  newDraft,
  replaceDraft,
  runOnShow,
  taskOf,
} from "./draft.ts";
import { earlierMenu, isSame, keepForLater } from "./earlier.ts";
import { faultText, form } from "./form.ts";
import { studentView } from "./student-view.ts";

/** The challenge that is open in Train, unless editing it would bring its hidden test rows into sight. */
const challengeOnShow = ({ state }: Store) =>
  state.experiment.data.hideTest ? undefined : (state.challenge as Challenge | undefined);

function firstDraft(store: Store): Draft {
  const challenge = challengeOnShow(store);
  return challenge ? draftOfChallenge(store.runtime.engine, challenge) : newDraft(store);
}

function saveButton(draft: Draft, isValid = true): unknown {
  const challenge = challengeOf(draft);
  const save = () =>
    download(`${fileStem(draft.title, "challenge")}.json`, "application/json", `${textOf(challenge)}\n`);
  return html`<button ?disabled=${!isValid} title="Saves the challenge, without your solution, to edit or mark with later."
    @click=${save}>Save as a file</button>`;
}

function openHandOut(store: Store, draft: Draft): void {
  const about = ({ state }: Context) => html`${verdicts(state)}
    <p>Students get the starting point and the rules. Your solution stays here.</p>
    ${draft.rules.hideTest ? html`<p>The test rows are out of sight, but not secret: they travel in the challenge.</p>` : nothing}
    <p>To mark their answers you need this same challenge. This browser keeps it. To mark elsewhere, save a copy.</p>
    <div>${saveButton(draft)}</div>`;
  keepForLater(store, draft);
  handOut(store, { challenge: challengeOf(draft) }, about);
}

/** A teacher who has gone back to Train may want what is there now. The draft is not replaced unasked. */
function offerFromTrain(store: Store, draft: Draft): unknown {
  const [challenge, experiment] = [challengeOnShow(store), runOnShow(store)];
  const offer = (text: string, label: string, act: () => void) =>
    html`<p class="offer"><span class="note">${text}</span><button class="chip" @click=${act}>${label}</button></p>`;
  if (challenge) {
    if (textOf(challenge) === textOf(challengeOf(draft))) return nothing;
    const edit = () => replaceDraft(store, firstDraft(store), "The challenge from Train has replaced your draft.");
    return offer("A challenge is open in Train.", "Edit that one", edit);
  }
  if (!experiment || isSameExperiment(experiment, draft.rules.experiment ?? {})) return nothing;
  const rules = { ...draft.rules, experiment };
  const use = () =>
    replaceDraft(store, { ...draft, rules, solution: undefined }, "The run in Train is now the starting point.");
  return offer("The run in Train has other settings.", "Start from that run", use);
}

/** A run that works is where many teachers begin. They then weaken it, and it becomes their solution. */
function startHereButton({ store, state }: Context, draft: Draft): unknown {
  const checks = checksOf(state);
  const { rules, solution } = draft;
  if (!solution || !checks?.isTried) return nothing;
  const startHere = () => {
    const { engine } = store.runtime;
    const task = taskOf(engine, rules);
    const kept = passes(checks.ofStart) && !(task instanceof Error) ? task.experiment : undefined;
    const experiment = asStart(engine.handOut(solution));
    const text = `These settings are now the starting point.${kept ? " The one before passes, so it is now your solution." : ""}`;
    replaceDraft(store, { ...draft, rules: { ...rules, experiment }, solution: kept }, text);
  };
  return html`<button class="chip" title="Students will start with the settings that are in the student's view now."
    @click=${startHere}>Make these settings the starting point</button>`;
}

export function makerView(context: Context): unknown {
  const { store, state } = context;
  const { engine } = store.runtime;
  const draft = drafts.of(store);
  if (draft === null) queueMicrotask(() => drafts.of(store) || drafts.set(store, firstDraft(store)));
  if (!draft) return nothing;
  const task = taskOf(engine, draft.rules);
  const isValid = !isRefusal(task);
  const leaveFor = (other: Draft, text: string) => {
    if (draft.title || draft.solution) keepForLater(store, draft);
    replaceDraft(store, other, text);
  };
  const open = (challenge: Challenge, name: string) => leaveFor(draftOfChallenge(engine, challenge), `Opened ${name}.`);
  const goBackTo = (other: Draft) => leaveFor(other, "This is the earlier challenge.");
  const startAnew = () => leaveFor(newDraft(store), "This is a new challenge, from the run in Train.");
  return html`<div class="view teaching maker">
    <div class="heading">
      ${viewHeading("Make a challenge")}
      <button title="Starts another challenge, from the run in Train." @click=${startAnew}>New</button>
      ${earlierMenu(store, goBackTo, (other) => !isSame(other, draft))}
      ${openChallengeButton(store, open)}${saveButton(draft, isValid)}
      <button class="primary" ?disabled=${!isValid} aria-haspopup="dialog" title="As a link, a frame, one HTML file or SCORM."
        @click=${() => openHandOut(store, draft)}>Hand out</button>
    </div>
    <section class="panel rules" aria-label="The challenge">${offerFromTrain(store, draft)}${form(context, draft)}</section>
    <section class="trial" aria-label="The student's view">
      <div class="panel checks">
        ${isRefusal(task) ? html`<p class="notice error" role="alert">${faultText(task)}</p>` : verdicts(state)}
        ${startHereButton(context, draft)}
      </div>
      <h3>The student's view <span class="note">Solve it here. Your solution is not handed out.</span></h3>
      ${studentView(context, draft, isValid)}
    </section>
  </div>`;
}
