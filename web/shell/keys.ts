/** Whether the control that has the focus does something with this key. */
function isHandled(root: ShadowRoot, event: KeyboardEvent): boolean {
  const target = event.composedPath()[0] as Element;
  if (event.defaultPrevented) return true;
  if (event.key === "Escape")
    return [...root.querySelectorAll("dialog, [popover]")].some((one) => one.clientHeight > 0);
  if (target.matches("button, summary, [type=checkbox]")) return event.key === " " || event.key === "Enter";
  if (target.matches("[type=range]")) return /^(Arrow|Page|Home|End)/.test(event.key);
  return event.key !== "Tab" && target.matches("input, select, textarea");
}

/**
 * To the page around it, a key that is typed into one of our fields seems to be pressed on the element itself, and a
 * slide deck would turn its page. Keys that mean nothing here still get through.
 */
export function keepHandledKeys(root: ShadowRoot, signal: AbortSignal): void {
  const keep = (event: Event) => isHandled(root, event as KeyboardEvent) && event.stopPropagation();
  for (const type of ["keydown", "keypress", "keyup"]) root.addEventListener(type, keep, { signal });
}
