import { recall, remember } from "../../state/remembered.ts";
import { Slice } from "../../state/slice.ts";
import type { Context } from "../../ui/context.ts";

/** What a standalone page remembers between visits. */
interface Remembered {
  finished: string[];
  /** The offer of the first lesson has been taken up or turned down. */
  invited: boolean;
  /** The step reached in each lesson, and the choice made at each of its predictions. */
  places: Record<string, { step: number; answers: Record<number, number> }>;
}

export interface Progress extends Remembered {
  /** Whether the list has been used, and so is somewhere to go back to. */
  usedList?: boolean;
}

const progress = new Slice<Progress | undefined>(undefined);

const VERSION = 1;
const NOTHING_YET: Remembered = { finished: [], invited: false, places: {} };

function recallProgress(): Remembered {
  const { version, finished, invited, places } = (recall("lessons") ?? {}) as Partial<Remembered & { version: number }>;
  return version === VERSION && Array.isArray(finished)
    ? { finished, invited: invited === true, places: { ...places } }
    : NOTHING_YET;
}

function withNews<Known extends Remembered>(known: Known, news: Partial<Progress>): Known {
  const finished = [...new Set([...known.finished, ...(news.finished ?? [])])];
  return { ...known, ...news, finished, places: { ...known.places, ...news.places } };
}

let atArrival: Remembered | undefined;

export function progressOf({ store, address }: Context): Progress {
  if (address) atArrival ??= recallProgress();
  return progress.of(store.state) ?? (address && atArrival) ?? NOTHING_YET;
}

/** Only the news is stored, since another tab may have got further in other lessons. */
export function updateProgress(context: Context, news: Partial<Progress>): void {
  progress.set(context.store, withNews(progressOf(context), news));
  if (!context.address) return;
  const { finished, invited, places } = withNews(recallProgress(), news);
  remember("lessons", { version: VERSION, finished, invited, places });
}
