import { type Layout, tilePoint } from "../../../bindings/src/figures/diagram-layout.ts";
import type { Point } from "../../../bindings/src/figures/marks.ts";

/** The style that puts an element at a point of the diagram. */
export const placedAt = ([x, y]: Point) => ({ left: `${x}px`, top: `${y}px` });

/** The same for the middle of a tile, with its side as `--tile`. */
export function tileBox(layout: Layout, column: number, unit: number) {
  return { ...placedAt(tilePoint(layout, column, unit)), "--tile": `${layout.columns[column]?.side}px` };
}
