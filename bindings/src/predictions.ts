// A network's outputs as a table in the user's units and words, for the command's `predict` and for the page.
import type { Model } from "./export/model.ts";

export type Cell = string | number;

/** The fewest digits that give this float32 back. */
function shortest(value: number): number {
  for (const digits of [6, 7, 8]) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return rounded;
  }
  return Number(value.toPrecision(9));
}

/** A header, and then for each row the target, and for classes each output beside it. */
export function tabulatePredictions({ names, classes, training }: Model, outputs: number[][]): Cell[][] {
  if (classes === 0) return [[names.targetName || "prediction"], ...outputs.map((row) => row.map(shortest))];
  const labels = names.classes ?? Array.from({ length: classes }, (_, index) => String(index));
  const middle = (training.absentTarget + 1) / 2;
  const choose = (row: number[]) => (row.length === 1 ? Number((row[0] ?? 0) > middle) : row.indexOf(Math.max(...row)));
  const scored = outputs[0]?.length === 1 ? labels.slice(1) : labels;
  return [
    [names.targetName || "class", ...scored.map((label) => `${training.lossReadsSums ? "p" : "score"}(${label})`)],
    ...outputs.map((row) => [labels[choose(row)] ?? "", ...row.map(shortest)]),
  ];
}
