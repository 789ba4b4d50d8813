// Letting one panel fill the screen. It stays where its view drew it, and the style sheet hides all that is around it.
import type { Context } from "../../ui/context.ts";
import { lecture } from "./state.ts";

/** A lesson shows its experiment in a playground of its own. */
export const innerPlaygrounds = (root: ShadowRoot) => [...root.querySelectorAll("mlp-playground:not(dialog *)")];

/** Finds elements in the playground, and in any within it. */
export function findAll(root: ShadowRoot, selector: string): HTMLElement[] {
  const roots = [root, ...innerPlaygrounds(root).flatMap(({ shadowRoot }) => shadowRoot ?? [])];
  return roots.flatMap((one) => [...one.querySelectorAll<HTMLElement>(selector)]);
}

/** The result comes first, so that its key is always 1. */
export function panelsIn(root: ShadowRoot): HTMLElement[] {
  const panels = findAll(root, ".panel[aria-label]:not(dialog *, .folded *, .inspecting .side > .data)");
  const rank = ({ classList }: Element) => (classList.contains("result") ? 0 : classList.contains("network") ? 1 : 2);
  return panels.sort((a, b) => rank(a) - rank(b));
}

/** Without a panel, it brings them all back. */
export function fill(context: Context, panel?: HTMLElement): void {
  const { store, root } = context;
  for (const marked of findAll(root, "[data-fill]")) delete marked.dataset.fill;
  lecture.update(store, { filling: panel });
  if (!panel) return;
  const outside = (inner: Element) => inner.parentElement ?? (inner.getRootNode() as ShadowRoot).host;
  for (let around = outside(panel); around !== root.host; around = outside(around)) {
    around.setAttribute("data-fill", "around");
  }
  panel.dataset.fill = "panel";
  // A panel goes away when its tool is closed, or with its view or its step of a lesson.
  const watcher = new ResizeObserver(() => {
    const isFilling = lecture.of(store.state)?.filling === panel;
    if (isFilling && panel.clientWidth > 0) return;
    watcher.disconnect();
    if (isFilling) requestAnimationFrame(() => fill(context));
  });
  watcher.observe(panel);
}
