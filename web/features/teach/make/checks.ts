// The starting point and the solution are checked as a student's answer is, whenever they or the rules change.
import { html } from "lit";
import { prepare } from "../../../../bindings/src/marking/collect.ts";
import { reasonOf } from "../../../../bindings/src/marking/sheet.ts";
import type { FullExperiment, Grade } from "../../../../bindings/src/types/index.ts";
import { messageOf } from "../../../state/faults.ts";
import { Slice } from "../../../state/slice.ts";
import type { State } from "../../../state/state.ts";
import type { Store } from "../../../state/store.ts";
import { type IconName, icon } from "../../../ui/icons.ts";
import { gradeInWorkers } from "../grading.ts";
import { drafts, type Rules, taskOf } from "./draft.ts";

/** A slider gives many changes in a row, and only the last is worth checking. */
const PATIENCE_MS = 300;

type Result = Grade | string;

interface Checks {
  rules: Rules;
  solution?: FullExperiment;
  /** Whether the solution differs from the starting point. */
  isTried: boolean;
  ofStart?: Result;
  ofSolution?: Result;
  running: AbortController;
}

const latest = new Slice<Checks | undefined>(undefined);

export const checksOf = (state: State) => latest.of(state);

export const passes = (result?: Result): boolean => typeof result === "object" && result.passed;

function check(store: Store, rules: Rules, start: FullExperiment, solution: FullExperiment | undefined): void {
  const before = latest.of(store.state);
  const [first, second] = (["ofStart", "ofSolution"] as const).map((file) =>
    prepare(store.runtime.engine, rules, {
      file,
      answer: file === "ofStart" ? start : (solution ?? start),
      error: undefined,
    }),
  );
  const isTried = first?.key !== second?.key;
  const running = new AbortController();
  const ofStart = before?.rules === rules ? before.ofStart : undefined;
  latest.set(store, { rules, solution, isTried, running, ofStart, ofSolution: second?.error });
  const due = [!ofStart && first, isTried && second?.key && second].flatMap((one) => one || []);
  const { signal } = running;
  store.closing.addEventListener("abort", () => running.abort(), { signal });
  const accept = ({ file }: { file: string }, result: Result) =>
    signal.aborted || latest.update(store, { [file]: result });
  setTimeout(() => {
    gradeInWorkers(store, rules, due, accept, signal).catch((error) => {
      if (!signal.aborted) for (const one of due) accept(one, messageOf(error));
    });
  }, PATIENCE_MS);
}

/** Checks these rules, unless they are the ones that were checked last. */
export function followRules(store: Store, rules?: Rules, solution?: FullExperiment): void {
  const before = latest.of(store.state);
  if (before?.rules === rules && before?.solution === solution) return;
  before?.running.abort();
  const task = rules && taskOf(store.runtime.engine, rules);
  if (rules && task && !(task instanceof Error)) check(store, rules, task.experiment, solution);
  else if (before) latest.set(store, undefined);
}

/** The lesson editor has rules of its own to be checked. */
export function followDraft(store: Store): void {
  const draft = store.state.view === "make" ? drafts.of(store) : undefined;
  if (store.state.view !== "write") followRules(store, draft?.rules, draft?.solution);
}

const line = (look: string, picture: IconName, lead: string, more = "") =>
  html`<li class=${look}>${icon(picture)}<span><b>${lead}</b> ${more}</span></li>`;

export function startLine({ ofStart }: Checks): unknown {
  if (ofStart === undefined) return line("", "ring", "Checking the starting point…");
  if (typeof ofStart === "string")
    return line("missed", "close", "The starting point could not be checked:", `${ofStart}.`);
  if (ofStart.passed)
    return line("missed", "close", "The starting point already passes,", "so students have nothing to do.");
  const earns = ofStart.score > 0 ? `It scores ${Math.round(100 * ofStart.score)}% as it is.` : "";
  return line("met", "tick", "The starting point does not pass.", earns);
}

function solutionLine({ isTried, ofStart, ofSolution }: Checks): unknown {
  if (!isTried && passes(ofStart)) {
    return line("", "ring", "Make it harder.", "Tighten the rules, or weaken the settings in the student's view.");
  }
  if (!isTried) return line("", "ring", "You have not solved it yet.", "Change the settings in the student's view.");
  if (ofSolution === undefined) return line("", "ring", "Checking your solution…");
  if (typeof ofSolution === "string")
    return line("missed", "close", "Your solution could not be checked:", `${ofSolution}.`);
  const reason = `${reasonOf(ofSolution)}.`;
  return ofSolution.passed
    ? line("met", "tick", "Your solution passes.", reason)
    : line("missed", "close", "Your solution does not pass.", reason);
}

export function verdicts(state: State, lines = [startLine, solutionLine]): unknown {
  const checks = latest.of(state);
  return html`<div role="status"><ul class="verdicts">${checks && lines.map((line) => line(checks))}</ul></div>`;
}
