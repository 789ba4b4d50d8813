import { openLink } from "../link.ts";
import { gradeAll } from "../pool/grade-all.ts";
import { engine } from "../shared-engine.ts";
import type { Challenge, CheckOptions, Experiment, Grade } from "../types/index.ts";

/**
 * Trains an answer, which is an experiment or a link to one, and grades it. A challenge in the link is ignored.
 * A table with no rows, as a course system keeps it, has the challenge's rows.
 * An invalid challenge or answer rejects with an `Error` whose `path` starts with that word.
 */
export async function checkChallenge(
  challenge: Challenge,
  given: Experiment | string,
  { threads }: CheckOptions = {},
): Promise<Grade> {
  const core = await engine();
  const answer = typeof given === "string" ? (await openLink(core, given)).setup.experiment : given;
  const [result] = await gradeAll(core, challenge, [() => answer as Experiment], { threads });
  if (result && "passed" in result) return result;
  throw result;
}
