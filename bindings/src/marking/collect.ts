// Reads what a teacher gives into answers that are ready to be graded. The page and the command both start here.
import { gradeRuns, openChallenge, startOf } from "../challenge/grading.ts";
import { withGivenRows, withoutGivenRows } from "../challenge/rows.ts";
import type { Engine } from "../engine.ts";
import type { Challenge, Experiment } from "../types/index.ts";
import { answersInFile, answersInText, type Found, NO_ANSWER, textOfFile, tidyName } from "./answers.ts";
import { type Opened, openSource, type Source } from "./files.ts";
import { type Owner, ownersOf } from "./students.ts";

/** Text with links in it, and what to call it. */
export interface Pasted {
  name: string;
  text: string;
}

/** What was handed in, as one challenge sees it. Its answer leaves out the rows of that challenge's table. */
export interface Handed extends Found {
  owner?: Owner;
  /** Counts the times that the teacher has added files. */
  batch: number;
  /** Equal for answers that must get the same grade. A valid answer has one. */
  key?: string;
}

/**
 * Validates an answer, and gives it its key. One that does not fit this challenge, and names another, gets no mark.
 * The title alone decides nothing, since a teacher may have changed it.
 */
export function prepare<One extends Found>(engine: Engine, challenge: Challenge, found: One): One & { key?: string } {
  if (!found.answer) return found;
  const start = startOf(engine, challenge);
  const { challengeTitle } = found;
  const refused = (error: string) => ({ ...found, key: undefined, error });
  const isForAnother = () => !!challengeTitle && challengeTitle !== tidyName(openChallenge(engine, challenge).title);
  const forAnother = `it answers another challenge, “${challengeTitle}”`;
  try {
    const answer = withGivenRows(found.answer, start);
    // These say whether a lock was broken on the way, which the settings at the end do not.
    const { conditions } = gradeRuns(engine, { challenge, answer });
    if (conditions.some(({ kind, met }) => kind === "locks" && !met) && isForAnother()) return refused(forAnother);
    const short = withoutGivenRows(answer, start);
    // With the challenge's own lists, the table does not cross to the core again.
    const graded = withoutGivenRows(
      engine.ask("gradedPart", { challenge, answer: withGivenRows(short, start) }),
      start,
    );
    const key = JSON.stringify([{ ...graded, seed: 0 }, conditions]);
    return { ...found, answer: short, key, error: undefined };
  } catch (error) {
    return refused(isForAnother() ? forAnother : (error as Error).message);
  }
}

/** An answer as it is graded and opened. */
export const wholeAnswer = (engine: Engine, { answer = {} }: Found, challenge: Challenge): Experiment =>
  withGivenRows(answer, startOf(engine, challenge));

function isCopyOf(challenge: Challenge, file: Opened): boolean {
  try {
    return "bytes" in file && JSON.stringify(JSON.parse(textOfFile(file.bytes))) === JSON.stringify(challenge);
  } catch {
    return false;
  }
}

export interface CollectOptions {
  batch?: number;
  /** Called after each answer or file, with their number so far. It may wait, and it may throw to stop the reading. */
  onRead?(count: number): unknown;
}

export async function collect(
  engine: Engine,
  challenge: Challenge,
  given: (Source | Pasted)[],
  { batch = 0, onRead }: CollectOptions = {},
): Promise<Handed[]> {
  const all: Found[] = [];
  const copies = new Set<number>();
  const add = async (found: Found[]) => {
    for (const one of found) {
      all.push(prepare(engine, challenge, one));
      await onRead?.(all.length);
    }
  };
  for (const source of given) {
    if ("text" in source) await add(await answersInText(engine, source.name, source.text.trim()));
    else {
      for (const file of await openSource(source)) {
        const found = await answersInFile(engine, file);
        if (found[0]?.error === NO_ANSWER && isCopyOf(challenge, file)) copies.add(all.length);
        await add(found);
      }
    }
  }
  const owners = ownersOf(all);
  const handed = all.map((found, at) => ({ ...found, owner: owners[at], batch }));
  // The teacher's own file may lie among the answers. A student who hands it in by mistake keeps a row.
  return copies.size === all.length ? handed : handed.filter(({ owner }, at) => owner || !copies.has(at));
}
