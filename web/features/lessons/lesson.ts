// Which lesson is on show.
import builtIn from "examples:lessons";
import { type OpenLesson, openLesson } from "../../../bindings/src/lesson.ts";
import { shortName } from "../../../bindings/src/pack/short-name.ts";
import type { Lesson } from "../../../bindings/src/types/index.ts";
import type { Store } from "../../state/store.ts";

export interface ShownLesson extends OpenLesson {
  /** What progress is kept under: a built-in lesson's name, or one that follows from another's contents. */
  id: string;
  /** As it was written. */
  source: Lesson;
}

const shown = new WeakMap<Lesson, ShownLesson>();

export function lessonOnShow({ state: { view, lesson }, runtime }: Store): ShownLesson | undefined {
  const source = typeof lesson === "string" ? builtIn.find(({ name }) => name === lesson)?.lesson : lesson;
  if (view !== "lessons" || !source) return;
  if (!shown.has(source)) {
    const id = typeof lesson === "string" ? lesson : shortName(JSON.stringify(source));
    shown.set(source, { ...openLesson(runtime.engine, source), id, source });
  }
  return shown.get(source);
}
