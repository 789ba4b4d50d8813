// How far a student has got in one lesson.
import type { Experiment } from "../../../bindings/src/types/index.ts";

/** Steps are counted from 0. */
export interface Place {
  step: number;
  /** The last step has been reached. */
  ended?: boolean;
  /** The choice made at each question. */
  answers: Record<number, number>;
  /** The best score of each challenge, under the step that sets it. */
  scores: Record<number, number>;
  /** Each run that the student has played or changed, under the step that started it. */
  runs: Record<number, { experiment: Experiment; epoch: number }>;
}

/** As much of a lesson as it takes to judge a place in it. */
export interface Outline {
  id: string;
  steps: { choices?: { right?: boolean }[]; scene: number; challenge?: unknown }[];
}

function entriesWhere<Value>(record: unknown, holds: (value: Value, step: number) => unknown): Record<number, Value> {
  return Object.fromEntries(
    Object.entries<Value>(Object(record)).filter(([step, value]) => holds(value, Number(step))),
  );
}

/** A stored place may be damaged, or from a time when the lesson was longer. What no longer fits is left out. */
export function readPlace({ steps }: Outline, stored: unknown): Place {
  const { step, ended, answers, scores, runs } = Object(stored) as Place;
  return {
    step: Number.isInteger(step) && steps[step] ? step : 0,
    ended: ended === true,
    answers: entriesWhere<number>(answers, (choice, at) => Number.isInteger(choice) && steps[at]?.choices?.[choice]),
    scores: entriesWhere<number>(scores, (score, at) => steps[at]?.challenge && score >= 0 && score <= 1),
    runs: entriesWhere<Place["runs"][0]>(runs, (run) => run?.experiment),
  };
}

/** Each question and challenge, with how much of it is done. Any answer does for a question. */
export function tasksOf({ steps }: Outline, { answers, scores }: Place): { step: number; done: number }[] {
  return steps.flatMap(({ choices, challenge, scene }, step) => {
    if (choices) return { step, done: Number(step in answers) };
    return challenge && scene === step ? { step, done: scores[step] ?? 0 } : [];
  });
}
