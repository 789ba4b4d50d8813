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
