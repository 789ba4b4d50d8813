// Lighting up the controls that a lesson's step points at.
import { type ChildPart, Directive, directive } from "lit/directive.js";
import { Slice } from "../state/slice.ts";
import type { Store } from "../state/store.ts";
import type { Context } from "./context.ts";

const pointed = new Slice<string[]>([]);

/** It marks the elements that it draws. A box around them would change the layout. */
class Lit extends Directive {
  render(content: unknown, _isLit: () => boolean): unknown {
    return content;
  }

  override update(part: ChildPart, [content, isLit]: [unknown, () => boolean]): unknown {
    queueMicrotask(() => {
      // The lesson may have turned to another step in the meantime.
      if (!isLit()) return;
      for (let node = part.startNode?.nextSibling; node && node !== part.endNode; node = node.nextSibling) {
        if (node instanceof Element) node.toggleAttribute("data-lit", true);
      }
    });
    return content;
  }
}

const lit = directive(Lit);

/** Content that lights up when any of these controls is pointed at. */
export function pointable({ store }: Context, names: string[], content: unknown): unknown {
  const isLit = () => pointed.of(store.state).some((name) => names.includes(name));
  return isLit() ? lit(content, isLit) : content;
}

export function pointAtControls(playground: Element, store: Store, names: string[]): void {
  for (const element of playground.shadowRoot?.querySelectorAll("[data-lit]") ?? [])
    element.removeAttribute("data-lit");
  pointed.set(store, [...names]);
}
