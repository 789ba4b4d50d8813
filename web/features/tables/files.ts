import { isChallenge, openChallenge } from "../../../bindings/src/challenge/grading.ts";
import { isLesson } from "../../../bindings/src/lesson.ts";
import type { Setup } from "../../../bindings/src/setup.ts";
import type { FullExperiment, Lesson } from "../../../bindings/src/types/index.ts";
import { messageOf } from "../../state/faults.ts";
import type { Store } from "../../state/store.ts";
import { unflatten } from "../../state/worker/flat-table.ts";
import type { Context } from "../../ui/context.ts";
import type { Page } from "../../ui/listening.ts";
import { isFree } from "../../ui/part.ts";
import { dropDrawing } from "../draw/state.ts";
import { closeTableDialog, previewTable, read } from "./importing.ts";

/** A challenge or a lesson is read on the page's thread, as one in a link is, so it has a link's limit. */
const LARGEST_CHALLENGE = 50e6;

/** The challenges that the user opened, as opposed to those that a page's author set. */
const fromFiles = new WeakSet<object>();

/** What the page's author hid or locked. A challenge's own locks are not among them. */
function authorsControls({ state: { hide = [], lock = [] }, runtime }: Store): string[] {
  return hide.length + lock.length > 0 ? runtime.engine.controls([...hide, ...lock], "lock") : [];
}

/** A host page or a course system takes each grade to be of the challenge that it set, so that one must stay. */
function hasHostsChallenge({ store, address }: Page): boolean {
  const { challenge } = store.state;
  const hasHost = !address || parent !== window;
  return hasHost && challenge !== undefined && !fromFiles.has(challenge);
}

/** A challenge that allows no tables still lets the user open an answer, or the next challenge. */
export function takesFiles(context: Context): boolean {
  if (isFree(context, "ownData")) return true;
  return !!context.state.task && !hasHostsChallenge(context) && !authorsControls(context.store).includes("ownData");
}

async function challengeOrLessonIn(file: File): Promise<object | undefined> {
  const text = file.size <= LARGEST_CHALLENGE ? await file.text() : "";
  // Spares a large experiment from being parsed here as well as in the worker.
  if (!/"(allow|experiment|steps)"\s*:/.test(text)) return;
  const json: unknown = JSON.parse(text);
  return isLesson(json) || isChallenge(json) ? json : undefined;
}

function refuseChangesTo(controls: string[], store: Store, wanted: FullExperiment): void {
  const locked = store.lockedBy(wanted, controls);
  if (locked) throw new Error(`it changes ${locked}, which is locked here`);
}

// Opening a file offers Undo, since a frame or a host page has no Back that would return to the work it replaces.

/** It replaces any challenge before it, but what the page's author hid or locked stays so. */
function presentChallenge(page: Page, challenge: object, text: string): void {
  const { store } = page;
  if (hasHostsChallenge(page)) throw new Error("this page has a challenge of its own");
  refuseChangesTo(authorsControls(store), store, openChallenge(store.runtime.engine, challenge).experiment);
  const present = (setup: Setup) => {
    store.present(setup);
    dropDrawing(store);
    store.navigate({});
  };
  const before = { ...store.setup, ...store.run.bookmark };
  const { hide, lock, notest } = before;
  fromFiles.add(challenge);
  present({ hide, lock, notest, challenge });
  store.notify(text, { label: "Undo", act: () => present(before) });
}

/** It has a playground of its own, so the work on the page stays as it is. */
function presentLesson(store: Store, lesson: Lesson, text: string): void {
  if (store.state.hidden.has("views") && store.state.view !== "lessons") throw new Error("this page shows no lessons");
  const { view, lesson: before, step } = store.state;
  store.present({ ...store.setup, view: "lessons", lesson, step: undefined });
  store.navigate({});
  const act = () => {
    store.dismiss();
    store.navigate({ view, lesson: before, step });
  };
  store.notify(text, { label: "Undo", act });
}

function presentExperiment(store: Store, experiment: FullExperiment, text: string): void {
  refuseChangesTo(store.state.fixed, store, experiment);
  const before = store.run.bookmark;
  dropDrawing(store);
  store.open(experiment, store.state.view === "train" ? {} : { view: "train" });
  store.offerUndo(store.state.experiment.weights ? `${text} The network starts from its saved weights.` : text, before);
}

export async function openJson(page: Page, file: File): Promise<void> {
  const { store } = page;
  closeTableDialog(store);
  try {
    const challenge = await challengeOrLessonIn(file);
    const opened = `Opened ${file.name}.`;
    if (isLesson(challenge)) return presentLesson(store, challenge, opened);
    if (challenge) return presentChallenge(page, challenge, opened);
    const flat = await read(store, (files) => files.readExperiment(file));
    if (flat) presentExperiment(store, unflatten(flat) as FullExperiment, opened);
  } catch (error) {
    store.complain(`${file.name} could not be opened: ${messageOf(error)}.`);
  }
}

/**
 * A saved experiment, a challenge or a lesson is opened, and anything else is previewed as a table. IDX files belong together, and
 * of several other files only the first is opened.
 */
export async function openFiles(page: Page, files: File[]): Promise<void> {
  const [file] = files;
  if (!file) return;
  if (/\.json$/i.test(file.name)) return openJson(page, file);
  const isSet = files.length > 1 && !/\.([ct]sv|txt|xls[xm])(\.gz)?$/i.test(file.name);
  const name = isSet ? `${file.name} and ${files.length - 1} more` : file.name;
  return previewTable(page.store, { name, contents: isSet ? files : file });
}

/** Opens the browser's file picker. It must be called from a click. */
export function pickFile(page: Page, accept: string, onPicked?: () => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple: true });
  input.onchange = () => {
    if (!input.files?.length) return;
    onPicked?.();
    void openFiles(page, [...input.files]);
  };
  input.click();
}
