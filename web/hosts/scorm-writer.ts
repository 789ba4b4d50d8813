import type { Answer } from "./lesson-record.ts";

export interface ScormApi {
  LMSInitialize(empty: ""): string;
  LMSFinish(empty: ""): string;
  LMSCommit(empty: ""): string;
  LMSGetValue(name: string): string;
  LMSSetValue(name: string, value: string): string;
}

/** Elements of SCORM's data model, without their "cmi." */
type Values = Record<string, string | number | undefined>;

/** Some systems answer with a boolean, where the standard has text. */
export const succeeded = (answer: string): boolean => String(answer) === "true";

export const getValue = (api: ScormApi, name: string): string => String(api.LMSGetValue(`cmi.${name}`) ?? "");

function interaction(
  slot: number,
  { id, type, response, correct, result }: Record<keyof Answer, string | undefined>,
): Values {
  const values = { id, type, student_response: response, "correct_responses.0.pattern": correct, result };
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [`interactions.${slot}.${name}`, value]));
}

/** Valid values that no answer has. */
const PLACEHOLDER = { id: "unsaved", type: "fill-in", response: "-", correct: "-", result: "unanticipated" };

/**
 * Returns a function that commits values and answers, and says whether the course system took them. Each new or changed
 * answer is added to `cmi.interactions`, in the systems that have that list.
 */
export function scormWriter(api: ScormApi, saved: Answer[]): (values: Values, answers?: Answer[]) => boolean {
  const written = new Map(saved.map(({ id, response }) => [id, response]));
  let slot = Number.parseInt(getValue(api, "interactions._count"), 10);
  /** While commits are refused: the interactions that wait, and another value for each element that was in one. */
  let waiting: Values = {};
  let others: Values = {};
  const set = (values: Values) =>
    Object.entries(values).map(
      ([name, value]) => value === undefined || succeeded(api.LMSSetValue(`cmi.${name}`, `${value}`)),
    );

  return (values, answers = []) => {
    // Moodle sends only what differs from its last try, even if that failed. So those elements are changed and changed back.
    if (set(others).length > 0) api.LMSCommit("");
    for (const name in values) others[name] ??= getValue(api, name);
    for (const answer of answers) {
      if (Number.isNaN(slot) || written.get(answer.id) === answer.response) continue;
      written.set(answer.id, answer.response);
      Object.assign(others, interaction(slot, { ...PLACEHOLDER, correct: answer.correct && PLACEHOLDER.correct }));
      Object.assign(waiting, interaction(slot++, { correct: undefined, ...answer }));
    }
    set(waiting);
    const isTaken = [...set(values), succeeded(api.LMSCommit(""))].every(Boolean);
    if (isTaken) [waiting, others] = [{}, {}];
    return isTaken;
  };
}
