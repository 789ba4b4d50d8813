import type { Report } from "./work.ts";

const GAP_MS = 1000;

/**
 * Each report costs a host a request to its server, and a slider makes dozens a second. This passes on the newest, at
 * most once a second. A new score does not wait, and nor does anything once the student turns away from the page.
 */
export function coalesce(send: (report: Report) => void): (report: Report) => void {
  let waiting: Report | undefined;
  let sentScore: number | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const flush = () => {
    clearTimeout(timer);
    timer = undefined;
    const report = waiting;
    if (!report) return;
    waiting = undefined;
    sentScore = report.score;
    send(report);
    // Counted from the end, because Moodle's request holds the page still for as long as its server takes.
    timer = setTimeout(flush, GAP_MS);
  };
  // A host that is itself closing may no longer reach its server, so the earlier signs of leaving count too.
  for (const sign of ["blur", "beforeunload", "pagehide"]) addEventListener(sign, flush);
  document.addEventListener("visibilitychange", flush);
  return (report) => {
    waiting = report;
    if (timer === undefined || report.score !== sentScore) flush();
  };
}
