import type { Engine } from "../engine.ts";
import type { Challenge, Experiment, Grade, Metrics, Task } from "../types/index.ts";

export interface Submission {
  challenge: object;
  answer: Experiment;
}

/** Whether a file's JSON is meant as a challenge, valid or not. No experiment has `allow` or `experiment`. */
export const isChallenge = (json: unknown): json is object =>
  typeof json === "object" && json !== null && ("allow" in json || ("experiment" in json && "goal" in json));

/** Grading asks about a challenge several times for each answer, so its table is held. Nothing may change it. */
export function openChallenge(engine: Engine, challenge: object): Task {
  engine.holdTable((challenge as Challenge | null)?.experiment);
  return engine.ask("openChallenge", challenge as Challenge);
}

const starts = new WeakMap<object, Experiment>();

/** The experiment that students start from, in full. A class's answers all need it, and it may hold a large table. */
export function startOf(engine: Engine, challenge: object): Experiment {
  const start = starts.get(challenge) ?? openChallenge(engine, challenge).experiment;
  starts.set(challenge, start);
  return start;
}

export const runAnswer = (engine: Engine, { challenge, answer }: Submission, run: number): Metrics =>
  engine.ask("runAnswer", { challenge: challenge as Challenge, answer, run });

/** The grade so far. With no runs it costs no training, and decides every condition but the goal. */
export const gradeRuns = (
  engine: Engine,
  { challenge, answer }: Submission,
  runs: Metrics[] = [],
): Grade & { done: boolean } => engine.ask("grade", { challenge: challenge as Challenge, answer, runs });

/** Grades an answer, having `run` train it on each seed in turn. */
export async function gradeAnswer(
  engine: Engine,
  submission: Submission,
  run: (index: number, soFar: Grade) => Metrics | Promise<Metrics>,
): Promise<Grade> {
  const runs: Metrics[] = [];
  for (;;) {
    const { done, ...grade } = gradeRuns(engine, submission, runs);
    if (done) return grade;
    runs.push(await run(runs.length, grade));
  }
}
