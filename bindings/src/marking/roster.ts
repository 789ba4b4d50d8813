// From files to students: which of a student's files is marked, and under what name.
import { tidy } from "./answers.ts";
import type { Handed } from "./collect.ts";
import { groupBy } from "./students.ts";

/** A student, with the file that is marked. */
export interface Entry {
  student: string;
  /** Whether the name is more than that of a file or a folder. */
  isNamed: boolean;
  handed: Handed;
  /** All that the student handed in, that file included. */
  files: Handed[];
  explanation: string;
  /** Sentences on what else the teacher should know. */
  notes: string[];
}

const baseName = ({ file }: Handed) => file.slice(file.lastIndexOf("/") + 1);

/** A browser saves a second download as "answer (1).json", and Canvas a second upload as "answer-1.json". */
const copyNumber = ({ file }: Handed) => Number(/(?:\(|-)(\d{1,3})\)?\.\w+$/.exec(file)?.[1] ?? 0);

const byAge = (a: Handed, b: Handed) =>
  a.batch - b.batch || (a.owner?.upload ?? 0) - (b.owner?.upload ?? 0) || copyNumber(a) - copyNumber(b);

/** Equal for "Ada Lovelace" and Canvas's "lovelaceada". */
const lettersOf = (name: string) =>
  name
    .normalize("NFD")
    .toLowerCase()
    .match(/[\p{L}\p{N}]/gu)
    ?.sort()
    .join("");

/** A course system knows who handed a file in, so its name comes before the one that was typed. */
function nameOf(handed: Handed): { student: string; isNamed: boolean; note?: string } {
  const { owner, signed, label } = handed;
  if (!owner || owner.from === "folder") {
    const student = signed || label || owner?.name || baseName(handed).replace(/\.\w+$/, "");
    return { student, isNamed: !!(signed || label) };
  }
  // Where the marking is anonymous, the typed name stays out of sight.
  if (/^(anon_|Participant$)/.test(owner.name)) {
    return { student: owner.from === "moodle" ? `${owner.name} ${owner.id}` : owner.name, isNamed: true };
  }
  const agrees = !signed || lettersOf(signed) === lettersOf(owner.name);
  const student = agrees && signed && owner.from === "canvas" ? signed : owner.name;
  return { student, isNamed: true, note: agrees ? undefined : `Signed “${signed}”.` };
}

function entryOf(files: Handed[]): Entry {
  const inOrder = files.toSorted(byAge);
  const handed =
    inOrder.findLast(({ key }) => key) ?? inOrder.findLast(({ explanation }) => !explanation) ?? (inOrder[0] as Handed);
  const others = inOrder.filter((other) => other !== handed);
  const list = (lead: string, some: Handed[]) =>
    some.length > 0 && `${lead}: ${[...new Set(some.map(baseName))].join(", ")}.`;
  const { note, ...name } = nameOf(handed);
  // Words may come as a text of their own, beside the answer's file.
  const words = [handed, ...others.filter(({ answer }) => !answer)].map(({ explanation }) => explanation);
  const notes = [
    handed.owner?.isLate && "Late.",
    note,
    list(
      "Another answer, not marked",
      others.filter(({ key }) => key && key !== handed.key),
    ),
    list(
      "Not read",
      others.filter(({ key, answer, explanation, file }) => !key && (answer || !explanation) && file !== handed.file),
    ),
  ];
  return {
    ...name,
    handed,
    files,
    explanation: tidy([...new Set(words)].join("\n")),
    notes: notes.filter((one) => typeof one === "string"),
  };
}

/** Files that are signed with different names are never merged on a guess. Only Moodle's names leave no doubt. */
function splitBySignature(files: Handed[]): Handed[][] {
  const signatures = groupBy(
    files.filter(({ signed }) => signed),
    ({ signed = "" }) => lettersOf(signed),
  );
  if (files[0]?.owner?.from === "moodle" || signatures.length < 2) return [files];
  return groupBy(files, ({ signed = "" }) => lettersOf(signed));
}

/** One entry for each student, in the order of their first files. A file that was given twice counts once. */
export function rosterOf(all: Handed[]): Entry[] {
  const identity = ({ owner, file, place, signed, label, key, error, explanation }: Handed) =>
    owner?.key ?? JSON.stringify([file, place, signed, label, key ?? error, explanation]);
  const entries = groupBy(all, identity).flatMap(splitBySignature).map(entryOf);
  for (const namesakes of groupBy(entries, ({ student }) => student)) {
    for (const [at, entry] of (namesakes.length > 1 ? namesakes : []).entries()) {
      const id = entry.handed.owner?.id;
      if (id) entry.student += ` (${id})`;
      else if (entry.isNamed) entry.notes.push("Another row has this name.");
      else entry.student += ` ${at + 1}`;
    }
  }
  return entries;
}
