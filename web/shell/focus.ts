/** Runs a render. If that removes what had the keyboard's focus, the focus goes to what was around it. */
export function keepingFocus(root: ShadowRoot, render: () => void): void {
  const around: HTMLElement[] = [];
  for (let element = root.activeElement; element; element = element.parentElement) around.push(element as HTMLElement);
  render();
  if (around.length === 0 || around[0]?.isConnected || root.activeElement) return;
  const survivor = around.find((element) => element.isConnected && element.offsetParent);
  if (!survivor) return;
  if (survivor.tabIndex < 0) survivor.tabIndex = -1;
  survivor.focus({ preventScroll: true });
}
