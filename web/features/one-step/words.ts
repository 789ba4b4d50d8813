// What each stage of the step is called, and a sentence about it.

import { formatNumber } from "../../../bindings/src/format.ts";
import type { Layer, Step, StepLayer } from "../../../bindings/src/types/index.ts";
import { type Context, entryOf, type Shown } from "../../ui/context.ts";
import { rowName } from "../../ui/unit-names.ts";
import { unitDeltas } from "./figures.ts";
import type { Stage } from "./stages.ts";

const list = (values: number[]) => values.slice(0, 4).map(formatNumber).join(", ") + (values.length > 4 ? ", …" : "");

/** How a unit's δ comes from its error, ∂L/∂a. Only an output is fused with the loss. */
const DELTA_FROM: Record<StepLayer["rule"], string> = {
  chain: "Its δ = ∂L/∂z is that error times its derivative.",
  fused: "Under cross-entropy the derivative cancels, and an output's δ = ∂L/∂z is in proportion to output − target.",
  joint: "Its δ = ∂L/∂z follows from the errors, and from the sums that compete with its own.",
  distance: "Its δ is that error times −2 times its derivative, as ∂z/∂w = −2 (x − w).",
};

function forwardWords({ rule, mask }: StepLayer, { norm, residual }: Layer, row: string): string {
  const dropped = mask?.filter((factor) => factor === 0).length;
  const normalized = { none: "", batch: ", normalizes it over the batch", layer: ", normalizes it over the layer" };
  return [
    rule === "distance"
      ? "Each unit takes the squared distance z from its inputs to its weights, and applies its activation."
      : `Each unit takes the weighted sum z of its inputs, with any bias${normalized[norm ?? "none"]}, and applies its activation.`,
    mask && `Dropout switches off ${dropped} of the ${mask.length} for this ${row}, and scales the others up.`,
    residual && "The skip adds what came in.",
  ]
    .filter(Boolean)
    .join(" ");
}

function backwardWords({ layers }: Step, column: number, specs: Layer[]): string {
  const [own, next] = [layers[column - 1] as StepLayer, layers[column]];
  if (!next)
    return `${own.rule === "fused" ? "" : "An output's error, ∂L/∂a, is the derivative of the loss. "}${DELTA_FROM[own.rule]}`;
  const by = next.rule === "distance" ? "that unit's weight minus this unit's output" : "the weight that leads to it";
  const skip = specs[column]?.residual ? ", with the error that comes back along the skip" : "";
  const delta = specs[column - 1]?.norm
    ? "Its δ = ∂L/∂z follows from the errors, back through the activation and the normalization."
    : DELTA_FROM[own.rule];
  const dropped = own.mask ? " Dropout passes no error to a unit that it switched off." : "";
  return `To find a unit's error, ∂L/∂a, multiply each δ in the next layer by ${by}, and add them up${skip}. ${delta}${dropped}`;
}

export function narrate(
  { catalog }: Context,
  { plane, frame, experiment }: Shown,
  step: Step,
  { phase, column }: Stage,
): [string, string] {
  const layer = column === step.layers.length ? "the output" : `layer ${column}`;
  const answer = list(step.layers.at(-1)?.values ?? []);
  const target = plane.classes[step.target] ?? formatNumber(step.target);
  const { optimizer, l1, l2 } = frame.settings;
  const { label, direction, symbols } = entryOf(catalog.optimizers, optimizer.kind);
  const moves = symbols
    ? `${label} moves each weight by −η (${direction})`
    : "Each weight moves against its gradient, times the learning rate η";
  const row = rowName(plane);
  const pulls =
    l1 > 0 || l2 > 0 || step.weight?.decay !== undefined ? ", and regularization pulls it towards zero" : "";
  const own = step.layers[column - 1];
  const computes = own ? forwardWords(own, experiment.layers[column - 1] ?? {}, row) : "";
  // With many classes, the one that matters may not be among the first few.
  const verdict =
    step.wanted.length > 4
      ? `The network gives ${formatNumber(step.layers.at(-1)?.values[step.target])} for “${target}” and should give 1`
      : `The network says ${answer} and should say ${list(step.wanted)}`;
  const isBatch = step.rows > 1;
  const company = isBatch ? ` Batch norm takes it in a batch of ${step.rows}.` : "";
  const where = step.inputs.length === 1 ? `Its input is ${list(step.inputs)}` : `It lies at (${list(step.inputs)})`;
  const words: Record<Stage["phase"], [string, string]> = {
    input: plane.image
      ? [
          "The picture",
          `Each of its pixels is an input, and its target is ${target}.${company} Click the wall for another.`,
        ]
      : ["The point", `${where}, and its target is ${target}.${company} Click the plot for another.`],
    forward: [`Forward to ${layer}`, computes],
    loss: [
      "The loss",
      `${verdict}${isBatch ? ". The batch has a mean" : ", a"} loss L of ${formatNumber(step.loss)} (${entryOf(catalog.losses, experiment.loss).label.toLowerCase()}).`,
    ],
    backward: [
      `Backward to ${layer}`,
      phase === "backward" && own
        ? `${backwardWords(step, column, experiment.layers)} Here δ = ${list(unitDeltas(own))}.`
        : "",
    ],
    update: [
      "The update",
      `${moves}${pulls}. ${symbols && `Here ${symbols} `}${isBatch ? "The batch" : `This ${row}`}'s loss goes from ${formatNumber(step.loss)} to ${formatNumber(step.lossAfter)}, and the tiles have the new outputs. It is a copy: your run is unchanged.`,
    ],
  };
  return words[phase];
}
