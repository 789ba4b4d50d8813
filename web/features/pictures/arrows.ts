import { DIRECTIONS } from "../../ui/roving.ts";

export const directionOf = ({ key }: KeyboardEvent) => DIRECTIONS[key];

/** Where an arrow key leads in a grid of `count` items that is so many across. Any other key is left alone. */
export function afterArrow(event: KeyboardEvent, index: number, across: number, count: number): number | undefined {
  const direction = directionOf(event);
  if (!direction) return;
  event.preventDefault();
  const next = index + direction[0] + direction[1] * across;
  return next >= 0 && next < count ? next : index;
}

/** A grid of buttons is one stop for the Tab key, and the arrow keys move within it. */
export function moveFocus(event: KeyboardEvent): void {
  const buttons = [...(event.currentTarget as Element).querySelectorAll("button")];
  const topOf = (button?: Element) => button?.getBoundingClientRect().top;
  const across = buttons.filter((button) => topOf(button) === topOf(buttons[0])).length;
  const next = afterArrow(event, buttons.indexOf(event.target as HTMLButtonElement), across, buttons.length);
  if (next !== undefined) buttons[next]?.focus();
}
