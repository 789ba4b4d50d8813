import type { Store } from "../../state/store.ts";
import { withStageFollowing } from "./stage.ts";
import { editor, editorOf, keep } from "./state.ts";

function travel(store: Store, from: "earlier" | "undone", to: "earlier" | "undone"): void {
  const { draft, selected, [from]: versions, [to]: left } = editorOf(store);
  const version = versions.at(-1);
  if (!version) return;
  const lists = { [from]: versions.slice(0, -1), [to]: [...left, { draft, selected }] };
  store.dismiss();
  withStageFollowing(store, () => editor.update(store, { ...version, ...lists, typingIn: undefined }));
  void keep(store);
}

export const undo = (store: Store): void => travel(store, "earlier", "undone");
export const redo = (store: Store): void => travel(store, "undone", "earlier");

/** The next change takes the notice away, so its button always undoes what it speaks of. */
export const offerUndo = (store: Store, text: string): void =>
  store.notify(text, { label: "Undo", act: () => undo(store) });
