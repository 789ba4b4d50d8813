// The sheet of marks: a row for each student, for the page's gradebook and for the command alike.
import { toCsv } from "../csv.ts";
import { capitalized, countOf } from "../format.ts";
import type { Condition, Grade } from "../types/index.ts";
import type { Entry } from "./roster.ts";
import { groupBy } from "./students.ts";

/** By an answer's key: its grade, or why it could not be trained. */
export type Results = ReadonlyMap<string, Grade | string>;

export interface Mark extends Entry {
  /** There is none while the answer waits for its turn. */
  result?: "pass" | "fail" | "unreadable";
  grade?: Grade;
  error?: string;
  /** Why it got that result, as a sentence. */
  reason: string;
  /** Rows with identical answers share a number, from 1. */
  twins?: number;
}

/** The text of a cap or a goal says what is wanted. Without "Needs" in front, it would read as what the answer did. */
function whyNot({ kind, text, result }: Condition): string {
  const isRule = kind === "locks" || kind === "work";
  return `${isRule ? text : `Needs ${text.replace(/^./, (first) => first.toLowerCase())}`} (${result})`;
}

/** Why an answer fails, or how well it met the goal. */
export function reasonOf({ passed, conditions, runs }: Grade): string {
  const failed = conditions.filter(({ met }) => met === false);
  if (!passed) return failed.map(whyNot).join("; ");
  return runs.length > 1 ? `Goal ${conditions.at(-1)?.result} seeds` : "Goal met";
}

function markOf(entry: Entry, results: Results): Mark {
  const { key, error } = entry.handed;
  const outcome = key ? results.get(key) : error;
  if (outcome === undefined) return { ...entry, reason: "" };
  if (typeof outcome !== "string") {
    return { ...entry, result: outcome.passed ? "pass" : "fail", grade: outcome, reason: `${reasonOf(outcome)}.` };
  }
  // The path of a key, such as "answer.layers", keeps its case.
  const reason = /^\S+:/.test(outcome) ? outcome : capitalized(outcome);
  return { ...entry, result: "unreadable", error: outcome, reason: `${reason}.` };
}

export function marksOf(entries: Entry[], results: Results): Mark[] {
  const marks = entries.map((entry) => markOf(entry, results));
  const groups = groupBy(marks, ({ handed }, at) => handed.key ?? at).filter((same) => same.length > 1);
  for (const [index, same] of groups.entries()) {
    for (const mark of same) {
      const other = same[same[0] === mark ? 1 : 0]?.student;
      const more = same.length > 2 ? ` and ${countOf(same.length - 2, "other")}` : "";
      mark.twins = index + 1;
      mark.notes = [...mark.notes, `Identical to the answer of ${other}${more}.`];
    }
  }
  return marks;
}

/** An unreadable answer has no score, so that a spreadsheet does not count it as 0. */
export function marksAsCsv(marks: Mark[]): string {
  const rows = marks.map(({ student, handed, result = "", grade, reason, notes, explanation }) => [
    student,
    handed.file,
    result,
    grade ? Number(grade.score.toFixed(4)) : null,
    [reason, ...notes].join(" "),
    explanation,
  ]);
  return toCsv([["student", "file", "result", "score", "reason", "explanation"], ...rows]);
}
