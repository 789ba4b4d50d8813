import { hasOwnRows, withGivenRows, withoutGivenRows } from "../../bindings/src/challenge/rows.ts";
import { openLink, writeLink } from "../../bindings/src/link.ts";
import type { Experiment, FullExperiment, Grade } from "../../bindings/src/types/index.ts";
import { keepBest } from "../features/challenge/state.ts";
import { messageOf } from "../state/faults.ts";
import type { Store } from "../state/store.ts";
import type { Answer, LessonRecord } from "./lesson-record.ts";

export interface Report {
  /** The best so far, from 0 to 1. There is none until a challenge is checked or another exercise is done. */
  score?: number;
  /** All that `restore` needs: `answer`, followed by any work done since. */
  link: string;
  /** The experiment that earned the score, or else the one on screen, as the part of a link from its "#" on. In a lesson it is `link` without the runs. */
  answer: string;
  /** Whether the link holds a table that the student brought. */
  hasOwnTable: boolean;
  /** In a lesson, the answers so far. */
  answers?: Answer[];
}

/** Other readers of links skip this parameter, so they open and grade the answer that earned the score. */
const LATER = "&later=";
/** They skip a student's place in a lesson too. */
const PLACE = "&place=";

/** A student's work on the exercise that the page opened with, for a course system to keep. */
export class Work {
  readonly lesson: LessonRecord | undefined;
  readonly #store: Store;
  readonly #challenge: string | undefined;
  readonly #start: Experiment;
  #score: number | undefined;
  /** In a challenge, the answer that earned the score. */
  #best: FullExperiment | undefined;
  #touched = false;
  /** The epoch in the link that was last saved or opened. */
  #rewoundTo: number | undefined;
  /** Why the saved work could not be opened. Nothing is reported over it until the student agrees. */
  #unreadable: string | undefined;
  #listener: ((report: Report) => void) | undefined;
  /** Links are written asynchronously, and only the newest may be reported. */
  #reports = 0;

  /** `events` fires the element's "change", "graded", "progress" and "converged". `start` is the teacher's experiment. */
  constructor(
    events: EventTarget,
    store: Store,
    start: Experiment = store.state.task?.experiment ?? store.state.experiment,
    recordLesson?: (onChange: (score?: number) => void) => LessonRecord,
  ) {
    const { challenge } = store.state;
    this.#store = store;
    this.#challenge = JSON.stringify(challenge);
    this.#start = start;
    this.#rewoundTo = store.run.rewoundTo;
    events.addEventListener("change", () => this.#note());
    // A rewind to before the last change is no change, but it alters what is on screen.
    events.addEventListener("progress", () => store.run.rewoundTo === this.#rewoundTo || this.#note());
    this.lesson = challenge ? undefined : recordLesson?.((score) => this.#note(score));
    if (this.lesson) return;
    if (challenge) {
      events.addEventListener("graded", (event) => this.#note((event as CustomEvent<Grade>).detail.score));
      return;
    }
    // An exercise that is no challenge is done once its goal is met or, if it has none, once it has been trained.
    events.addEventListener(start.goal ? "converged" : "progress", () => {
      if (this.#score !== 1 && (this.#touched || store.state.hasPlayed)) this.#note(1);
    });
  }

  get isChallenge(): boolean {
    return this.#challenge !== undefined;
  }

  /** Calls `listener`, in place of any before it, after each change and check, and at once if there have been some. */
  onReport(listener: (report: Report) => void): void {
    this.#listener = listener;
    void this.#report();
  }

  /** Takes up the link and the score that a host has kept. It never replaces work done since the page opened. */
  async restore(link: unknown, score?: unknown): Promise<void> {
    let best: FullExperiment | undefined;
    this.lesson?.leaveToCourse();
    try {
      if (link) best = await this.#open(link);
    } catch (error) {
      this.#unreadable = messageOf(error);
      this.#askToReplace();
    }
    if (typeof score === "number" && score >= 0 && score <= 1) this.#offerScore(score, best);
  }

  /** Opens the latest work in a saved link, and returns the answer that earned its score. */
  async #open(link: unknown): Promise<FullExperiment> {
    if (typeof link !== "string") throw new Error("it holds no experiment");
    const store = this.#store;
    const [work = "", place] = link.split(PLACE);
    const [first = "", later] = work.split(LATER);
    const answer = await this.#read(first);
    const latest = later === undefined ? answer : await this.#read(`#${decodeURIComponent(later)}`);
    const goToPlace = place === undefined ? undefined : await this.lesson?.restore(place, () => this.#touched);
    const resume = () => {
      goToPlace?.();
      store.resume(latest.experiment, latest.epoch);
      this.#rewoundTo = store.run.rewoundTo;
    };
    if (this.#touched || !this.#isOnScreen) {
      const act = () => {
        resume();
        this.#note();
      };
      const text =
        "Your saved work arrived after you had begun. What is on screen takes its place, unless you open it.";
      store.notify(text, { label: "Open saved work", act });
    } else resume();
    return answer.experiment;
  }

  async #read(link: string): Promise<{ experiment: FullExperiment; epoch?: number }> {
    const { engine } = this.#store.runtime;
    const { experiment, epoch } = (await openLink(engine, link)).setup;
    if (!experiment) throw new Error("it holds no experiment");
    return { experiment: engine.complete(withGivenRows(experiment, this.#start)), epoch };
  }

  #askToReplace(): void {
    const act = () => {
      this.#unreadable = undefined;
      this.#store.dismiss();
      this.#note();
    };
    const text = `Your saved work could not be opened: ${this.#unreadable}. No new work or score is saved until you replace it.`;
    this.#store.complain(text, { label: "Replace it", act });
  }

  /** Another challenge, opened from a link, is not this exercise and earns nothing here. */
  get #isOnScreen(): boolean {
    return JSON.stringify(this.#store.state.challenge) === this.#challenge;
  }

  #offerScore(score: number, answer: FullExperiment | undefined): void {
    if (score < (this.#score ?? 0)) return;
    this.#score = score;
    if (this.#challenge === undefined) return;
    this.#best = answer ?? this.#best;
    keepBest(this.#store, { challenge: this.#challenge, score, answer: this.#best });
  }

  #note(score?: number): void {
    if (!this.#isOnScreen) return;
    this.#touched = true;
    this.#rewoundTo = this.#store.run.rewoundTo;
    if (score !== undefined) this.#offerScore(score, this.#store.state.experiment);
    void this.#report();
  }

  async #report(): Promise<void> {
    const turn = ++this.#reports;
    if (!this.#listener || !this.#touched || !this.#isOnScreen) return;
    if (this.#unreadable) return this.#askToReplace();
    const { experiment } = this.#store.state;
    const [score, best = experiment] = [this.#score, this.#best];
    const write = (work: FullExperiment, epoch?: number) =>
      writeLink({ experiment: withoutGivenRows(work, this.#start), epoch });
    try {
      const latest = await write(experiment, this.#rewoundTo);
      const answer = best === experiment ? latest : await write(best);
      const link = answer === latest ? answer : answer + LATER + encodeURIComponent(latest.slice(1));
      const hasOwnTable = [best, experiment].some((work) => hasOwnRows(work, this.#start));
      const place = await this.lesson?.write();
      const inLesson = place && {
        link: link + PLACE + place.whole,
        answer: link + PLACE + place.short,
        answers: place.answers,
        hasOwnTable: hasOwnTable || place.hasOwnTable,
      };
      if (turn === this.#reports) this.#listener({ score, link, answer, hasOwnTable, ...inLesson });
    } catch (error) {
      this.#store.complain(`Your work was not saved: ${messageOf(error)}.`);
    }
  }
}
