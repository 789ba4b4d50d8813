import { html } from "lit";
import { directive } from "lit/directive.js";
import { ref } from "lit/directives/ref.js";
import { SETUP_KEYS, type Setup, type SetupKey, toAttributes } from "../../../bindings/src/setup.ts";
import type { Context } from "../../ui/context.ts";
import { SizedDirective } from "../../ui/drawing/paint.ts";
import { changeDraft, type Draft } from "./draft.ts";

class Measure extends SizedDirective<Element, (height: number) => void> {
  protected draw(_: Element, { height }: { height: number }, report: (height: number) => void): void {
    report(Math.ceil(height));
  }
}

const measure = directive(Measure);
const given = new WeakMap<Element, Setup>();

/** Only what has changed is written, since the experiment may hold a large table. */
function give(element: Element, setup: Setup): void {
  const before = given.get(element);
  given.set(element, setup);
  for (const key of Object.keys(SETUP_KEYS) as SetupKey[]) {
    if (setup[key] === before?.[key]) continue;
    const [attribute] = toAttributes({ [key]: setup[key] });
    if (attribute) element.setAttribute(...attribute);
    else element.removeAttribute(key);
  }
}

/** A second playground, as students will get it. It is drawn too small to use, so it takes no clicks or focus. */
export function preview({ store, palette }: Context, { setup, format }: Draft): unknown {
  return html`<div class="share-preview as-${format}" role="group" aria-label="Preview" tabindex="0">
    <mlp-playground inert theme=${palette.dark ? "dark" : "light"} ${ref((element) => element && give(element, setup))}
      ${measure([], (height) => changeDraft(store, { height }))}></mlp-playground>
  </div>`;
}
