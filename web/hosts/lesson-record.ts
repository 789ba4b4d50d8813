import { deflate, inflate } from "../../bindings/src/link.ts";
import { lessonOnShow } from "../features/lessons/lesson.ts";
import { type Outline, type Place, readPlace, tasksOf } from "../features/lessons/place.ts";
import { changePlace, progress, replacePlace } from "../features/lessons/progress.ts";
import type { Store } from "../state/store.ts";

/** A student's answer to a question or a challenge, in SCORM's terms. Choices are lettered from "a". */
export interface Answer {
  id: string;
  type: "choice" | "numeric";
  response: string;
  correct?: string;
  result: "correct" | "wrong" | "neutral";
}

const letter = (choice: number) => String.fromCharCode(97 + choice);

function answersOf(lesson: Outline, place: Place): Answer[] {
  return tasksOf(lesson, place).flatMap(({ step }): Answer | [] => {
    const id = `step-${step + 1}`;
    const [choice, score] = [place.answers[step], place.scores[step]];
    if (choice === undefined) {
      const result = score === 1 ? "correct" : "wrong";
      return score === undefined
        ? []
        : { id, type: "numeric", response: `${Math.round(100 * score)}`, correct: "100", result };
    }
    const choices = lesson.steps[step]?.choices ?? [];
    const right = choices[choice]?.right ? choice : choices.findIndex((one) => one.right);
    const result = right < 0 ? "neutral" : right === choice ? "correct" : "wrong";
    return { id, type: "choice", response: letter(choice), correct: right < 0 ? undefined : letter(right), result };
  });
}

/** The lesson on show, without its words and data, which is small enough to keep in the browser's history. */
export function outlineOnShow(store: Store): Outline | undefined {
  const lesson = lessonOnShow(store);
  const steps = lesson?.steps.map(({ choices, scene, challenge }) => ({
    choices: choices?.map(({ right }) => ({ right })),
    scene,
    challenge: !!challenge,
  }));
  return lesson && steps && { id: lesson.id, steps };
}

/** A student's place in the lesson that the page opened with, for a course system to keep. */
export class LessonRecord {
  /** The answers that the course system had when the page opened. */
  savedAnswers: Answer[] = [];
  readonly #store: Store;
  readonly #lesson: Outline;
  #isRestoring = false;

  /** `onChange` gets the share of the lesson that is done, in which each task and reaching the end count alike. */
  constructor(store: Store, lesson: Outline, onChange: (score?: number) => void) {
    this.#store = store;
    this.#lesson = lesson;
    const onPlace = (id: string) => {
      if (id !== lesson.id || this.#isRestoring) return;
      const place = this.#place;
      const parts = [Number(place.ended), ...tasksOf(lesson, place).map(({ done }) => done)];
      onChange(parts.reduce((sum, part) => sum + part) / parts.length || undefined);
    };
    progress.update(store, { onPlace });
  }

  get #place(): Place {
    return readPlace(this.#lesson, progress.of(this.#store.state).places[this.#lesson.id]);
  }

  /** The place as text for a link, `whole` and `short` of its runs. */
  async write(): Promise<{ whole: string; short: string; answers: Answer[]; hasOwnTable: boolean }> {
    const place = this.#place;
    return {
      whole: await deflate(JSON.stringify(place)),
      short: await deflate(JSON.stringify({ ...place, runs: {} })),
      answers: answersOf(this.#lesson, place),
      hasOwnTable: Object.values(place.runs).some(({ experiment }) => "inputs" in Object(experiment.data)),
    };
  }

  /** From now on the course system keeps the place, and the browser does not. */
  leaveToCourse(): void {
    progress.update(this.#store, { keeper: "course" });
  }

  /**
   * Takes up a saved place, and returns the way to its step. A student who `hasBegun` keeps what they have just done,
   * beside the saved answers to the other steps.
   */
  async restore(text: string, hasBegun: () => boolean): Promise<() => void> {
    const [store, lesson] = [this.#store, this.#lesson];
    const saved = readPlace(lesson, await inflate(text));
    this.savedAnswers = answersOf(lesson, saved);
    const now = hasBegun() ? this.#place : saved;
    const scores = { ...now.scores };
    for (const [at, score] of Object.entries(saved.scores)) scores[+at] = Math.max(score, scores[+at] ?? 0);
    const answers = { ...saved.answers, ...now.answers };
    this.#quietly(() =>
      changePlace(store, lesson, {
        ended: saved.ended || now.ended,
        answers,
        scores,
        runs: { ...saved.runs, ...now.runs },
      }),
    );
    if (hasBegun()) progress.of(store.state).onPlace?.(lesson.id);
    return () =>
      this.#quietly(() => replacePlace(store, lesson, { step: saved.step, runs: { ...now.runs, ...saved.runs } }));
  }

  /** Opening saved work is no change of it. */
  #quietly(change: () => void): void {
    this.#isRestoring = true;
    change();
    this.#isRestoring = false;
  }
}
