// A lesson as the page plays it. The core checks it, and docs/lessons.md describes its format.
import type { Engine } from "./engine.ts";
import type { ComparisonSetup } from "./setup.ts";
import type { StepPlan } from "./types/core.ts";
import type { Challenge, Experiment, Lesson, LessonStep } from "./types/index.ts";

/** What stands beside a step: a run, a comparison that starts from it, or a challenge. */
export interface Scene {
  experiment?: Experiment;
  compare?: ComparisonSetup;
  challenge?: Challenge;
}

/** A step with all that it takes over from those before it. */
export interface OpenStep extends Omit<LessonStep, keyof StepPlan | "text">, StepPlan {
  text: string;
}

export interface OpenLesson extends Omit<Lesson, "steps" | "experiment"> {
  title: string;
  steps: OpenStep[];
}

/** A lesson that is handed out leads nowhere else. */
export const HIDDEN_AROUND_LESSON = ["views", "share", "export"];

/** Whether a file's JSON is meant as a lesson, valid or not. */
export const isLesson = (json: unknown): json is Lesson => typeof json === "object" && json !== null && "steps" in json;

const textOf = ({ text = "" }: LessonStep) => [text].flat().join("\n\n");

/** A setup is checked again whenever any part of it changes, and a lesson may hold large tables. */
const opened = new WeakMap<Lesson, OpenLesson>();

/** The one reader of lessons. It throws a refusal whose path starts with "lesson". */
export function openLesson(engine: Engine, lesson: Lesson): OpenLesson {
  const known = opened.get(lesson);
  if (known) return known;
  const plan = engine.ask("openLesson", lesson);
  const { experiment: base, ...about } = lesson;
  const steps = plan.steps.map((planned, at): OpenStep => {
    const step = lesson.steps[at] as LessonStep;
    const soFar: LessonStep = Object.assign({}, ...lesson.steps.slice(planned.scene, at + 1));
    const { compare, challenge, controls, open, landscape } = soFar;
    const experiment = challenge ? undefined : { ...base, ...soFar.experiment };
    return { ...step, ...planned, text: textOf(step), experiment, compare, challenge, controls, open, landscape };
  });
  const read = { ...about, title: plan.title, steps };
  opened.set(lesson, read);
  return read;
}

/** Starred words, which the page's own script can make bold. A star inside `2*x` is a times sign. */
export const STARRED = /(?<![A-Za-z\d)])\*([^\s*](?:[^*\n]*[^\s*])?)\*/g;

/** Whether a text may hold more than paragraphs and starred words, and so needs the side file that reads Markdown. */
export const hasMarkup = (text: string): boolean =>
  /[*_`$[\\]|:\/\/|^ *([-+]|\d+[.)]) /m.test(text.replace(STARRED, "$1"));

export const usesMarkup = ({ steps }: Lesson): boolean =>
  steps.some((step) =>
    [textOf(step), ...(step.choices ?? []).flatMap(({ text, feedback = "" }) => [text, feedback])].some(hasMarkup),
  );
