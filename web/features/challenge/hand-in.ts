import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { until } from "lit/directives/until.js";
import { withoutGivenRows } from "../../../bindings/src/challenge/rows.ts";
import { formatCount } from "../../../bindings/src/format.ts";
import { linkIfItFits } from "../../../bindings/src/link-size.ts";
import { fileStem } from "../../../bindings/src/pack/markup.ts";
import type { Experiment, Task } from "../../../bindings/src/types/index.ts";
import { recall, remember } from "../../state/remembered.ts";
import { Slice } from "../../state/slice.ts";
import type { Context } from "../../ui/context.ts";
import { popover } from "../../ui/controls.ts";
import { download } from "../../ui/download.ts";

/** Mail, chat and the text fields of course systems may cut a longer link. */
const LONGEST_SAFE_LINK = 2000;
/** A link with a table in it is slow to write, so it waits for a pause in the typing. */
const TYPING_MS = 300;

/** What the student typed. The explanation belongs to the challenge with this title. */
interface Words {
  student?: string;
  explanation?: string;
  title?: string;
}

const typed = new Slice<Words | undefined>(undefined);

/** Only the tab keeps them, so that the next student at this computer does not find them. */
function wordsOf({ store: { state }, address }: Context): { student: string; explanation: string } {
  const words = typed.of(state) ?? (address && (recall("hand-in", "sessionStorage") as Words | null));
  const explanation = words?.title === state.task?.title ? words?.explanation : "";
  return { student: String(words?.student ?? ""), explanation: String(explanation ?? "") };
}

/** The name, the words and the title are keys of the answer, which the core accepts and then ignores. */
function signed(context: Context, answer: Experiment): object {
  const { student, explanation } = wordsOf(context);
  const challengeTitle = context.store.state.task?.title;
  return {
    student: student.trim() || undefined,
    explanation: explanation.trim() || undefined,
    challengeTitle,
    ...answer,
  };
}

/** The address of someone else's page would not open the answer, so there it is only the part after "#". */
async function linkOf(context: Context): Promise<string | undefined> {
  const { challenge, experiment: answer } = context.store.state;
  const experiment = signed(context, answer);
  const link = await linkIfItFits(context.address ? { challenge, experiment } : { experiment });
  return link && (context.address ? location.href.split("#")[0] : "") + link;
}

function save(context: Context): void {
  const { experiment, task } = context.store.state;
  // A table's rows would show its hidden test rows. Grading takes them from the challenge.
  const answer = experiment.data.hideTest ? withoutGivenRows(experiment, (task as Task).experiment) : experiment;
  const name = fileStem(`${wordsOf(context).student} answer`, "answer");
  download(`${name}.json`, "application/json", `${JSON.stringify(signed(context, answer), null, 2)}\n`);
}

const selectAll = (event: Event) => (event.target as HTMLInputElement).select();

/** The link on show may be a few keys behind the typing. */
async function copy(context: Context, event: Event): Promise<void> {
  const row = (event.currentTarget as Element).parentElement as Element;
  const input = row.querySelector("input") as HTMLInputElement;
  const outcome = row.querySelector("output") as HTMLOutputElement;
  const link = linkOf(context).then((text = "") => text);
  void link.then((text) => Object.assign(input, { value: text }).select());
  try {
    // WebKit lets a page write to the clipboard only within the click, so the link goes in as a promise.
    const blob = link.then((text) => new Blob([text], { type: "text/plain" }));
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    outcome.value = "Copied.";
  } catch {
    outcome.value = "This page may not use the clipboard. The text is selected: copy it yourself.";
  }
}

async function choices(context: Context): Promise<unknown> {
  const { store, state, address } = context;
  if (state.experiment.data.kind === "table") await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
  if (typed.of(state) !== typed.of(store.state)) return nothing;
  const link = await linkOf(context);
  const isLong = !link || link.length > LONGEST_SAFE_LINK;
  const asFile = html`<button class=${isLong ? "primary" : ""} title="Saves your answer in a file that is named after you."
    @click=${() => save(context)}>Save as a file</button>`;
  const fileFirst = html`<p>This page sends nothing. Give your teacher the file.</p>${asFile}`;
  if (!link) return fileFirst;
  const asLink = html`<div class="open-link">
    <label class="field"><span>Your answer as ${address ? "a link" : "text"}</span>
      <input type="text" readonly .value=${live(link)} @focus=${selectAll} />
    </label>
    <button title="Copies it to the clipboard." @click=${(event: Event) => copy(context, event)}>Copy</button>
    <output class="note"></output>
  </div>`;
  if (!isLong) return html`<p>This page sends nothing. Give your teacher the link or the file.</p>${asLink}${asFile}`;
  return html`${fileFirst}${asLink}
    <p class="note">It has ${formatCount(link.length)} characters, and may be cut short when you paste it.</p>`;
}

function content(context: Context): TemplateResult {
  const { store, state, address } = context;
  const { student, explanation } = wordsOf(context);
  const type = (key: keyof Words) => (event: Event) => {
    const words = { ...wordsOf(context), title: state.task?.title, [key]: (event.target as HTMLInputElement).value };
    if (address) remember("hand-in", words, "sessionStorage");
    typed.set(store, words);
  };
  return html`<div class="hand-in">
    <label class="field"><span>Your name</span>
      <input type="text" dir="auto" maxlength="100" autocomplete="name" .value=${live(student)} @input=${type("student")} />
    </label>
    ${student.trim() ? nothing : html`<p class="note">Without a name, your teacher may not know whose answer it is.</p>`}
    <label class="field"><span>Why does your answer work?</span>
      <textarea rows="3" dir="auto" maxlength="2000" .value=${live(explanation)} @input=${type("explanation")}></textarea>
    </label>
    ${guard([state.challenge, state.experiment, student, explanation], () => until(choices(context)))}
  </div>`;
}

export function handInButton(context: Context): TemplateResult {
  return popover(context, {
    id: "hand-in",
    label: "Hand in",
    help: "Your answer as a link or a file, with your name and your words.",
    look: "",
    face: "Hand in",
    content: () => content(context),
  });
}
