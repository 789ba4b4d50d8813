// A lesson as it is edited. Each step has its whole scene, so that steps can be moved and deleted freely.

import { openChallenge } from "../../../bindings/src/challenge/grading.ts";
import type { Engine } from "../../../bindings/src/engine.ts";
import { type OpenStep, openLesson, type Scene } from "../../../bindings/src/lesson.ts";
import type { Experiment, Lesson, LessonStep } from "../../../bindings/src/types/index.ts";
import { textOf } from "../../state/json-text.ts";

/** The experiment is complete. A challenge's starting point is that experiment, and is not repeated in its rules. */
export interface DraftScene extends Scene {
  experiment: Experiment;
}

export interface DraftStep
  extends Pick<
    OpenStep,
    "kind" | "title" | "text" | "choices" | "stopAt" | "still" | "controls" | "open" | "landscape" | "point"
  > {
  scene: DraftScene;
  /** It starts the run again, although the step before has the same scene. */
  restarts?: boolean;
  epoch?: number;
}

export interface Draft extends Pick<Lesson, "title" | "summary" | "language"> {
  steps: DraftStep[];
}

export const isSame = (a: unknown, b: unknown): boolean => a === b || textOf(a) === textOf(b);

export const isSameScene = (a: DraftScene, b: DraftScene): boolean =>
  isSame(a.experiment, b.experiment) && isSame(a.compare, b.compare) && isSame(a.challenge, b.challenge);

/** Whether the step has the same scene as the one before it. */
export function repeatsScene(steps: DraftStep[], at: number): boolean {
  const [before, step] = [steps[at - 1], steps[at]];
  return !!before && !!step && isSameScene(before.scene, step.scene);
}

export const asks = ({ kind }: Pick<DraftStep, "kind">): boolean => kind === "question" || kind === "predict";

export function draftScene(engine: Engine, { experiment, compare, challenge }: Scene): DraftScene {
  if (!challenge) return { experiment: engine.complete(experiment), compare };
  const { experiment: start, ...rules } = challenge;
  // The form has a tick for each control, so a group of them is spelled out.
  return { experiment: engine.complete(start), challenge: { ...rules, allow: openChallenge(engine, challenge).allow } };
}

/** It throws if the lesson is not valid. A draft alone may have no steps yet. */
export function toDraft(engine: Engine, lesson: Lesson): Draft {
  const { title, summary, language } = lesson;
  const read = Array.isArray(lesson.steps) && lesson.steps.length === 0 ? [] : openLesson(engine, lesson).steps;
  const scenes = read.map((step, at) => step.scene === at && draftScene(engine, step));
  const steps = read.map((step, at): DraftStep => {
    const { kind, title, text, choices, stopAt, still, controls, open, landscape, point } = step;
    const scene = scenes[step.scene] as DraftScene;
    return {
      kind,
      title,
      text,
      choices,
      stopAt,
      still,
      controls,
      open,
      landscape,
      point,
      scene,
      epoch: lesson.steps[at]?.epoch,
    };
  });
  const restarts = (at: number) => read[at]?.scene === at && repeatsScene(steps, at);
  return { title, summary, language, steps: steps.map((step, at) => ({ ...step, restarts: restarts(at) })) };
}

/** The keys that every scene has, as the first has them. A step can replace a key, but cannot take one away. */
function commonPart([first = {}, ...others]: Experiment[]): Experiment {
  return Object.fromEntries(Object.entries(first).filter(([key]) => others.every((other) => key in other)));
}

function sceneKeys({ experiment, compare, challenge }: DraftScene, base: Experiment): Scene {
  if (challenge) return { challenge: { ...challenge, experiment } };
  const own = Object.entries(experiment).filter(([key, value]) => !isSame(value, base[key as keyof Experiment]));
  return { experiment: Object.fromEntries(own), compare };
}

const withoutBlanks = <Value extends object>(value: Value): Value =>
  Object.fromEntries(Object.entries(value).filter(([, one]) => ![undefined, "", false].includes(one))) as Value;

/** The file's form, which says each thing once. */
export function toLesson({ steps, ...about }: Draft): Lesson {
  const base = commonPart(steps.flatMap(({ scene }) => (scene.challenge ? [] : scene.experiment)));
  const written = steps.map(({ scene, restarts, choices, controls = [], open = [], point = [], ...step }, at) => {
    const before = !restarts && repeatsScene(steps, at) ? steps[at - 1] : undefined;
    const unless = (list: string[], inherited: string[] = []) => (`${list}` === `${inherited}` ? undefined : list);
    return withoutBlanks<LessonStep>({
      ...step,
      choices: asks(step) ? choices?.map(({ text, ...rest }) => ({ text, ...withoutBlanks(rest) })) : undefined,
      controls: unless(controls, before?.controls),
      open: unless(open, before?.open),
      landscape: isSame(step.landscape, before?.landscape) ? undefined : (step.landscape ?? {}),
      point: unless(point),
      ...(before ? {} : sceneKeys(scene, base)),
    });
  });
  return { version: 1, ...withoutBlanks(about), experiment: base, steps: written };
}
