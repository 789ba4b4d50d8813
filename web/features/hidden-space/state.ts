import { nextScreenRefresh } from "../../state/pace.ts";
import { Slice } from "../../state/slice.ts";
import type { State } from "../../state/state.ts";
import type { Store } from "../../state/store.ts";

/** The units chosen as each layer's axes, and the stage on show, which is fractional during a morph. */
const space = new Slice({ axes: [] as ([number, number] | null)[], stage: 0 });

export const stageOf = (state: State) => space.of(state).stage;
export const showStage = (store: Store, stage: number) => space.update(store, { stage });

/** For each hidden layer the two chosen units, if it still has them, or else null for its principal components. */
export function axesOf(state: State): ([number, number] | null)[] {
  const { axes } = space.of(state);
  return state.experiment.layers.map(({ units }, at) => (axes[at]?.every((unit) => unit < units) && axes[at]) || null);
}

export function chooseAxes(store: Store, layer: number, units: [number, number] | null): void {
  space.update(store, { axes: Object.assign([...space.of(store.state).axes], { [layer]: units }) });
}

const MS_PER_STAGE = 1100;
const running = new WeakMap<Store, symbol>();

/** Moves the hidden space to a stage, slowing down at each on the way. Anything else that moves it takes over. */
export async function morphSpace(store: Store, to: number): Promise<void> {
  const morph = Symbol();
  running.set(store, morph);
  const from = stageOf(store.state);
  const duration = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : MS_PER_STAGE * Math.abs(to - from);
  const began = performance.now();
  for (let shown = from; shown !== to; ) {
    const elapsed = (await nextScreenRefresh()) - began;
    if (running.get(store) !== morph || stageOf(store.state) !== shown) return;
    const place = from + ((to - from) * elapsed) / duration;
    shown = elapsed >= duration ? to : place - Math.sin(2 * Math.PI * place) / (2 * Math.PI);
    showStage(store, shown);
  }
}
