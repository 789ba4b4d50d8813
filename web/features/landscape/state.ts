// What Landscape shows, and the actions that change it. The choice itself is `state.landscape`, which a link holds.
import type { Place } from "../../../bindings/src/figures/diagram-layout.ts";
import type { Point } from "../../../bindings/src/figures/marks.ts";
import type { LandscapeSetup } from "../../../bindings/src/setup.ts";
import type { Landscape, ParameterChoice } from "../../../bindings/src/types/index.ts";
import { nextScreenRefresh } from "../../state/pace.ts";
import { Slice } from "../../state/slice.ts";
import type { Store } from "../../state/store.ts";
import { keyOf, type Pair, parametersOf, usualPair } from "./parameters.ts";

const RACE_MS = 2500;

/** The axis that the next click on the diagram sets. */
export const nextAxis = new Slice<0 | 1>(0);
/** The two parameters to come back to from the whole network. */
const lastPair = new Slice<Pair | undefined>(undefined);
/** Where the dot has been put, until a map shows the network there. */
export const held = new Slice<{ at: Point; isDragged: boolean } | undefined>(undefined, "another run");
/** The share of the race's steps that is on show. */
export const raceProgress = new Slice(1);

function isInNetwork({ state: { shown }, runtime }: Store, axes: unknown): axes is Pair {
  const exists = (axis?: ParameterChoice) =>
    shown &&
    parametersOf(shown, runtime.catalog, axis?.layer, axis?.unit).some((own) => axis && keyOf(own) === keyOf(axis));
  return Array.isArray(axes) && axes.length === 2 && axes.every(exists);
}

/** The choice outlives a change of shape, and comes back into force with the unit that it names. */
function pairOf(store: Store): Pair | undefined {
  const { state, runtime } = store;
  const chosen = [state.landscape?.axes, lastPair.of(state)].find((axes) => isInNetwork(store, axes));
  return chosen ?? (state.shown && usualPair(state.shown, runtime.catalog));
}

export interface View extends LandscapeSetup {
  axes: Pair | "path";
}

/** What is on show. A network with a single parameter has only its path. */
export function viewOf(store: Store): View {
  const chosen = store.state.landscape;
  const axes = (chosen?.axes !== "path" && pairOf(store)) || "path";
  return { ...chosen, axes, race: axes === "path" ? undefined : chosen?.race };
}

export function lacksChosenAxes(store: Store): boolean {
  const axes = store.state.landscape?.axes;
  return axes !== undefined && axes !== "path" && !isInNetwork(store, axes);
}

const change = (store: Store, part: LandscapeSetup) => store.showLandscape({ ...store.state.landscape, ...part });

/** The ranges on show belong to the axes, and go with them. */
function showAxes(store: Store, axes: View["axes"] | undefined, race?: View["race"]): void {
  held.set(store, undefined);
  store.showLandscape({ axes, race });
}

export function showWholeNetwork(store: Store): void {
  // The usual pair is no choice, and other data has another.
  const axes = store.state.landscape?.axes;
  if (axes !== "path") lastPair.set(store, axes as Pair | undefined);
  showAxes(store, "path");
}

export function showPair(store: Store, races: boolean): void {
  const view = viewOf(store);
  const race = races ? (view.race ?? {}) : undefined;
  if (view.axes === "path") showAxes(store, lastPair.of(store.state), race);
  else change(store, { race });
  if (races) void playRace(store);
}

/** Choosing the parameter that is on the other axis swaps the two. */
export function chooseAxis(store: Store, axis: 0 | 1, parameter: ParameterChoice | undefined): void {
  const pair = pairOf(store);
  if (!pair || !parameter) return;
  const other = pair[axis === 0 ? 1 : 0];
  const kept = keyOf(other) === keyOf(parameter) ? pair[axis] : other;
  showAxes(store, axis === 0 ? [parameter, kept] : [kept, parameter], viewOf(store).race);
}

/** A wire stands for its weight, and a unit for its bias or, without one, its first weight. The axes take turns. */
export function pickOnDiagram(store: Store, { column, unit, input, piece = 0 }: Place): void {
  const { state, runtime } = store;
  const own = state.shown ? parametersOf(state.shown, runtime.catalog, column - 1, unit) : [];
  const wanted = keyOf({ layer: column - 1, unit, name: input === undefined ? "b" : "w", piece, input });
  const axis = nextAxis.of(state);
  chooseAxis(store, axis, own.find((one) => keyOf(one) === wanted) ?? own[0]);
  nextAxis.set(store, axis === 0 ? 1 : 0);
}

export function setRaceRate(store: Store, learningRate: number): void {
  raceProgress.set(store, 1);
  if (learningRate < 0) store.complain("The race's learning rate cannot be negative.");
  else change(store, { race: { ...viewOf(store).race, learningRate } });
}

/** Puts the dot in the middle, and shows this many times the width and height. */
export function zoom(store: Store, { x, y, here }: Landscape, times: number): void {
  const around = (middle: number, values: number[]) => {
    const reach = (times * ((values.at(-1) as number) - (values[0] as number))) / 2;
    return [middle - reach, middle + reach];
  };
  change(store, { x: around(here.x, x), y: around(here.y, y) });
}

export const fitToPath = (store: Store) => change(store, { x: undefined, y: undefined });

/** Sets the two parameters by hand, as one change. */
export function moveDot(store: Store, at: Point, isDragged = false): void {
  const { axes } = viewOf(store);
  if (axes === "path" || store.state.fixed.includes("weights")) return;
  held.set(store, { at, isDragged });
  raceProgress.set(store, 1);
  store.editParameter(
    axes.map((axis, index) => ({ ...axis, value: at[index] as number })),
    { dragging: isDragged },
  );
}

/** Shows the race's steps one after another. Anything else that sets its progress takes over. */
export async function playRace(store: Store): Promise<void> {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const began = performance.now();
  let shown = 0;
  raceProgress.set(store, shown);
  while (shown < 1) {
    await nextScreenRefresh();
    if (raceProgress.of(store.state) !== shown) return;
    shown = Math.min(1, (performance.now() - began) / RACE_MS);
    raceProgress.set(store, shown);
  }
}
