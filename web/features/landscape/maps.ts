// Keeps the map and the race in step with the run. Each call to the worker is short, so that Play is never kept waiting.
import type { Landscape, LandscapeRequest } from "../../../bindings/src/types/index.ts";
import { messageOf } from "../../state/faults.ts";
import { Slice } from "../../state/slice.ts";
import type { Store } from "../../state/store.ts";
import { isOpen } from "../../ui/tools.ts";
import { held, playRace, viewOf } from "./state.ts";

/** In multiply-adds. A rough map takes about a hundredth of a second, and a fine one up to a second, in slices. */
const WORK = { rough: 1.2e8, fine: 1.5e10, race: 6e8 };
/** Even a rough map of a network with more parameters would hold up training. Pictures, being mostly blank, allow more. */
const MOST_PARAMETERS_IN_PLAY = 30_000;
/** Training gets this many times the time that a map takes, and at least this long. */
const PLAY_PER_MAP = 8;
const SHORTEST_REST_MS = 120;

export interface Answer {
  /** The axes that it is for, as JSON. */
  axes: string;
  /** The epoch that was on show when it was asked for. */
  epoch: number;
  landscape?: Landscape;
  problem?: string;
}

type Kind = keyof typeof WORK;

const answers = new Slice<{ map?: Answer; race?: Answer }>({}, "another run");
/** What each kind was last asked for. It is replaced along with the run, whose late answers are then dropped. */
const asked = new Slice<Map<Kind, unknown[]> | undefined>(undefined, "another run");
const working = new WeakSet<Store>();

/** Those of the axes on show. */
export function answersOf(store: Store): { map?: Answer; race?: Answer } {
  const view = viewOf(store);
  const { map, race } = answers.of(store.state);
  const current = (answer?: Answer) => (answer?.axes === JSON.stringify(view.axes) ? answer : undefined);
  return { map: current(map), race: view.race && current(race) };
}

export const waitsForPause = ({ state }: Store): boolean =>
  state.playing && (state.shown?.plane.parameters ?? 0) > MOST_PARAMETERS_IN_PLAY * (state.shown?.plane.image ? 4 : 1);

interface Job {
  kind: Kind;
  request: LandscapeRequest;
  /** All that its answer depends on. */
  basis: unknown[];
}

/** What is wanted just now, the most urgent first. Moving the dot leaves the map as it is. */
function jobsOf(store: Store): Job[] {
  const { state, run } = store;
  const isOnShow = state.isVisible && state.view === "train" && isOpen(state, "landscape");
  if (!isOnShow || !run.frame || state.replayTo !== undefined || waitsForPause(store)) return [];
  const { race, ...map } = viewOf(store);
  const dot = held.of(state);
  const job = (kind: Kind, request: LandscapeRequest, ...more: unknown[]): Job => ({
    kind,
    request: { ...request, work: WORK[kind] },
    basis: [state.experiment, run.epoch, JSON.stringify(request), ...more],
  });
  // A map that is on show stays until the fine one is ready, unless the run or the axes have moved on.
  const needsRough = state.playing || answersOf(store).map?.epoch !== run.epoch;
  return [
    ...(needsRough && !dot?.isDragged ? [job("rough", map)] : []),
    ...(race ? [job("race", { axes: map.axes, race, side: 2 })] : []),
    ...(state.playing || dot?.isDragged ? [] : [job("fine", map, ...(dot ? [dot] : []))]),
  ];
}

/** Whether an answer with the basis `known` will do. */
const isSame = (wanted: unknown[], known?: unknown[]) => wanted.every((part, at) => part === known?.[at]);

/** A fine map comes some lines at a time. It is given up as soon as it is no longer wanted. */
async function fetchFine(store: Store, { request, basis }: Job): Promise<Landscape | undefined> {
  const loss: number[] = [];
  for (let from = 0; ; ) {
    const part = await store.run.ask((run) => run.reports.landscape({ ...request, from }));
    if (!jobsOf(store).some((job) => job.kind === "fine" && isSame(job.basis, basis))) return;
    loss.push(...part.loss);
    from = loss.length / part.x.length;
    if (from === part.y.length) return { ...part, loss: Float32Array.from(loss) };
  }
}

async function carryOut(store: Store, job: Job, memory: Map<Kind, unknown[]>): Promise<void> {
  const { kind, request, basis } = job;
  const answer: Answer = { axes: JSON.stringify(request.axes), epoch: store.run.epoch };
  try {
    answer.landscape = await (kind === "fine"
      ? fetchFine(store, job)
      : store.run.ask((run) => run.reports.landscape(request)));
    if (!answer.landscape) return;
  } catch (error) {
    answer.problem = messageOf(error);
  }
  // An element that leaves the page closes its worker, which is no fault of the request.
  if (asked.of(store.state) !== memory || !store.state.isVisible) return;
  // The two kinds of map take one place, so each is asked for again once the other has replaced it.
  if (kind === "rough" || (kind === "fine" && answer.landscape)) memory.delete(kind === "rough" ? "fine" : "rough");
  memory.set(kind, basis);
  // A race that a link or a lesson opens is played too.
  if (kind === "race" && !answers.of(store.state).race) void playRace(store);
  answers.update(store, { [kind === "race" ? "race" : "map"]: answer });
  if (kind !== "race" && !held.of(store.state)?.isDragged) held.set(store, undefined);
}

/** Called on every change of state. */
export async function followRun(store: Store): Promise<void> {
  if (working.has(store)) return;
  working.add(store);
  try {
    while (true) {
      const memory = asked.of(store.state) ?? new Map<Kind, unknown[]>();
      const due = jobsOf(store).filter(({ kind, basis }) => !isSame(basis, memory.get(kind)));
      if (due.length === 0) return;
      asked.set(store, memory);
      const began = performance.now();
      for (const job of due) await carryOut(store, job, memory);
      const rest = Math.max(SHORTEST_REST_MS, PLAY_PER_MAP * (performance.now() - began));
      for (const until = performance.now() + rest; store.state.playing && performance.now() < until; )
        await new Promise((resolve) => setTimeout(resolve, SHORTEST_REST_MS));
    }
  } finally {
    working.delete(store);
  }
}
