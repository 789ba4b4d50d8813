import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { formatShare } from "../../../../bindings/src/format.ts";
import { wholeAnswer } from "../../../../bindings/src/marking/collect.ts";
import type { Mark } from "../../../../bindings/src/marking/sheet.ts";
import type { Challenge } from "../../../../bindings/src/types/index.ts";
import { messageOf } from "../../../state/faults.ts";
import type { Store } from "../../../state/store.ts";
import { icon, iconButton } from "../../../ui/icons.ts";
import { type Book, marksIn, removeStudent } from "./book.ts";

const RESULTS = {
  pass: ["met", "tick", "Pass"],
  fail: ["missed", "close", "Fail"],
  unreadable: ["unread", "help", "Unreadable"],
  waiting: ["", "ring", "Not marked yet"],
} as const;

/** Opens the answer in Train, under the teacher's challenge, as its first graded run ended. Back returns to the marks. */
function openRun(store: Store, challenge: Challenge, { student, handed, grade }: Mark): void {
  const before = store.setup;
  const [run] = grade?.runs ?? [];
  const answer = wholeAnswer(store.runtime.engine, handed, challenge);
  const go = (setup: typeof before) => {
    store.present(setup);
    store.navigate({});
  };
  try {
    const graded = run && { ...store.runtime.engine.ask("gradedPart", { challenge, answer }), seed: run.seed };
    go({ challenge, experiment: graded ?? answer, epoch: run?.epoch });
    store.notify(`This is the answer of ${student}.`, { label: "Back to the marks", act: () => go(before) });
  } catch (error) {
    store.complain(`That run could not be opened: ${messageOf(error)}.`);
  }
}

function row(store: Store, challenge: Challenge, mark: Mark): unknown {
  const { student, handed, result = "waiting", grade, reason, notes, explanation, twins } = mark;
  const [look, picture, words] = RESULTS[result];
  const open = html`<button class="chip" aria-label="Open run of ${student}" title="Shows this answer in Train."
    @click=${() => openRun(store, challenge, mark)}>Open run</button>`;
  return html`<tr>
    <th scope="row"><b><bdi>${student}</bdi></b><bdi class="note file" title=${handed.file}>${handed.file.split("/").at(-1)}</bdi></th>
    <td class="mark ${look}"><span>${icon(picture)}${words}</span></td>
    <td class="score">${grade && formatShare(grade.score)}</td>
    <td class="reason">${reason}
      ${notes.length > 0 ? html`<p class="note">${twins ? html`<b class="twins">Group ${twins}</b> ` : nothing}${notes.join(" ")}</p>` : nothing}
    </td>
    <td class="words" dir="auto">${explanation}</td>
    <td class="acts"><span>${handed.key ? open : nothing}${iconButton("close", `Remove ${student}`, () => removeStudent(store, mark))}</span></td>
  </tr>`;
}

export function sheet(store: Store, book: Book, challenge: Challenge): unknown {
  const heads = ["Student", "Result", "Score", "Reason", "Their words", "Run"];
  return html`<table class="marks" aria-label="Marks">
    <thead><tr>${heads.map((head) => html`<th scope="col">${head}</th>`)}</tr></thead>
    <tbody>${guard([book], () => marksIn(book).map((mark) => row(store, challenge, mark)))}</tbody>
  </table>`;
}
