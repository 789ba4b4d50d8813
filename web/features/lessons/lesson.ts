// Which lesson is on show.
import builtIn from "examples:lessons";
import { type OpenLesson, openLesson } from "../../../bindings/src/lesson.ts";
import { shortName } from "../../../bindings/src/pack/short-name.ts";
import type { Setup } from "../../../bindings/src/setup.ts";
import type { Lesson } from "../../../bindings/src/types/index.ts";
import { onDemand } from "../../state/on-demand.ts";
import type { Store } from "../../state/store.ts";

export interface ShownLesson extends OpenLesson {
  /** What progress is kept under: a built-in lesson's name, or one that follows from another's contents. */
  id: string;
  /** As it was written. */
  source: Lesson;
}

const shown = new WeakMap<Lesson, ShownLesson>();

export const loadCourses = () => import("./courses.ts");
const courses = onDemand(loadCourses);

export const listed = (lesson: unknown) => builtIn.find(({ name }) => name === lesson);

/** A built-in lesson that lies in the side file. It rejects if that file is missing. */
export async function sideLesson(lesson: Setup["lesson"]): Promise<Lesson | undefined> {
  const entry = listed(lesson);
  return entry && !entry.lesson ? (await loadCourses()).lessons[entry.name] : undefined;
}

/** There is none yet while its side file is on the way. */
export function lessonOnShow(store: Store): ShownLesson | undefined {
  const { view, lesson } = store.state;
  if (view !== "lessons") return;
  const entry = listed(lesson);
  const source = entry ? (entry.lesson ?? courses(store)?.lessons[entry.name]) : lesson;
  if (typeof source !== "object") return;
  if (!shown.has(source)) {
    const id = typeof lesson === "string" ? lesson : shortName(JSON.stringify(source));
    shown.set(source, { ...openLesson(store.runtime.engine, source), id, source });
  }
  return shown.get(source);
}
