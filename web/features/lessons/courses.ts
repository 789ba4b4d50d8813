// The side file with the lessons that the script does not hold, and the picture on every lesson's card.
import builtIn from "examples:lessons";
import lessons from "examples:more-lessons";
import { html } from "lit";
import type { Lesson } from "../../../bindings/src/types/index.ts";
import { Slice } from "../../state/slice.ts";
import type { Store } from "../../state/store.ts";
import type { Context } from "../../ui/context.ts";
import { paint } from "../../ui/drawing/paint.ts";
import { addFeature } from "../../ui/features.ts";
import styles from "./courses.css";
import { COVERS } from "./covers.ts";
import type { Drawing } from "./sketches.ts";

addFeature({ styles });

export { lessons };

const drawings = new Slice<Record<string, Drawing | undefined>>({});
const begun = new WeakSet<Store>();

/** Each picture trains a small network, so they are made one at a time, and the page can answer in between. */
async function makeDrawings(store: Store): Promise<void> {
  begun.add(store);
  for (const { name, lesson = lessons[name] as Lesson } of builtIn) {
    await new Promise((resolve) => setTimeout(resolve));
    drawings.update(store, { [name]: COVERS[name]?.(store.runtime.engine, lesson) });
  }
}

export function cover({ store, state, palette }: Context, name: string): unknown {
  if (!begun.has(store)) void makeDrawings(store);
  const drawing = drawings.of(state)[name];
  return html`<canvas aria-hidden="true" ${paint([drawing, palette], (size) => drawing?.(size, palette) ?? [])}></canvas>`;
}
