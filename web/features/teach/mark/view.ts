import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { gradeRuns, openChallenge } from "../../../../bindings/src/challenge/grading.ts";
import { countOf, formatCount } from "../../../../bindings/src/format.ts";
import { type Mark, marksAsCsv } from "../../../../bindings/src/marking/sheet.ts";
import { fileStem } from "../../../../bindings/src/pack/markup.ts";
import type { Challenge } from "../../../../bindings/src/types/index.ts";
import { textOf } from "../../../state/json-text.ts";
import type { Store } from "../../../state/store.ts";
import type { Context } from "../../../ui/context.ts";
import { download } from "../../../ui/download.ts";
import { listening } from "../../../ui/listening.ts";
import { challengeOf, type Draft, isValidDraft } from "../make/draft.ts";
import { earlierMenu } from "../make/earlier.ts";
import { openChallengeButton, viewHeading } from "../parts.ts";
import { books, cancel, clearBook, EMPTY, marksIn, markTheRest, useChallenge, workOf } from "./book.ts";
import { challengeToMarkBy, draftedChallenge, intake, listenForAnswers } from "./intake.ts";
import { sheet } from "./sheet.ts";

function summary({ runtime: { engine } }: Store, challenge: Challenge): unknown {
  const { title, allowed, experiment } = openChallenge(engine, challenge);
  const { conditions } = gradeRuns(engine, { challenge, answer: experiment });
  const wanted = conditions.filter(({ kind }) => kind !== "locks").map(({ text }) => `${text}. `);
  return html`<p><b dir="auto">${title}</b></p><p class="note">${wanted}Students may change: ${allowed}.</p>`;
}

function challengePanel({ store, state }: Context, challenge: Challenge | undefined): unknown {
  const offer = (other: Challenge | undefined, label: string) =>
    other && textOf(other) !== textOf(challenge ?? {})
      ? html`<button title="Marks by “${other.title ?? "Challenge"}”." @click=${() => useChallenge(store, other)}>${label}</button>`
      : nothing;
  const useDraft = (draft: Draft) => useChallenge(store, challengeOf(draft));
  const none = html`<p>Open the challenge that you saved or handed out, or paste its link among the answers.</p>`;
  return html`<section class="panel" aria-label="The challenge">
    <h3>The challenge</h3>
    ${guard([challenge], () => (challenge ? summary(store, challenge) : none))}
    <div class="buttons">
      ${openChallengeButton(store, (opened) => useChallenge(store, opened))}
      ${earlierMenu(store, useDraft, (draft) => isValidDraft(store, draft))}
      ${offer(draftedChallenge(store), "Use your draft")}
      ${offer(state.challenge as Challenge | undefined, "Use the one that is open in Train")}
    </div>
  </section>`;
}

function tally(marks: Mark[]): string {
  const count = (wanted: Mark["result"], words: string) => {
    const found = marks.filter(({ result }) => result === wanted).length;
    return found > 0 ? `${formatCount(found)} ${words}` : [];
  };
  const parts = [
    count("pass", "passed"),
    count("fail", "failed"),
    count("unreadable", "unreadable"),
    count(undefined, "not marked yet"),
  ];
  return `${countOf(marks.length, "student")}: ${parts.flat().join(", ")}.`;
}

function progress({ store, state }: Context, marks: Mark[]): unknown {
  const work = workOf(state);
  const done = marks.filter(({ result }) => result).length;
  const isReading = work?.read !== undefined;
  const text = !work ? tally(marks) : isReading ? "Reading the files…" : "Marking…";
  const count = isReading
    ? `${formatCount(work?.read ?? 0)} so far`
    : `${formatCount(done)} of ${formatCount(marks.length)}`;
  const act = () => (work ? cancel(store) : markTheRest(store));
  return html`<b role="status">${text}</b>
    ${work ? html`<progress aria-label="Students marked" max=${marks.length || 1} value=${isReading ? nothing : done}></progress><span>${count}</span>` : nothing}
    ${work || done < marks.length ? html`<button @click=${act}>${work ? "Cancel" : "Mark the rest"}</button>` : nothing}`;
}

export function gradebookView(context: Context): unknown {
  const { store, state } = context;
  const kept = books.of(store);
  const challenge = challengeToMarkBy(store);
  if (kept === undefined) return nothing;
  const book = kept ?? EMPTY;
  const marks = marksIn(book);
  const isDone = !workOf(state) && marks.every(({ result }) => result);
  // Without the byte order mark, Excel reads the file in the computer's own code page.
  const save = () =>
    download(`${fileStem(`${challenge?.title ?? ""} marks`, "marks")}.csv`, "text/csv", `\ufeff${marksAsCsv(marks)}`);
  const marksPanel = () => html`<section class="panel sheet" aria-label="Gradebook">
    <div class="buttons">
      ${progress(context, marks)}
      <span class="actions">
        <button title="Removes the answers and their marks from this browser." @click=${() => clearBook(store)}>Clear</button>
        <button class="primary" ?disabled=${!isDone} title="Saves the marks for a spreadsheet, once every answer has one."
          @click=${save}>Download CSV</button>
      </span>
    </div>
    ${challenge && marks.length > 0 ? sheet(store, book, challenge) : nothing}
  </section>`;
  return html`<div class="view teaching gradebook" ${listening(context, listenForAnswers)}>
    <div class="heading">${viewHeading("Mark answers")}</div>
    ${challengePanel(context, challenge)}${intake(store)}
    ${marks.length > 0 || workOf(state) ? marksPanel() : nothing}
  </div>`;
}
