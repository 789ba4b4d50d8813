import { shortName } from "../../bindings/src/pack/short-name.ts";
import type { Experiment } from "../../bindings/src/types/index.ts";
import type { Outline } from "../features/lessons/place.ts";
import type { Store } from "../state/store.ts";
import { isTable } from "../state/worker/flat-table.ts";
import { outlineOnShow } from "./lesson-record.ts";

/** The size of Runestone's column for it. */
const LONGEST_ID = 512;

/**
 * The exercise as the host launched it. The address follows the student's changes, so after a reload or Back it no
 * longer tells; what the first visit saw is kept in the history entry.
 */
export function recallLaunch(store: Store): { activityId: string; exercise: Experiment; lesson?: Outline } {
  const { task, experiment } = store.state;
  const { href } = location;
  const { data } = experiment;
  const rows = !task && isTable(data) ? shortName(JSON.stringify([data.inputs, data.targets])) : undefined;
  // Without an id Runestone files work under the frame's address, so an address that fits finds that work again.
  const launch = history.state?.launch ?? {
    activityId: href.length <= LONGEST_ID ? href : shortName(href),
    rows,
    lesson: outlineOnShow(store),
  };
  history.replaceState({ ...history.state, launch }, "");
  // A table that was not there at first is the student's.
  const exercise = task?.experiment ?? (launch.rows === rows ? experiment : { ...experiment, data: undefined });
  return { activityId: launch.activityId, exercise, lesson: launch.lesson };
}
