// The SCORM 1.2 run-time environment: score, status and resuming, through an object that the course system provides.

import { formatCount } from "../../bindings/src/format.ts";
import { messageOf } from "../state/faults.ts";
import type { Store } from "../state/store.ts";
import { coalesce } from "./coalesce.ts";
import { getValue, type ScormApi, scormWriter, succeeded } from "./scorm-writer.ts";
import type { Report, Work } from "./work.ts";

const LONGEST_SUSPEND_DATA = 4096;
const REFUSED = "refused";

function findAbove(start: Window | null): ScormApi | undefined {
  for (let frame = start; frame; frame = frame.parent === frame ? null : frame.parent) {
    try {
      const { API } = frame as { API?: ScormApi };
      if (API?.LMSInitialize) return API;
    } catch {
      // A frame of another origin cannot be read, but one above it may be ours again.
    }
  }
}

/** The standard puts the API in a frame above this one, or above the window that opened it. */
export const findScormApi = (): ScormApi | undefined => findAbove(window) ?? findAbove(top?.opener);

/** HHHH:MM:SS */
function timespan(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  const parts = [Math.min(Math.floor(seconds / 3600), 9999), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(part).padStart(2, "0")).join(":");
}

/** Throws what the student must be told, if anything was not kept. */
function save(write: ReturnType<typeof scormWriter>, { score, link, answer, answers }: Report, work: Work): void {
  const kept = [link, answer].find(({ length }) => length <= LONGEST_SUSPEND_DATA);
  const values = {
    ...(kept && { suspend_data: kept }),
    ...(score !== undefined && {
      "core.score.min": 0,
      "core.score.max": 100,
      // A score that falls just short must not come back as a full one.
      "core.score.raw": Math.min(Math.round(100 * score), score < 1 ? 99 : 100),
    }),
    ...(score === 1 && { "core.lesson_status": work.isChallenge ? "passed" : "completed" }),
  };
  if (!write(values, answers)) throw new Error("the course system did not take it", { cause: REFUSED });
  const shorter = work.lesson ? "this step, with your answers but without your runs" : "your best answer";
  if (kept === link) return;
  throw new Error(
    `it takes ${formatCount(link.length)} characters, and the course system keeps ${formatCount(LONGEST_SUSPEND_DATA)}. ` +
      `${score === undefined ? "You" : "Your score is recorded, and you"} will resume from ` +
      `${kept ? shorter : "the last settings that fitted"}. Save a file to keep these settings`,
  );
}

export async function connectScorm(api: ScormApi, work: Work, store: Store): Promise<void> {
  if (!succeeded(api.LMSInitialize(""))) {
    store.complain("The course system would not start a session, so your work and score will not be saved.");
    return;
  }
  const get = (name: string) => getValue(api, name);
  const started = performance.now();
  // A review must leave the record as it is. Moodle opens every finished attempt as one.
  const records = !["review", "browse"].includes(get("core.lesson_mode"));
  const sayNothingIsSaved = () => {
    const text = "The course system opened this for viewing only, so nothing that you do now is saved or scored.";
    store.notify(text);
  };
  let write: ReturnType<typeof scormWriter> | undefined;
  /** The report that the course system last refused, and the notice that says so. */
  let unsaved: { report: Report; notice: unknown } | undefined;
  const send = (report: Report) => {
    write ??= scormWriter(api, work.lesson?.savedAnswers ?? []);
    if (unsaved && store.state.notice === unsaved.notice) store.dismiss();
    unsaved = undefined;
    try {
      save(write, report, work);
    } catch (error) {
      const isRefused = (error as Error).cause === REFUSED;
      store.complain(
        `Your work was not saved: ${messageOf(error)}.`,
        isRefused ? { label: "Try again", act: retry } : undefined,
      );
      if (isRefused) unsaved = { report, notice: store.state.notice };
    }
  };
  const retry = () => unsaved && send(unsaved.report);
  const commit = coalesce(send);
  const finish = () => {
    retry();
    if (records) api.LMSSetValue("cmi.core.session_time", timespan(performance.now() - started));
    api.LMSFinish("");
  };
  // Added after the listener of `coalesce`, so that the last work is in before the session ends.
  addEventListener("pagehide", finish, { once: true });

  const isNew = ["", "not attempted", "browsed"].includes(get("core.lesson_status"));
  // Moodle takes a session that ends with no status as completed, and would never score the student after a preview.
  if (isNew && get("core.lesson_mode") === "browse") api.LMSSetValue("cmi.core.lesson_status", "browsed");
  if (records) {
    // Set now, because a closing tab may not get as far as `finish`.
    api.LMSSetValue("cmi.core.exit", "suspend");
    if (isNew) api.LMSSetValue("cmi.core.lesson_status", "incomplete");
    api.LMSCommit("");
  }
  await work.restore(get("suspend_data"), Number.parseFloat(get("core.score.raw")) / 100);
  if (!records) sayNothingIsSaved();
  work.onReport(records ? commit : sayNothingIsSaved);
}
