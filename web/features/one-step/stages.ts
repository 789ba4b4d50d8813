/** A moment of the step, and the column of the diagram that it is about. */
export interface Stage {
  phase: "input" | "forward" | "loss" | "backward" | "update";
  column: number;
}

/** The stages for a network of this many layers, its output among them. */
export function stagesOf(layers: number): Stage[] {
  const columns = Array.from({ length: layers }, (_, layer) => layer + 1);
  return [
    { phase: "input", column: 0 },
    ...columns.map((column): Stage => ({ phase: "forward", column })),
    { phase: "loss", column: layers },
    ...columns.toReversed().map((column): Stage => ({ phase: "backward", column })),
    { phase: "update", column: 0 },
  ];
}

export function stageAt(layers: number, index: number): Stage {
  const stages = stagesOf(layers);
  return stages[Math.min(index, stages.length - 1)] as Stage;
}
