import { checkBestAgain } from "../features/challenge/best.ts";
import { lessonOnShow } from "../features/lessons/lesson.ts";
import { keepProgressInBrowser } from "../features/lessons/progress.ts";
import type { Store } from "../state/store.ts";
import { keepAnswerInBrowser } from "./browser-work.ts";
import { keepFrameFitted } from "./frame-height.ts";
import { recallLaunch } from "./launch.ts";
import { LessonRecord } from "./lesson-record.ts";
import { openPastedLinks } from "./paste.ts";
import { connectScorm, findScormApi } from "./scorm.ts";
import { connectSplice } from "./splice.ts";
import { Work } from "./work.ts";

/** Tells a course system around a whole page about its size and the student's work. */
export function connectHost(element: HTMLElement & { ready: Promise<void> }, store: Store): void {
  openPastedLinks(store);
  const isFramed = parent !== window;
  const scorm = findScormApi();
  // The next student may use the same browser, and must not find this one's answers.
  if (!scorm || !lessonOnShow(store)) keepProgressInBrowser(store);
  if (scorm || isFramed) {
    const { activityId, exercise, lesson } = recallLaunch(store);
    const work = new Work(
      element,
      store,
      exercise,
      lesson && ((onChange) => new LessonRecord(store, lesson, onChange)),
    );
    const restored = scorm ? connectScorm(scorm, work, store) : connectSplice(work, store, activityId);
    void restored.then(() => checkBestAgain(store));
  } else keepAnswerInBrowser(element, store);
  if (!isFramed) return;

  // The content's height must not follow the frame's, which follows it.
  element.toggleAttribute("framed", true);
  void element.ready.then(() => keepFrameFitted(element.shadowRoot?.querySelector(".app") as Element));
  addEventListener("message", ({ source, data }) => {
    // From reveal.js, as it leaves the slide.
    if (source === parent && data === "slide:stop") void store.run.pause();
  });
}
