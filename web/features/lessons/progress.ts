import { recall, remember } from "../../state/remembered.ts";
import { Slice } from "../../state/slice.ts";
import type { Store } from "../../state/store.ts";
import { type Outline, type Place, readPlace } from "./place.ts";

/** What a standalone page remembers between visits. */
interface Remembered {
  finished: string[];
  /** The offer of the first lesson has been taken up or turned down. */
  invited: boolean;
  /** By the lesson's id. `readPlace` makes sense of one. */
  places: Record<string, unknown>;
}

export interface Progress extends Remembered {
  /** Whether the list has been used, and so is somewhere to go back to. */
  usedList?: boolean;
  /** The id of the lesson that the editor sent here as a preview. */
  previewed?: string;
  /** Who keeps it. The next student may use the same browser, so what a course system keeps is not stored here. */
  keeper?: "browser" | "course";
  /** Called after the student has changed their place in a lesson. */
  onPlace?(id: string): void;
  /** It counts the times that a place was replaced whole, when the run on show must be replaced too. */
  round: number;
}

const VERSION = 1;
const NOTHING_YET: Remembered = { finished: [], invited: false, places: {} };
/** In characters. A student's own large table would fill the browser's storage, and then no progress would be kept. */
const LONGEST_RUN = 100_000;

export const progress = new Slice<Progress>({ ...NOTHING_YET, round: 0 });

function recallProgress(): Remembered {
  const { version, finished, invited, places } = (recall("lessons") ?? {}) as Partial<Remembered & { version: number }>;
  return version === VERSION && Array.isArray(finished)
    ? { finished, invited: invited === true, places: { ...places } }
    : NOTHING_YET;
}

/** For a page of its own. An embedded element stores nothing. */
export const keepProgressInBrowser = (store: Store) =>
  progress.update(store, { ...recallProgress(), keeper: "browser" });

function withNews<Known extends Remembered>(known: Known, news: Partial<Progress>): Known {
  const finished = [...new Set([...known.finished, ...(news.finished ?? [])])];
  return { ...known, ...news, finished, places: { ...known.places, ...news.places } };
}

/** Only the news is stored, since another tab may have got further in other lessons. */
export function updateProgress(store: Store, news: Partial<Progress>, toStore = news): void {
  progress.set(store, withNews(progress.of(store.state), news));
  if (progress.of(store.state).keeper !== "browser") return;
  const { finished, invited, places } = withNews(recallProgress(), toStore);
  remember("lessons", { version: VERSION, finished, invited, places });
}

/** The step that a link names comes before the one that was stored. */
export function placeIn({ state }: Store, lesson: Outline): Place {
  const place = readPlace(lesson, progress.of(state).places[lesson.id]);
  const linked = (state.step ?? 0) - 1;
  return lesson.steps[linked] ? { ...place, step: linked } : place;
}

/** Reaching the last step finishes a lesson, since that one is the student's to take as far as they like. */
export function changePlace(store: Store, lesson: Outline, change: Partial<Place>): void {
  const { id, steps } = lesson;
  const place = { ...readPlace(lesson, progress.of(store.state).places[id]), ...change };
  place.ended ||= place.step === steps.length - 1;
  const runs = Object.entries(place.runs).filter(([, run]) => JSON.stringify(run).length <= LONGEST_RUN);
  const news = { places: { [id]: place }, finished: place.ended ? [id] : [], invited: true };
  const toStore = { ...news, places: { [id]: { ...place, runs: Object.fromEntries(runs) } } };
  // A teacher who opens what they have handed out must find it as their students will.
  updateProgress(store, news, progress.of(store.state).previewed === id ? {} : toStore);
  if (change.step !== undefined) store.showStep(change.step + 1);
  progress.of(store.state).onPlace?.(id);
}

/** As `changePlace`, and the playground starts again from the run that the place holds. */
export function replacePlace(store: Store, lesson: Outline, place: Partial<Place>): void {
  changePlace(store, lesson, place);
  progress.update(store, { round: progress.of(store.state).round + 1 });
}
