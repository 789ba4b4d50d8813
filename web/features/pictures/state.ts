import type { LookRequest, Plane, WallRequest } from "../../../bindings/src/types/index.ts";
import { Slice } from "../../state/slice.ts";
import type { State } from "../../state/state.ts";
import type { Store } from "../../state/store.ts";
import type { Questions } from "../../state/worker/session.ts";
import { isOpen } from "../../ui/tools.ts";
import { unitsOff } from "../inspect/state.ts";
import { followRow, stepOf } from "../one-step/state.ts";

export type Tab = "wall" | "confusion" | "draw";
export type Side = "train" | "test";
export type Cell = [actual: number, predicted: number];

/** How many pictures the wall shows at once, and how many the row under the confusion matrix does. */
export const ON_WALL = 40;
export const IN_CELL = 8;

/** What the result shows. `first` is where its pictures start. */
const result = new Slice({ tab: "wall" as Tab, side: "test" as Side, first: 0, cell: undefined as Cell | undefined });
/** The picture that was clicked, and the training picture that is pointed at in Hidden space. */
const sent = new Slice({ side: "test" as Side, row: 0 });
const pointedAt = new Slice<number | undefined>(undefined, "another run");
/** Each is x, y, x, y, … from 0 to 100. They outlive a run, so that another network can be asked about the same drawing. */
const strokes = new Slice<number[][]>([]);

export const tabOf = (state: State): Tab => result.of(state).tab;
export const strokesOf = (state: State) => strokes.of(state);
export const rowPointedAt = (state: State) => pointedAt.of(state);

export const showTab = (store: Store, tab: Tab) => result.update(store, { tab, first: 0 });
export const showSide = (store: Store, side: Side) => result.update(store, { side, first: 0 });
export const showCell = (store: Store, cell: Cell) => result.update(store, { cell, first: 0 });
export const showFrom = (store: Store, first: number) => result.update(store, { first });
export const setStrokes = (store: Store, drawn: number[][]) => strokes.set(store, drawn);
export const pointAtRow = (store: Store, row?: number) => pointedAt.set(store, row);

/** Backpropagation follows a training picture, and so the wall shows those while it is open. */
export function sideOf(state: State, plane: Plane): Side {
  return plane.test.count === 0 || isOpen(state, "step") ? "train" : result.of(state).side;
}

export function cellOf(state: State, plane: Plane): Cell | undefined {
  const { cell } = result.of(state);
  return cell?.every((label) => label < plane.classes.length) ? cell : undefined;
}

/** Sends a picture through the network. */
export function send(store: Store, side: Side, row: number): void {
  if (side === "train" && isOpen(store.state, "step")) followRow(store, row);
  sent.set(store, { side, row });
}

/** The picture that the diagram shows on its way through the network. */
export function lookRequest(state: State, plane: Plane): LookRequest {
  const pointed = pointedAt.of(state);
  if (pointed !== undefined && isOpen(state, "space")) return { side: "train", row: pointed % plane.train.count };
  if (isOpen(state, "step")) return { side: "train", row: stepOf(state).row % plane.train.count };
  if (tabOf(state) === "draw") return { strokes: strokesOf(state).map((points) => ({ points })) };
  const { side, row } = sent.of(state);
  return row < plane[side].count ? { side, row } : {};
}

export function pictureQuestions(state: State, plane: Plane): Questions {
  if (!plane.image) return {};
  const off = unitsOff(state, plane);
  const look: Questions = { look: [{ ...lookRequest(state, plane), off }] };
  const [{ tab, first }, side] = [result.of(state), sideOf(state, plane)];
  if (tab === "draw" || state.hidden.has("plot")) return look;
  if (tab === "wall" || plane.classes.length === 0) return { ...look, wall: [{ side, first, count: ON_WALL, off }] };
  const [actual, predicted] = cellOf(state, plane) ?? [];
  const wall: WallRequest = { side, first, count: IN_CELL, actual, predicted };
  return { ...look, wall: [wall], outcomes: [{ side }] };
}
