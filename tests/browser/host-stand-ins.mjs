// Stand-ins for course systems, which behave as each one's own source does. `page.evaluate(moodle, options)` puts one
// in the host page, as `window.course`. A test may change `course.delay` and `course.isDown` at any time.

/**
 * Moodle's SCORM 1.2 player: mod/scorm/datamodels/scorm_12.js, and scorm_check_mode in mod/scorm/lib.php.
 * `course.tracks` is what its server has stored, by element. Give it back as `tracks` for the student's next visit.
 */
export function moodle({ tracks = {}, isPreview = false, delay = 0, isDown = false } = {}) {
  const course = { tracks: { ...tracks }, delay, isDown, isOpen: false, requests: [], refused: [] };
  const STATUS = "cmi.core.lesson_status";
  const isFinished = ["completed", "passed", "failed"].includes(tracks[STATUS]);
  const answered = Object.keys(tracks).filter((name) => /^cmi\.interactions\.\d+\.id$/.test(name)).length;
  const readOnly = {
    "cmi.core.lesson_mode": isPreview ? "browse" : isFinished ? "review" : "normal",
    "cmi.interactions._count": answered,
  };
  const isScore = (text) => /^\d{0,3}(\.\d*)?$/.test(text) && Number(text) <= 100;
  const matches = (pattern) => (text) => pattern.test(text);
  const isShort = (text) => text.length <= 255;
  const formats = {
    [STATUS]: matches(/^(passed|completed|failed|incomplete|browsed)$/),
    "cmi.core.lesson_location": isShort,
    "cmi.core.score.raw": isScore,
    "cmi.core.score.min": isScore,
    "cmi.core.score.max": isScore,
    "cmi.core.exit": matches(/^(time-out|suspend|logout|)$/),
    "cmi.core.session_time": matches(/^\d{2,4}:\d\d:\d\d(\.\d\d?)?$/),
    "cmi.suspend_data": (text) => text.length <= 4096,
    "cmi.interactions.n.id": matches(/^[!-~]{0,255}$/),
    "cmi.interactions.n.type": matches(/^(true-false|choice|fill-in|matching|performance|sequencing|likert|numeric)$/),
    "cmi.interactions.n.student_response": isShort,
    "cmi.interactions.n.correct_responses.n.pattern": isShort,
    "cmi.interactions.n.result": matches(/^(correct|wrong|unanticipated|neutral|\d{0,3}(\.\d*)?)$/),
  };
  const values = { [STATUS]: "not attempted", ...tracks };
  // It sends what differs from its last request, whether or not that one arrived.
  let sent = { ...values };
  const store = () => {
    const changed = Object.entries(values).filter(([name, value]) => value !== sent[name]);
    sent = { ...values };
    // The request is synchronous, so the page stands still until the server answers.
    const start = performance.now();
    while (performance.now() < start + course.delay);
    course.requests.push({ start, end: performance.now() });
    if (!course.isDown) Object.assign(course.tracks, Object.fromEntries(changed));
    return String(!course.isDown);
  };
  window.course = course;
  window.API = {
    LMSInitialize() {
      if (course.isOpen) return "false";
      course.isOpen = true;
      return "true";
    },
    LMSGetValue(name) {
      const isWriteOnly = /\.(exit|session_time)$|^cmi\.interactions\.\d/.test(name);
      return course.isOpen && !isWriteOnly ? (readOnly[name] ?? values[name] ?? "") : "";
    },
    LMSSetValue(name, value) {
      const slot = Number(/^cmi\.interactions\.(\d+)\./.exec(name)?.[1] ?? -1);
      const fits = formats[name.replace(/\.\d+\./g, ".n.")]?.(String(value));
      if (!course.isOpen || !fits || slot > readOnly["cmi.interactions._count"]) {
        course.refused.push(name);
        return "false";
      }
      if (slot === readOnly["cmi.interactions._count"]) readOnly["cmi.interactions._count"]++;
      values[name] = String(value);
      return "true";
    },
    LMSCommit: () => (course.isOpen ? store() : "false"),
    LMSFinish() {
      if (!course.isOpen) return "false";
      course.isOpen = false;
      // In every mode, a preview included.
      if (values[STATUS] === "not attempted") values[STATUS] = "completed";
      return store();
    },
  };
}

/**
 * Runestone's SpliceWrapper. `course.answers` is its table of what was reported, with each state as JSON text.
 * With `graded`, the frame shows that state to an instructor, and what it reports is dropped.
 */
export function runestone({ answers = [], graded, delay = 0, isDown = false } = {}) {
  const course = { answers, delay, isDown };
  window.course = course;
  window.onmessage = async ({ source, data: { subject, message_id, activity_id, score, state } }) => {
    const reply = (kept) => source.postMessage({ subject: "SPLICE.getState.response", message_id, state: kept }, "*");
    if (graded) return subject === "SPLICE.getState" && reply(graded);
    const { delay, isDown } = course;
    await new Promise((resolve) => setTimeout(resolve, delay));
    // A failed request and a new student get the same answer, and a report gets none either way.
    const latest = isDown ? undefined : course.answers.findLast(({ id }) => id === activity_id);
    if (subject === "SPLICE.getState") reply(latest?.answer);
    if (subject !== "SPLICE.reportScoreAndState" || isDown) return;
    course.answers.push({ id: activity_id, score, answer: JSON.stringify(state) });
  };
}

/** Canvas's ui/shared/lti/jquery/messages.ts. It answers every message, and `course.subjects` lists them. */
export function canvas({ delay = 0 } = {}) {
  const course = { subjects: [], delay };
  window.course = course;
  window.onmessage = async ({ source, data }) => {
    const { subject, message_id, height } = typeof data === "string" ? JSON.parse(data) : data;
    course.subjects.push(subject);
    await new Promise((resolve) => setTimeout(resolve, course.delay));
    const isKnown = subject === "lti.frameResize";
    if (isKnown) document.querySelector("iframe").style.height = `${height}px`;
    const outcome = isKnown ? {} : { error: { code: "unsupported_subject" } };
    source.postMessage({ subject: `${subject}.response`, message_id, ...outcome }, "*");
  };
}
