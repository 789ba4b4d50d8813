// A group of buttons that is one stop for the Tab key. The arrow keys, Home and End move within it.

import { noChange } from "lit";
import { Directive, directive, type ElementPart } from "lit/directive.js";

export const DIRECTIONS: Record<string, [across: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** In "rows", left and right go on to the row before or after. In "columns", they go to the nearest in the next one. */
type Arrangement = "rows" | "columns";

function middleOf(element: Element): [number, number] {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

function nearestTowards(
  buttons: HTMLElement[],
  from: Element,
  [across, down]: [number, number],
): HTMLElement | undefined {
  const [x0, y0] = middleOf(from);
  let [nearest, shortest]: [HTMLElement | undefined, number] = [undefined, Number.POSITIVE_INFINITY];
  for (const button of buttons) {
    const [x, y] = middleOf(button);
    const [ahead, aside] = across ? [(x - x0) * across, y - y0] : [(y - y0) * down, x - x0];
    // Up and down keep to a column if they can, and left and right skip none.
    const distance = ahead + Math.abs(aside) * (across ? 0.1 : 10);
    if (ahead > 2 && distance < shortest) [nearest, shortest] = [button, distance];
  }
  return nearest;
}

function rove(group: Element, arrangement: Arrangement): void {
  const buttons = () =>
    [...group.querySelectorAll<HTMLElement>("button:enabled")].filter((button) => !button.closest("[popover], dialog"));
  let last: HTMLElement | undefined;
  const markStop = () => {
    const all = buttons();
    const chosen = all.find((button) => button.matches("[aria-pressed=true], [aria-current], .selected"));
    const stop = last && all.includes(last) ? last : (chosen ?? all[0]);
    for (const button of all) button.tabIndex = button === stop ? 0 : -1;
  };
  new MutationObserver(markStop).observe(group, { childList: true, subtree: true, attributeFilter: ["aria-pressed"] });
  queueMicrotask(markStop);
  group.addEventListener("focusin", ({ target }) => {
    last = target as HTMLElement;
    markStop();
  });
  group.addEventListener("keydown", (event) => {
    const { key, target, altKey, ctrlKey, metaKey } = event as KeyboardEvent;
    const [all, direction] = [buttons(), DIRECTIONS[key]];
    const at = all.indexOf(target as HTMLElement);
    if (at < 0 || altKey || ctrlKey || metaKey || !(direction || key === "Home" || key === "End")) return;
    event.preventDefault();
    if (!direction) all.at(key === "Home" ? 0 : -1)?.focus();
    else if (direction[0] && arrangement === "rows") all[at + direction[0]]?.focus();
    else nearestTowards(all, target as Element, direction)?.focus();
  });
}

class Roving extends Directive {
  #hasBegun = false;

  render(_arrangement?: Arrangement): unknown {
    return noChange;
  }

  override update({ element }: ElementPart, [arrangement = "rows"]: [Arrangement?]): unknown {
    if (!this.#hasBegun) rove(element, arrangement);
    this.#hasBegun = true;
    return noChange;
  }
}

/** `<div role="toolbar" ${roving()}>` */
export const roving = directive(Roving);
