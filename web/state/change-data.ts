import type { Experiment } from "../../bindings/src/types/index.ts";
import type { Store } from "./store.ts";
import { labelsOf } from "./words.ts";
import { hasPictures, isTable } from "./worker/flat-table.ts";

/**
 * As `store.edit`, for a change that brings other data. The settings that nobody has chosen follow the data: they take
 * the values that suit a table, and go back to their defaults when it is left. The page says which they are.
 */
function editData(store: Store, change: Experiment): void {
  const { engine, catalog } = store.runtime;
  const before = store.state.experiment;
  // A challenge's settings are the task, and it may cap the network's size.
  if (store.state.task || !(isTable(change.data) || isTable(before.data) || hasPictures(before.data))) {
    store.edit(change);
    return;
  }
  let plan: ReturnType<typeof engine.changeData>;
  try {
    engine.holdTable(change);
    plan = engine.changeData(store.choices, change);
  } catch (error) {
    store.refuse(error);
    return;
  }
  store.edit(plan.change, { aside: plan.aside });
  if (store.state.experiment === before) return;

  const [suited, kept] = [labelsOf(catalog, plan.suited), labelsOf(catalog, plan.kept)];
  if (!suited && !kept) return;
  const { notice } = store.state;
  const sentences = [
    suited && (isTable(change.data) ? `Set to suit this table: ${suited}.` : `Back to the default: ${suited}.`),
    kept && `Kept as you chose: ${kept}.`,
    notice?.text,
  ];
  const offer = { label: "Use the suggested", act: () => store.edit(plan.inFull) };
  store.notify(sentences.filter(Boolean).join(" "), notice?.action ?? (kept ? offer : undefined));
}

/** Brings other data. A drawing or a table that it replaces may exist nowhere else, so the way back is offered. */
export function changeData(store: Store, change: Experiment, { offersUndo = true } = {}): void {
  const before = store.run.bookmark;
  editData(store, change);
  if (!offersUndo || !isTable(before.experiment.data) || isTable(store.state.experiment.data)) return;
  store.offerUndo(`Your own data is replaced. ${store.state.notice?.text ?? ""}`.trim(), before);
}
