// The numbers that are written on the diagram's tiles.

import { html, nothing } from "lit";
import type { Layout } from "../../../bindings/src/figures/diagram-layout.ts";
import type { Wire } from "../../../bindings/src/figures/wires.ts";
import { formatBrief } from "../../../bindings/src/format.ts";
import type { Step, StepLayer } from "../../../bindings/src/types/index.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { styled } from "../../ui/styled.ts";
import { tileBox } from "../train/tile-box.ts";
import { type Stage, stageAt } from "./stages.ts";
import { stepOf } from "./state.ts";

interface Column {
  numbers: number[];
  kind: "output" | "delta";
}

/** A maxout unit has a δ for each piece. Without a norm, all but the winner's are 0. */
export function unitDeltas({ deltas, values }: StepLayer): number[] {
  const pieces = deltas.length / values.length;
  return values.map((_, unit) => deltas.slice(unit * pieces, (unit + 1) * pieces).reduce((a, b) => a + b));
}

function stepColumn(step: Step, { phase, column: reached }: Stage, column: number): Column | undefined {
  const layer = step.layers[column - 1];
  if (!layer) return { numbers: step.features, kind: "output" };
  if (phase === "update") return { numbers: layer.valuesAfter, kind: "output" };
  if (phase === "backward" && column >= reached) return { numbers: unitDeltas(layer), kind: "delta" };
  return phase === "backward" || column <= reached ? { numbers: layer.values, kind: "output" } : undefined;
}

/** A column narrower than this has no room for numbers. */
const NARROWEST = 34;

export function figures({ state }: Context, { plane, frame }: Shown, layout: Layout): unknown {
  const { explainStep: step, trace } = frame;
  if (!step && !trace) return nothing;
  const columnOf = (column: number): Column | undefined =>
    step
      ? stepColumn(step, stageAt(step.layers.length, stepOf(state).stage), column)
      : trace && { numbers: trace.layers[column - 1]?.values ?? trace.features, kind: "output" };
  return layout.columns.map(({ centres, side, isBlock, width }, column) => {
    const { numbers = [], kind } = columnOf(column) ?? {};
    const largest = numbers.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
    // A number would cover a picture, a class's label, or the tiles that lie close by.
    const hasRoom = !plane.image && width >= NARROWEST && side >= (isBlock ? 30 : 13);
    // An output's mark moves aside for the label of a picture's class, or for the result that it runs into.
    const isOutput = column === layout.columns.length - 1;
    const isOutlet = isOutput && layout.isJoined && centres.length === 1;
    const offset = isOutlet ? "beside above" : isOutput && plane.image ? "beside" : "";
    return numbers.slice(0, centres.length).map((value, index) => {
      const place = tileBox(layout, column, index);
      const isDropped = step?.layers[column - 1]?.mask?.[index] === 0;
      const cover = isDropped ? html`<i class="dropped" ${styled(place)}></i>` : nothing;
      if (hasRoom)
        return html`${cover}<span class="figure ${kind} ${offset}" data-column=${column} ${styled(place)}>${formatBrief(value)}</span>`;
      if (kind !== "delta" || value === 0) return cover;
      const size = Math.sqrt(Math.abs(value) / largest);
      return html`${cover}<i class="delta-dot ${value < 0 ? "negative" : "positive"} ${offset}" ${styled({ ...place, "--size": size })}></i>`;
    });
  });
}

/** The wires that a stage's numbers travel along. */
export function stepFocus(
  { frame: { explainStep: step } }: Shown,
  index: number,
): ((wire: Wire) => boolean) | undefined {
  if (!step) return;
  const { phase, column } = stageAt(step.layers.length, index);
  if (phase === "update") return;
  const lit = phase === "forward" ? column : phase === "backward" ? column + 1 : 0;
  const isDropped = (at: number, unit: number) => step.layers[at - 1]?.mask?.[unit] === 0;
  // A skip carries a value past a dropped unit, and so onto the wires that leave it.
  const isSilent = (wire: Wire) => isDropped(lit - 1, wire.input) && step.layers[lit - 2]?.values[wire.input] === 0;
  return (wire) => wire.column === lit && !isSilent(wire) && !(phase === "backward" && isDropped(lit, wire.unit));
}
