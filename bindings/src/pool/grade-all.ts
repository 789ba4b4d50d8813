import { gradeRuns, openChallenge, runAnswer, type Submission } from "../challenge/grading.ts";
import { withGivenRows, withoutGivenRows } from "../challenge/rows.ts";
import type { Engine } from "../engine.ts";
import type { Challenge, CompareOptions, Experiment, Grade, Metrics } from "../types/index.ts";
import { runOnCores } from "./cores.ts";

/** A valid answer whose runs are under way. It leaves out the rows of the challenge's table. */
interface Pending {
  answer: Experiment;
  runs: Metrics[];
  left: number;
}

/**
 * Grades answers to a challenge, with a task for each seed of each. One that cannot be graded gets its error, and stops
 * no other. Nothing may change the challenge or the answers meanwhile.
 */
export async function gradeAll(
  engine: Engine,
  challenge: Challenge,
  answers: Experiment[],
  options: CompareOptions = {},
): Promise<(Grade | Error)[]> {
  const { experiment: start, seeds: seedList } = openChallenge(engine, challenge);
  const seeds = seedList.length;
  // In a call of the API its lists are copies, and not those that were held with the challenge.
  engine.holdTable(start);
  const results: (Grade | Error)[] = [];
  const pending = new Map<number, Pending>();
  const placeOf = (task: number) => [Math.floor(task / seeds), task % seeds] as const;
  const submit = (answer: Experiment): Submission => ({ challenge, answer: withGivenRows(answer, start) });

  const conclude = (at: number, result: Grade | Error) => {
    results[at] = result;
    pending.delete(at);
  };
  const gradeIfDone = (at: number, answer: Experiment, runs: Metrics[]) => {
    const { done, ...grade } = gradeRuns(engine, submit(answer), runs);
    if (done) conclude(at, grade);
  };
  const begin = (at: number) => {
    const answer = answers[at] as Experiment;
    try {
      // An answer that breaks a rule is graded without a run.
      gradeIfDone(at, answer, []);
      if (!results[at]) pending.set(at, { answer: withoutGivenRows(answer, start), runs: [], left: seeds });
    } catch (error) {
      conclude(at, error as Error);
    }
  };
  /** Null where the answer needs no more runs. */
  const runWith = async (task: number, run: (answer: Experiment, seed: number) => Metrics | Promise<Metrics>) => {
    const [at, seed] = placeOf(task);
    if (!results[at] && !pending.has(at)) begin(at);
    const { answer } = pending.get(at) ?? {};
    return answer ? run(answer, seed) : null;
  };

  await runOnCores<Metrics | null>(
    engine,
    {
      count: answers.length * seeds,
      runHere: (task) =>
        runWith(task, (answer, seed) => runAnswer(engine, submit(answer), seed)).catch((error) => {
          conclude(placeOf(task)[0], error);
          return null;
        }),
      prepare: (worker) => worker.call(({ grading }) => grading.start(challenge)),
      run: async (worker, task) => [
        await runWith(task, (answer, seed) => worker.call(({ grading }) => grading.run(answer, seed))),
      ],
      accept([metrics], task) {
        const [at, seed] = placeOf(task);
        const one = pending.get(at);
        if (!one || !metrics) return;
        one.runs[seed] = metrics;
        if (--one.left === 0) gradeIfDone(at, one.answer, one.runs);
      },
    },
    options,
  );
  return results;
}
