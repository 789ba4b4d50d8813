// The gradebook: a challenge, what was handed in for it, and the results so far.
import { collect, type Handed, type Pasted, prepare, wholeAnswer } from "../../../../bindings/src/marking/collect.ts";
import type { Source } from "../../../../bindings/src/marking/files.ts";
import { rosterOf } from "../../../../bindings/src/marking/roster.ts";
import { type Mark, marksOf, type Results } from "../../../../bindings/src/marking/sheet.ts";
import type { Challenge, Grade } from "../../../../bindings/src/types/index.ts";
import { messageOf } from "../../../state/faults.ts";
import { Slice } from "../../../state/slice.ts";
import type { State } from "../../../state/state.ts";
import type { Store } from "../../../state/store.ts";
import { gradeInWorkers } from "../grading.ts";
import { Stored } from "../stored.ts";

/** How often results are shown and kept. Each time the whole sheet is drawn, so a longer one waits longer. */
const reportMs = ({ handed }: Book) => Math.max(400, 2 * handed.length);
/** Reading is done on the page's thread, which is let go this often. */
const TURN_MS = 40;

export interface Book {
  challenge?: Challenge;
  handed: Handed[];
  results: Results;
}

export const EMPTY: Book = { handed: [], results: new Map() };

export const books = new Stored<Book>(
  "marks",
  "This browser will not keep the marks. Download them before you reload.",
);

const bookOf = (store: Store) => books.of(store) ?? EMPTY;

const sheets = new WeakMap<Book, Mark[]>();

export function marksIn(book: Book): Mark[] {
  const marks = sheets.get(book) ?? marksOf(rosterOf(book.handed), book.results);
  sheets.set(book, marks);
  return marks;
}

/** What is under way. Each job waits for the one before, and Cancel ends them all. */
interface Work {
  last: Promise<void>;
  running: AbortController;
  /** How many answers have been read, until the marking starts. */
  read?: number;
}

const work = new Slice<Work | undefined>(undefined);

export const workOf = (state: State) => work.of(state);

export function cancel(store: Store): void {
  workOf(store.state)?.running.abort();
  work.set(store, undefined);
}

function enqueue(store: Store, job: (signal: AbortSignal) => Promise<void>): void {
  const before = workOf(store.state);
  const running = before?.running ?? new AbortController();
  const { signal } = running;
  store.closing.addEventListener("abort", () => cancel(store), { signal });
  const last = Promise.resolve(before?.last).then(async () => {
    try {
      if (!signal.aborted) await job(signal);
    } catch (error) {
      if (!signal.aborted) store.complain(`The marking could not be finished: ${messageOf(error)}.`);
    }
    if (workOf(store.state)?.last === last) cancel(store);
  });
  work.set(store, { ...before, last, running });
}

/** For a loop over answers: shows their number, lets the page be drawn, and throws on Cancel. */
function pacer(store: Store, signal: AbortSignal): (read: number) => Promise<void> {
  let due = 0;
  work.update(store, { read: 0 });
  return async (read) => {
    if (performance.now() > due) {
      await new Promise((resolve) => setTimeout(resolve));
      if (!signal.aborted) work.update(store, { read });
      due = performance.now() + TURN_MS;
    }
    signal.throwIfAborted();
  };
}

/** Identical answers are trained once. */
async function markWaiting(store: Store, signal: AbortSignal): Promise<void> {
  const book = bookOf(store);
  const { challenge } = book;
  if (!challenge) return;
  work.update(store, { read: undefined });
  const waiting = new Map(marksIn(book).flatMap(({ result, handed }) => (result ? [] : [[handed.key, handed]])));
  const fresh: [string, Grade | string][] = [];
  const report = () => {
    const now = bookOf(store);
    if (now.challenge !== challenge || fresh.length === 0) return;
    books.set(store, { ...now, results: new Map([...now.results, ...fresh.splice(0)]) });
  };
  const timer = setInterval(report, reportMs(book));
  try {
    await gradeInWorkers(
      store,
      challenge,
      [...waiting.values()],
      ({ key = "" }, result) => fresh.push([key, result]),
      signal,
    );
  } finally {
    clearInterval(timer);
    report();
  }
}

export const markTheRest = (store: Store): void => enqueue(store, (signal) => markWaiting(store, signal));

/** `challenge` is the one on show, which the first answers make the gradebook's own. */
export function addAnswers(store: Store, challenge: Challenge, given: (Source | Pasted)[]): void {
  if (workOf(store.state)) store.notify("These will be added once the marking that is under way is done.");
  enqueue(store, async (signal) => {
    const { challenge: own = challenge, handed } = bookOf(store);
    const batch = (handed.at(-1)?.batch ?? 0) + 1;
    const added = await collect(store.runtime.engine, own, given, { batch, onRead: pacer(store, signal) });
    signal.throwIfAborted();
    const book = bookOf(store);
    books.set(store, { ...book, challenge: own, handed: [...book.handed, ...added] });
    // They may be answers to another challenge, and the newer answer of each student is the one that is marked.
    const text = `These have joined the earlier answers to “${own.title ?? "Challenge"}”. For another task, press Clear and open its challenge.`;
    if (book.handed.length > 0) offerUndo(store, text, book);
    await markWaiting(store, signal);
  });
}

function offerUndo(store: Store, text: string, before: Book): void {
  const act = () => {
    cancel(store);
    books.set(store, before);
    store.dismiss();
  };
  store.notify(text, { label: "Undo", act });
}

/** The answers that are there already are marked again. */
export function useChallenge(store: Store, challenge: Challenge): void {
  cancel(store);
  const before = bookOf(store);
  const { challenge: old } = before;
  if (!old || before.handed.length === 0) {
    books.set(store, { ...EMPTY, challenge });
    return;
  }
  enqueue(store, async (signal) => {
    const pace = pacer(store, signal);
    const handed: Handed[] = [];
    for (const one of before.handed) {
      handed.push(
        prepare(store.runtime.engine, challenge, {
          ...one,
          answer: one.answer && wholeAnswer(store.runtime.engine, one, old),
        }),
      );
      await pace(handed.length);
    }
    books.set(store, { ...EMPTY, challenge, handed });
    offerUndo(store, "The answers are marked again, by this challenge.", before);
    await markWaiting(store, signal);
  });
}

export function clearBook(store: Store): void {
  cancel(store);
  const before = bookOf(store);
  books.set(store, { ...EMPTY, challenge: before.challenge });
  offerUndo(store, "The answers and their marks are gone from this browser.", before);
}

export function removeStudent(store: Store, { student, files }: Mark): void {
  const before = bookOf(store);
  books.set(store, { ...before, handed: before.handed.filter((one) => !files.includes(one)) });
  offerUndo(store, `The row of ${student} is removed.`, before);
}
