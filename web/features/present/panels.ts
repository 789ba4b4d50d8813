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

/** The panels whose pictures grow with the screen, in the order of their keys. No view has two on one line. */
const BY_KEY = [
  ".train-view .result, .result.side-0, .specimen, .panel:has(> .races)",
  ".network:has(.diagram), .result.side-1, .panel.wall",
  ".layer-health, .pair-curves, .by-value",
  ".hidden-space",
  ".inspector",
];

/** The panel for each key from 1 on, if it is there. */
export const panelsIn = (root: ShadowRoot): (HTMLElement | undefined)[] =>
  BY_KEY.map((selector) => findAll(root, `:is(${selector}):not(dialog *)`)[0]);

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
    const { filling, invitation } = lecture.of(store.state) ?? {};
    const isFilling = filling === panel;
    // The QR code only covers it.
    if (isFilling && (panel.clientWidth > 0 || invitation)) return;
    watcher.disconnect();
    if (isFilling) requestAnimationFrame(() => fill(context));
  });
  watcher.observe(panel);
}
