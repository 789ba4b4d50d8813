import { openChallenge } from "./challenge/grading.ts";
import type { Engine } from "./engine.ts";
import { openLesson } from "./lesson.ts";
import { type Setup, VIEWS, type View } from "./setup.ts";
import type { Task } from "./types/index.ts";
import { refusal } from "./wire.ts";

/** A setup but for its run, checked, with the controls that `hide` and `lock` stand for. */
export interface Presentation extends Omit<Setup, "experiment" | "epoch" | "aside"> {
  view: View;
  hidden: ReadonlySet<string>;
  locked: ReadonlySet<string>;
  /** What the core makes of `challenge`. */
  task?: Task;
}

function checkName(path: string, name: string, known: readonly string[]): void {
  if (!known.includes(name)) throw refusal(path, `unknown ${JSON.stringify(name)}; choose from ${known.join(", ")}`);
}

/** Only the page knows its `tools`. */
export function readPresentation(
  engine: Engine,
  { experiment: _, aside: __, epoch, ...setup }: Setup,
  tools?: string[],
): Presentation {
  const view = setup.view ?? (setup.lesson ? "lessons" : setup.compare ? "compare" : setup.pair ? "pair" : "train");
  checkName("view", view, VIEWS);
  if (tools) for (const tool of setup.open ?? []) checkName("open", tool, tools);
  if (epoch !== undefined && !(Number.isSafeInteger(epoch) && epoch >= 0)) {
    throw refusal("epoch", "expected a whole number of at least 0");
  }
  if (setup.step !== undefined && !(Number.isSafeInteger(setup.step) && setup.step >= 1)) {
    throw refusal("step", "expected a whole number of at least 1");
  }
  if (setup.lesson !== undefined && typeof setup.lesson !== "string") {
    for (const [at, { open = [] }] of openLesson(engine, setup.lesson).steps.entries()) {
      if (tools) for (const tool of open) checkName(`lesson.steps[${at}].open`, tool, tools);
    }
  }
  const task = setup.challenge === undefined ? undefined : openChallenge(engine, setup.challenge);
  const hidden = new Set(engine.controls([...(setup.hide ?? []), ...(task?.hide ?? [])], "hide"));
  const locked = new Set(engine.controls([...(setup.lock ?? []), ...(task?.lock ?? [])], "lock"));
  return { ...setup, task, view, hidden, locked };
}
