/** What had the focus before it went into a notice, for each playground. */
const beforeNotice = new WeakMap<ShadowRoot, HTMLElement>();

export function trackFocus(root: ShadowRoot, signal: AbortSignal): void {
  const note = ({ target }: Event) =>
    (target as Element).closest(".notice") || beforeNotice.set(root, target as HTMLElement);
  root.addEventListener("focusin", note, { signal });
}

/**
 * Runs a render. If that removes what had the keyboard's focus, the focus goes to what was around it or, from a
 * notice's button such as Undo, back to where it came from.
 */
export function keepingFocus(root: ShadowRoot, render: () => void): void {
  const around: HTMLElement[] = [];
  for (let element = root.activeElement; element; element = element.parentElement) around.push(element as HTMLElement);
  const before = around[0]?.closest(".notice") && beforeNotice.get(root);
  render();
  if (around.length === 0 || around[0]?.isConnected || root.activeElement) return;
  const survivor = [before, ...around].find((element) => element?.isConnected && element.offsetParent);
  if (!survivor) return;
  if (survivor.tabIndex < 0) survivor.tabIndex = -1;
  survivor.focus({ preventScroll: true });
}
