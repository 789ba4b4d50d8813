import { openChallenge } from "../../bindings/src/challenge/grading.ts";
import type { Engine } from "../../bindings/src/engine.ts";
import { type Setup, TOOLS, VIEWS, type View } from "../../bindings/src/setup.ts";
import type { Task } from "../../bindings/src/types/challenge.ts";
import { refusal } from "../../bindings/src/wire.ts";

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

export function readPresentation(engine: Engine, { experiment: _, aside: __, epoch, ...setup }: Setup): Presentation {
  const view = setup.view ?? (setup.lesson ? "lessons" : setup.compare ? "compare" : "train");
  checkName("view", view, VIEWS);
  for (const tool of setup.open ?? []) checkName("open", tool, TOOLS);
  if (epoch !== undefined && !(Number.isSafeInteger(epoch) && epoch >= 0)) {
    throw refusal("epoch", "expected a whole number of at least 0");
  }
  const task = setup.challenge === undefined ? undefined : openChallenge(engine, setup.challenge);
  const hidden = new Set(engine.controls([...(setup.hide ?? []), ...(task?.hide ?? [])], "hide"));
  const locked = new Set(engine.controls([...(setup.lock ?? []), ...(task?.lock ?? [])], "lock"));
  return { ...setup, task, view, hidden, locked };
}
