import type { Plane } from "../../bindings/src/types/index.ts";
import type { Shown } from "./context.ts";

/** What a sentence calls one row of the data. */
export const rowName = ({ image }: Plane): string => (image ? "picture" : "point");

export function unitName({ plane, experiment }: Shown, column: number, unit: number): string {
  if (column === 0) return plane.features[unit] ?? "";
  if (column <= experiment.layers.length) return `Layer ${column}, unit ${unit + 1}`;
  return plane.outputs > 1 ? `Output for ${plane.classes[unit]}` : "Output";
}

/** The name of what feeds a unit of this column. */
export function sourceName(shown: Shown, column: number, input: number): string {
  return column === 1 ? unitName(shown, 0, input) : `unit ${input + 1}`;
}
