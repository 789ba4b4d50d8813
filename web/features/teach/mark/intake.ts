// The ways in which answers reach the gradebook: dropped, picked or pasted.
import { html } from "lit";
import type { Pasted } from "../../../../bindings/src/marking/collect.ts";
import type { Source } from "../../../../bindings/src/marking/files.ts";
import type { Challenge } from "../../../../bindings/src/types/index.ts";
import type { Store } from "../../../state/store.ts";
import type { Page, Surroundings } from "../../../ui/listening.ts";
import { challengeInFile, challengeInText, droppedSources, type Picking, pick } from "../files.ts";
import { challengeOf, drafts, isValidDraft } from "../make/draft.ts";
import { addAnswers, books, useChallenge } from "./book.ts";

export function draftedChallenge(store: Store): Challenge | undefined {
  const draft = drafts.of(store);
  return draft && isValidDraft(store, draft) ? challengeOf(draft) : undefined;
}

/** The one that was chosen, or else the teacher's draft. One in a student's link or file is never used. */
export const challengeToMarkBy = (store: Store): Challenge | undefined =>
  books.of(store)?.challenge ?? draftedChallenge(store);

/** Before there are any answers, one file or link that holds only a challenge is taken as the teacher's. */
async function asChallenge(store: Store, [first, ...others]: (Source | Pasted)[]): Promise<Challenge | undefined> {
  const { engine } = store.runtime;
  if (!first || others.length > 0 || books.of(store)?.handed.length) return;
  const reading = "text" in first ? challengeInText(engine, first.text) : challengeInFile(engine, first);
  // It is read again as an answer, whose row then says what is wrong with it.
  return reading.catch(() => undefined);
}

/** Resolves with whether they were taken. */
async function take(store: Store, given: (Source | Pasted)[]): Promise<boolean> {
  const own = await asChallenge(store, given);
  const challenge = challengeToMarkBy(store);
  store.dismiss();
  if (own) {
    useChallenge(store, own);
    store.notify("That is a challenge, so answers will be marked by it.");
  } else if (given.length === 0) store.complain("There are no files in that.");
  else if (challenge) addAnswers(store, challenge, given);
  else store.complain("First open the challenge that these are answers to.");
  return !!(own ?? challenge);
}

const takeText = (store: Store, text: string) => take(store, [{ name: "pasted link", text }]);

export function listenForAnswers({ store }: Page, { view, isWholePage, signal }: Surroundings): void {
  const zone = isWholePage ? document.documentElement : view;
  const onDrag = async (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    view.toggleAttribute("data-dropping", event.type === "dragover");
    event.preventDefault();
    if (event.type === "drop") await take(store, await droppedSources(event.dataTransfer));
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) zone.addEventListener(type, onDrag, { signal });

  // Before the page's own listener, which would open a pasted link in Train.
  const onPaste = (event: ClipboardEvent) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!text.includes("#") || event.composedPath().some((target) => (target as Element).matches?.(":read-write")))
      return;
    event.preventDefault();
    event.stopPropagation();
    void takeText(store, text);
  };
  zone.addEventListener("paste", onPaste, { signal, capture: true });
}

export function intake(store: Store): unknown {
  const choose = (options: Picking) => () => pick(options, (sources) => void take(store, sources));
  const addLinks = async ({ target }: Event) => {
    const field = (target as Element).parentElement?.querySelector("textarea") as HTMLTextAreaElement;
    if (!field.value.trim()) field.focus();
    else if (await takeText(store, field.value)) field.value = "";
  };
  return html`<section class="panel intake" aria-label="Answers">
    <h3>Answers</h3>
    <p>Drop a folder, files, or the zip from Moodle or Canvas on this page. Nothing is sent anywhere.</p>
    <div class="buttons">
      <button @click=${choose({ multiple: true })}>Choose files or a zip…</button>
      <button @click=${choose({ webkitdirectory: true })}>Choose a folder…</button>
    </div>
    <div class="open-link">
      <label class="field"><span>Or paste links, one on each line</span><textarea rows="2" wrap="off" spellcheck="false"></textarea></label>
      <button @click=${addLinks}>Mark these links</button>
    </div>
  </section>`;
}
