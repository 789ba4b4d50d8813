import { countOf } from "../../../bindings/src/format.ts";
import type { TableData } from "../../../bindings/src/types/index.ts";
import { fingerprint } from "../../state/fingerprint.ts";
import { Slice } from "../../state/slice.ts";
import type { State } from "../../state/state.ts";
import type { Store } from "../../state/store.ts";
import { isTable } from "../../state/worker/flat-table.ts";
import type { Context } from "../../ui/context.ts";
import { isFree, isShown } from "../../ui/part.ts";
import {
  BRUSHES,
  type Brush,
  dabbed,
  emptied,
  MOST_POINTS,
  type Sketch,
  type Spot,
  sketchFrom,
  tableOf,
  valueAt,
  whyNotDrawable,
} from "./sketch.ts";
import { caughtUp, followedBy, moved, type Step, type Steps } from "./steps.ts";

export interface Drawing {
  brush: Brush;
  /** What new points get: a class, or a place in the target's range from 0 to 1. */
  label: number;
  level: number;
  cursor: Spot;
  /** As the drawing tools left it. Read it with `stepsOf`, since other controls change the data too. */
  steps: Steps;
  /** While the pointer is down: the points so far, and where it last dabbed. */
  stroke?: { sketch: Sketch; last: Spot };
  /** For a screen reader. */
  said?: string;
}

const slice = new Slice<Drawing | undefined>(undefined);

export const drawingOf = (state: State) => slice.of(state);
export const changeDrawing = (store: Store, part: Partial<Drawing>) => slice.update(store, part);
/** Puts the tools away without a word, for data that takes the drawing's place. */
export const dropDrawing = (store: Store) => slice.set(store, undefined);

export const stepsOf = ({ experiment }: State, { steps }: Drawing): Steps => caughtUp(steps, experiment.data);

/** Views ask on every frame, and making a sketch takes the core a pass over the data. */
const sketches = new WeakMap<Step["data"], Sketch>();

/** The points on the plot, without those of a stroke under way. */
export function sketchOf({ state, runtime }: Store, drawing: Drawing): Sketch {
  const { data, draft } = stepsOf(state, drawing).present;
  if (draft) return draft;
  if (!sketches.has(data)) sketches.set(data, sketchFrom(runtime.engine, state.experiment));
  return sketches.get(data) as Sketch;
}

export const hidesData = ({ data, draft }: Step): boolean => draft !== undefined || whyNotDrawable(data) !== undefined;

/** The drawing on show. A link or Back may have led to a page that allows none. */
export const drawingIn = (context: Context): Drawing | undefined =>
  isShown(context, "plot") && isFree(context, "ownData") ? drawingOf(context.state) : undefined;

/** Whether the plot has too few points to train on. The experiment then still has the data from before. */
export function lacksPoints(context: Context): boolean {
  const drawing = drawingIn(context);
  return drawing !== undefined && hidesData(stepsOf(context.state, drawing).present);
}

function record(store: Store, steps: Steps, said?: string): void {
  changeDrawing(store, { steps, said });
  if (hidesData(steps.present)) void store.run.pause();
}

export function startDrawing(store: Store): void {
  const steps = { past: [], present: { data: store.state.experiment.data }, future: [] };
  slice.set(store, { brush: "add", label: 0, level: 1, cursor: [0.5, 0.5], steps });
  record(store, steps);
}

export function stopDrawing(store: Store): void {
  const { state } = store;
  const drawing = drawingOf(state);
  const text = "There was too little to train on, so the earlier data stays.";
  if (drawing && stepsOf(state, drawing).present.draft) store.notify(text);
  dropDrawing(store);
}

/** For a tile that chooses the very data that a draft covers, which is no change of the experiment. */
export function discardDraft(store: Store): void {
  const drawing = drawingOf(store.state);
  const steps = drawing && stepsOf(store.state, drawing);
  if (steps?.present.draft) record(store, followedBy(steps, { data: steps.present.data }));
}

/** Makes this the experiment's data, and says whether that was accepted. */
function apply(store: Store, data: Step["data"] | TableData): boolean {
  const isInUse = () => fingerprint(data) === fingerprint(store.state.experiment.data);
  if (!isInUse()) store.edit({ data });
  return isInUse();
}

const hasTestGoal = ({ settings }: State) => Object.keys(settings.goal ?? {}).some((name) => name.startsWith("test"));

/** Each new point reshuffles the split, so a new drawing has no test rows unless something depends on them. */
function testFractionFor(state: State): number {
  const { data } = state.experiment;
  const isNew = !isTable(data) || whyNotDrawable(data);
  const isNeeded = hasTestGoal(state) || state.fixed.includes("testFraction");
  return isNew && !isNeeded ? 0 : (data.testFraction ?? 0);
}

function commit(store: Store, drawing: Drawing, sketch: Sketch): void {
  const { state } = store;
  const steps = stepsOf(state, drawing);
  const before = state.experiment.data;
  const testFraction = testFractionFor(state);
  const count = sketch.points.length;
  const testCount = Math.round(testFraction * count);
  const said = countOf(count, "point");
  if (testCount === count || (testCount === 0 && hasTestGoal(state))) {
    record(store, followedBy(steps, { data: before, draft: sketch }), said);
    return;
  }
  // A drawing that takes a table's place has the small numbers of built-in data, which need no standardizing.
  const standardize = before.standardize && !(isTable(before) && whyNotDrawable(before));
  if (!apply(store, { ...tableOf(sketch), testFraction, standardize })) return;
  record(store, followedBy(steps, { data: store.state.experiment.data }), said);
  if (testFraction === before.testFraction) return;
  const why = "The test share is now 0, because each new point would reshuffle the split.";
  const { notice } = store.state;
  store.notify(notice ? `${notice.text} ${why}` : why, notice?.action);
}

/** The chosen class, or the next new one if the data has lost classes since it was chosen. */
export const labelOn = ({ classes }: Sketch["plane"], { label }: Drawing): number => Math.min(label, classes.length);

function dab(sketch: Sketch, drawing: Drawing, spot: Spot): Sketch {
  const { plane } = sketch;
  const target = plane.classes.length > 0 ? drawing.label : valueAt(plane.target, drawing.level);
  return dabbed(sketch, drawing.brush, spot, target);
}

export function beginStroke(store: Store, spot: Spot): void {
  const drawing = drawingOf(store.state);
  if (!drawing) return;
  const sketch = sketchOf(store, drawing);
  const label = sketch.plane.classes.length > 0 ? labelOn(sketch.plane, drawing) : drawing.label;
  changeDrawing(store, {
    label,
    cursor: spot,
    stroke: { sketch: dab(sketch, { ...drawing, label }, spot), last: spot },
  });
}

/** Dabs at even distances along the way, so that a quick drag draws what a slow one does. */
export function moveCursor(store: Store, spot: Spot): void {
  const drawing = drawingOf(store.state);
  if (!drawing?.stroke) {
    changeDrawing(store, { cursor: spot });
    return;
  }
  const { spacing } = BRUSHES[drawing.brush];
  let { sketch, last } = drawing.stroke;
  const [x, y] = last;
  const distance = Math.hypot(spot[0] - x, spot[1] - y);
  for (let gone = spacing; gone <= distance; gone += spacing) {
    last = [x + ((spot[0] - x) * gone) / distance, y + ((spot[1] - y) * gone) / distance];
    sketch = dab(sketch, drawing, last);
  }
  changeDrawing(store, { cursor: spot, stroke: { sketch, last } });
}

/** The whole stroke is one change of the experiment, and one step to undo. */
export function endStroke(store: Store): void {
  const drawing = drawingOf(store.state);
  if (!drawing?.stroke) return;
  const { sketch } = drawing.stroke;
  changeDrawing(store, { stroke: undefined });
  if (sketch.points.length !== sketchOf(store, drawing).points.length) commit(store, drawing, sketch);
  if (sketch.points.length < MOST_POINTS || drawing.brush === "erase") return;
  const text = `A drawing holds at most ${countOf(MOST_POINTS, "point")}. Erase some to add more.`;
  store.notify(text);
}

export function clearDrawing(store: Store): void {
  const drawing = drawingOf(store.state);
  const sketch = drawing && sketchOf(store, drawing);
  if (drawing && sketch?.points.length) commit(store, drawing, emptied(sketch));
}

/** A step's data with the test share and Standardize chosen since, if it is a drawing as the data now is. */
function withSettingsOf(now: Step["data"], data: Step["data"]): Step["data"] {
  if (!isTable(now) || !isTable(data) || !now.bounds || !data.bounds || data.split) return data;
  const leavesRows = Math.round(now.testFraction * data.targets.length) < data.targets.length;
  return leavesRows ? { ...data, testFraction: now.testFraction, standardize: now.standardize } : data;
}

/** Undoes a step from the past, or redoes one from the future. */
export function travel(store: Store, from: "past" | "future"): void {
  const { experiment } = store.state;
  const drawing = drawingOf(store.state);
  if (!drawing || drawing.stroke) return;
  const steps = moved(stepsOf(store.state, drawing), from);
  if (!steps || !apply(store, withSettingsOf(experiment.data, steps.present.data))) return;
  record(store, steps, from === "past" ? "Undone" : "Redone");
}
