import { openLink } from "../link.ts";
import { engine } from "../shared-engine.ts";
import type { Challenge, Experiment, Grade } from "../types/index.ts";
import { gradeAnswer, runAnswer } from "./grading.ts";
import { withGivenRows } from "./rows.ts";

/**
 * Trains an answer, which is an experiment or a link to one, and grades it. A challenge in the link is ignored.
 * A table with no rows, as a course system keeps it, has the challenge's rows.
 * An invalid challenge or answer rejects with an `Error` whose `path` starts with that word.
 */
export async function checkChallenge(challenge: Challenge, given: Experiment | string): Promise<Grade> {
  const core = await engine();
  const answer = typeof given === "string" ? (await openLink(core, given)).setup.experiment : given;
  const submission = { challenge, answer: withGivenRows(answer as Experiment, challenge?.experiment) };
  return gradeAnswer(core, submission, (index) => runAnswer(core, submission, index));
}
