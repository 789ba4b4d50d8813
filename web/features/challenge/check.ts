import { gradeAnswer, gradeRuns } from "../../../bindings/src/challenge/grading.ts";
import { withoutGivenRows } from "../../../bindings/src/challenge/rows.ts";
import { piecesOf } from "../../../bindings/src/digits/needs.ts";
import type { Challenge, FullExperiment, Grade, Task } from "../../../bindings/src/types/index.ts";
import { supplyDigits } from "../../state/digits.ts";
import { messageOf } from "../../state/faults.ts";
import { textOf } from "../../state/json-text.ts";
import { Slice } from "../../state/slice.ts";
import type { Store } from "../../state/store.ts";
import { Bridge } from "../../state/worker/bridge.ts";

/** The latest check. It has `stop` while it is under way. */
interface Check {
  task: Task;
  fingerprint: string;
  grade: Grade;
  stop?: () => void;
}

const latest = new Slice<Check | undefined>(undefined);

interface Answer {
  task: Task;
  /** The challenge as JSON text. */
  challenge: string;
  /** The settings that the student has arrived at, as a run from epoch 0. */
  settings: FullExperiment;
  /** Equal for answers that differ only in their seed, and so get the same grade. */
  fingerprint: string;
  /** The conditions that need no training. */
  untrained: Grade;
}

/** Worked out once for each experiment, since the panel is drawn with every frame. */
const answers = new WeakMap<FullExperiment, Answer>();

export const currentAnswer = (store: Store, task: Task): Answer => answerOf(store, task, store.state.experiment);

export function answerOf({ state, runtime: { engine } }: Store, task: Task, experiment: FullExperiment): Answer {
  const { challenge = {} } = state;
  let answer = answers.get(experiment);
  if (answer?.task !== task) {
    const settings = engine.revise(experiment, {}, Number.MAX_SAFE_INTEGER);
    const untrained = gradeRuns(engine, { challenge, answer: experiment });
    const fingerprint = JSON.stringify([{ ...withoutGivenRows(settings, task.experiment), seed: 0 }, untrained]);
    answer = { task, challenge: textOf(challenge), settings, fingerprint, untrained };
    answers.set(experiment, answer);
  }
  return answer;
}

/** The latest check, unless the answer has changed since. */
export function currentCheck(store: Store, task: Task): Check | undefined {
  const check = latest.of(store.state);
  return check?.task === task && check.fingerprint === currentAnswer(store, task).fingerprint ? check : undefined;
}

/** Resolves with the grade, or with nothing if the check was stopped or the answer changed under it. */
export async function checkAnswer(store: Store, task: Task): Promise<Grade | undefined> {
  latest.of(store.state)?.stop?.();
  const { challenge = {}, experiment } = store.state;
  const { fingerprint } = currentAnswer(store, task);
  const submission = { challenge, answer: experiment };
  const answer = withoutGivenRows(experiment, task.experiment);
  const bridge = new Bridge(store.runtime.wasm);
  const ending = new AbortController();
  const stop = () => {
    ending.abort();
    bridge.close();
    if (latest.of(store.state)?.stop === stop) latest.set(store, undefined);
  };
  store.closing.addEventListener("abort", stop, { signal: ending.signal });
  try {
    const grade = await gradeAnswer(store.runtime.engine, submission, async (index, soFar) => {
      latest.set(store, { task, fingerprint, grade: soFar, stop });
      if (store.state.task !== task || !currentCheck(store, task)) stop();
      await supplyDigits(store, bridge, piecesOf(store.runtime.engine, experiment), ending.signal);
      if (index === 0) await bridge.call(({ grading }) => grading.start(challenge as Challenge));
      return bridge.call(({ grading }) => grading.run(answer, index));
    });
    latest.set(store, { task, fingerprint, grade });
    return store.state.task === task ? currentCheck(store, task)?.grade : undefined;
  } catch (error) {
    if (!ending.signal.aborted) store.complain(`The check could not be finished: ${messageOf(error)}.`);
    return;
  } finally {
    stop();
  }
}
