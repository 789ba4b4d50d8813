import { gradeRuns, openChallenge, runAnswer, type Submission } from "../challenge/grading.ts";
import { withGivenRows } from "../challenge/rows.ts";
import type { Engine } from "../engine.ts";
import type { Challenge, CompareOptions, Experiment, Grade, Metrics } from "../types/index.ts";
import { pack, unpack } from "../wire.ts";
import { runOnCores } from "./cores.ts";

/** An answer whose runs are under way. */
interface Pending {
  submission: Submission;
  runs: Metrics[];
  left: number;
}

/**
 * Grades answers to a challenge, with a task for each seed of each. An answer is read when its turn comes and is
 * dropped once graded, since each may hold a table. One that cannot be graded gets its error, and stops no other.
 */
export async function gradeAll(
  engine: Engine,
  given: Challenge,
  answers: (() => Experiment | Promise<Experiment>)[],
  options: CompareOptions = {},
): Promise<(Grade | Error)[]> {
  // Copies, since the caller may change its own objects while the runs go on.
  const { challenge } = unpack(pack({ challenge: given })) as { challenge: Challenge };
  const seeds = openChallenge(engine, challenge).seeds.length;
  const results: (Grade | Error)[] = [];
  const reading = new Map<number, Promise<void>>();
  const pending = new Map<number, Pending>();
  const placeOf = (task: number) => [Math.floor(task / seeds), task % seeds] as const;

  const conclude = (at: number, result: Grade | Error) => {
    results[at] = result;
    pending.delete(at);
  };
  const gradeIfDone = (at: number, submission: Submission, runs: Metrics[]) => {
    const { done, ...grade } = gradeRuns(engine, submission, runs);
    if (done) conclude(at, grade);
  };
  const read = async (at: number) => {
    try {
      const answer = withGivenRows((await answers[at]?.()) as Experiment, challenge.experiment);
      // An answer that breaks a rule is graded without a run.
      gradeIfDone(at, { challenge, answer }, []);
      if (results[at]) return;
      pending.set(at, { submission: { challenge, answer: unpack(pack(answer)) as Experiment }, runs: [], left: seeds });
    } catch (error) {
      conclude(at, error as Error);
    }
  };
  /** Null where the answer needs no more runs. */
  const runWith = async (task: number, run: (submission: Submission, seed: number) => Metrics | Promise<Metrics>) => {
    const [at, seed] = placeOf(task);
    if (!reading.has(at)) reading.set(at, read(at));
    await reading.get(at);
    const answer = pending.get(at);
    return answer ? run(answer.submission, seed) : null;
  };

  await runOnCores<Metrics | null>(
    engine,
    {
      count: answers.length * seeds,
      runHere: (task) =>
        runWith(task, (submission, seed) => runAnswer(engine, submission, seed)).catch((error) => {
          conclude(placeOf(task)[0], error);
          return null;
        }),
      run: async (worker, task) => [
        await runWith(task, (submission, seed) => worker.call(({ grading }) => grading.run(submission, seed))),
      ],
      accept([metrics], task) {
        const [at, seed] = placeOf(task);
        const answer = pending.get(at);
        if (!answer || !metrics) return;
        answer.runs[seed] = metrics;
        if (--answer.left === 0) gradeIfDone(at, answer.submission, answer.runs);
      },
    },
    options,
  );
  return results;
}
