import type { Finding, Remedy } from "../../../bindings/src/types/index.ts";
import type { Store } from "../../state/store.ts";
import { findingsOnShow } from "./state.ts";

/** Starts again with the remedy, and offers the way back to the run as it stood. */
export function applyRemedy(store: Store, { change }: Remedy): void {
  const before = store.run.bookmark;
  store.edit(change, { restarts: true });
  const cost = store.state.notice?.text ?? "";
  void store.run.play();
  store.offerUndo(`Started again, with the remedy. ${cost}`.trim(), before);
}

/** The remedies that need no locked or hidden control. */
export function allowedRemedies(store: Store, { remedies }: Finding): Remedy[] {
  if (store.state.fixed.length === 0) return remedies;
  return remedies.filter(({ change }) => {
    const { overruled, changed } = store.runtime.engine.choose(store.choices, change);
    return overruled.length === 0 && changed.length > 0;
  });
}

/** Opens Compare with the run's settings and each remedy. Variants share their seeds, so a new seed is not among them. */
export function compareRemedies(store: Store): void {
  const offered = findingsOnShow(store.state).flatMap((finding) => allowedRemedies(store, finding));
  const byLabel = new Map(
    offered.filter(({ change }) => !("seed" in change)).map(({ label, change }) => [label, change]),
  );
  const variants = [{ name: "As it is", change: {} }, ...[...byLabel].map(([name, change]) => ({ name, change }))];
  store.navigate({ view: "compare", compare: { variants } });
}
