// The challenge that a teacher is making, and the teacher's own solution to it.

import { openChallenge } from "../../../../bindings/src/challenge/grading.ts";
import type { Engine } from "../../../../bindings/src/engine.ts";
import type { Challenge, FullExperiment, TableData, Task } from "../../../../bindings/src/types/index.ts";
import { isRefusal } from "../../../../bindings/src/wire.ts";
import type { Store } from "../../../state/store.ts";
import { Stored } from "../stored.ts";

/** All of a challenge but its words. Typing leaves it the same object, so nothing is checked again. */
export type Rules = Omit<Challenge, "title" | "instructions">;

export interface Draft {
  title: string;
  instructions: string;
  rules: Rules;
  /** It lies beside the challenge and never in it, so no way of handing that out can take it along. */
  solution?: FullExperiment;
}

export const drafts = new Stored<Draft>(
  "challenge",
  "This browser will not keep the draft. Save the challenge as a file before you reload.",
);

const challenges = new WeakMap<Draft, Challenge>();

export function challengeOf(draft: Draft): Challenge {
  const { title, instructions, rules } = draft;
  const words = { title: title.trim() || undefined, instructions: instructions.trim() || undefined };
  const challenge = challenges.get(draft) ?? { version: 1, ...words, ...rules };
  challenges.set(draft, challenge);
  return challenge;
}

const tasks = new WeakMap<Rules, Task | Error>();

/** What the core makes of the rules, or why it refuses them. */
export function taskOf(engine: Engine, rules: Rules): Task | Error {
  try {
    if (!tasks.has(rules)) tasks.set(rules, openChallenge(engine, rules));
  } catch (error) {
    if (!isRefusal(error)) throw error;
    tasks.set(rules, error);
  }
  return tasks.get(rules) as Task | Error;
}

export const isValidDraft = ({ runtime }: Store, { rules }: Draft): boolean =>
  !isRefusal(taskOf(runtime.engine, rules));

export function changeDraft(store: Store, part: Partial<Draft>): void {
  const draft = drafts.of(store);
  if (draft) drafts.set(store, { ...draft, ...part });
}

export function changeRules(store: Store, part: Partial<Rules>): void {
  const draft = drafts.of(store);
  if (!draft) return;
  const rules = { ...draft.rules, ...part };
  const task = taskOf(store.runtime.engine, rules);
  let { solution } = draft;
  // Hiding a table's test rows fixes its split, which is no change that the solution made.
  if (
    solution?.data.kind === "table" &&
    !(task instanceof Error) &&
    !task.allow.includes("testFraction") &&
    !task.allow.includes("ownData")
  ) {
    const { split, testFraction } = task.experiment.data as TableData;
    solution = { ...solution, data: { ...solution.data, split, testFraction } as FullExperiment["data"] };
  }
  changeDraft(store, { rules, solution });
}

export function replaceDraft(store: Store, draft: Draft, text: string): void {
  const before = drafts.of(store);
  drafts.set(store, draft);
  const act = () => {
    if (before) drafts.set(store, before);
    store.dismiss();
  };
  store.notify(text, { label: "Undo", act });
}

/** A run as a starting point. The challenge has the goal, and says whether the test rows are in sight. */
export function asStart({ goal: _, ...run }: FullExperiment): FullExperiment {
  const { hideTest: __, ...data } = run.data;
  return { ...run, data };
}

const starts = new WeakMap<object, FullExperiment>();

/** The settings in force in Train, from epoch 0. A challenge's hidden test rows are not brought into sight this way. */
export function runOnShow(store: Store): FullExperiment | undefined {
  const { experiment, settings } = store.state;
  if (experiment.data.hideTest) return;
  const start = starts.get(settings) ?? asStart(store.runtime.engine.choose(store.choices, {}).experiment);
  starts.set(settings, start);
  return start;
}

export function newDraft(store: Store): Draft {
  const experiment = runOnShow(store) ?? asStart(store.runtime.engine.complete());
  const rules = store.runtime.engine.ask("firstRules", { ...experiment, goal: store.state.settings.goal });
  return { title: "", instructions: "", rules: { experiment, ...rules } };
}

/** A valid challenge as a draft, with its groups of controls spelled out. */
export function draftOfChallenge(engine: Engine, challenge: Challenge): Draft {
  const { title = "", instructions = "", version: _, ...rules } = challenge;
  const { allow, experiment } = openChallenge(engine, challenge);
  const hideTest = experiment.data.hideTest;
  return {
    title,
    instructions,
    rules: { ...rules, allow, hideTest, experiment: asStart(engine.complete(rules.experiment)) },
  };
}
