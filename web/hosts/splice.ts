// The SPLICE protocol, as Runestone speaks it: a score and a state, by messages to and from the parent frame.
import type { Store } from "../state/store.ts";
import { coalesce } from "./coalesce.ts";
import type { Report, Work } from "./work.ts";

/** Runestone keeps the state as JSON text. A state of another shape is passed on as a link that will not open. */
function readState(state: unknown): { link?: unknown; score?: unknown } {
  try {
    const read = (typeof state === "string" && state ? JSON.parse(state) : state) || {};
    return read.link || Object.keys(read).length === 0 ? read : { link: state, score: read.score };
  } catch {
    return { link: state };
  }
}

/** Resolves once the host has returned what it keeps, which may be never. */
export async function connectSplice(work: Work, store: Store, activity_id: string): Promise<void> {
  const send = (message: object) => {
    const message_id = crypto.getRandomValues(new Uint32Array(4)).join("-");
    parent.postMessage({ ...message, activity_id, message_id }, "*");
    return message_id;
  };
  const report = ({ score, link, answers }: Report) =>
    send({
      subject: "SPLICE.reportScoreAndState",
      score: score ?? 0,
      state: { link, score, ...(answers && { answers }) },
    });
  const questions: string[] = [];
  const ask = () => questions.push(send({ subject: "SPLICE.getState" }));
  let isAsking = true;
  let waiting: Report | undefined;
  const reported = new Set<unknown>();
  const reportWaiting = () => {
    if (!waiting) return;
    reported.add(waiting.link);
    report(waiting);
    waiting = undefined;
  };

  // Until the host has said what it keeps, only a pass is sure not to lower the score there.
  work.onReport(
    coalesce((latest) => {
      if (!isAsking) return;
      waiting = latest;
      ask();
      // A page that merely frames this one is not given the student's own data.
      if (latest.score === 1 && !latest.hasOwnTable) reportWaiting();
    }),
  );
  const state = await new Promise((resolve) => {
    addEventListener("message", ({ source, data }) => {
      const isAnswer = source === parent && data?.subject === "SPLICE.getState.response";
      if (!isAsking || !isAnswer || !questions.includes(data.message_id)) return;
      if (data.error?.code === "unsupported_subject") {
        // Canvas gives this answer to every subject that it does not know.
        isAsking = false;
      } else if (data.error) {
        store.complain("The course system could not return your saved work. Until it does, new work may not be saved.");
      } else if (data.state !== undefined) {
        isAsking = false;
        resolve(data.state);
      } else if (data.message_id !== questions[0]) {
        // Runestone gives no state both for a new student and when its server fails. So each report follows a question
        // of its own, and a server that is down drops it. Once the server is back, its answer comes first.
        work.lesson?.leaveToCourse();
        reportWaiting();
      }
    });
    ask();
  });
  const { link, score } = readState(state);
  // What this page has itself reported is nothing to restore.
  await work.restore(reported.has(link) ? undefined : link, score);
  work.onReport(coalesce(report));
}
