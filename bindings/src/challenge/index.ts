import { openLink } from "../link.ts";
import { gradeAll } from "../pool/grade-all.ts";
import { engine } from "../shared-engine.ts";
import type { Challenge, CheckOptions, Experiment, Grade } from "../types/index.ts";
import { pack, unpack } from "../wire.ts";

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
  // Copies, since the caller may change its own objects while the runs go on.
  const own = unpack(pack({ challenge, answer })) as { challenge: Challenge; answer: Experiment };
  const [result] = await core.releasingTables(() => gradeAll(core, own.challenge, [own.answer], { threads }));
  if (result && "passed" in result) return result;
  throw result;
}
