// The equations that lead from a weight to its new value. Every number in them is the core's.

import type { FactorName, OptimizerEntry, Step, StepLayer, WeightStep } from "../../../bindings/src/types/index.ts";
import type { Stage } from "./stages.ts";

/** A number that the step has not come to yet is undefined. */
export type Term = { symbol: string; name: string; value?: number };
/** Terms, and the signs between them. */
export type Equation = (Term | string)[];

/** When a number becomes known: once its unit is fed, has gone forward or backward, or has been updated. */
type Known = "always" | "fed" | "forward" | "backward" | "update";

/** L is the loss, a the unit's output, z its sum and x its input. Dropout lies between h and a. */
function factorsOf({ mask }: StepLayer, { factors }: WeightStep): Record<FactorName, [string, string, Known]> {
  const slope = mask ? "∂h/∂z" : "∂a/∂z";
  return {
    error: ["∂L/∂a", "error", "backward"],
    mask: ["∂a/∂h", "dropout", "forward"],
    slope: [slope, "derivative", "forward"],
    delta: ["∂L/∂z", "δ", "backward"],
    residual: [factors.length === 2 ? "∂L/∂z = a − t" : "a − t", "output − target", "backward"],
    share: ["1/n", "share of the mean", "always"],
    classWeight: ["c", "class weight", "always"],
    input: ["∂z/∂w", "input", "fed"],
    distanceSlope: [`−2 ${slope}`, "−2 × derivative", "forward"],
    offset: ["x − w", "input − weight", "fed"],
  };
}

/** The weighted sum, the chain rule, what clipping and L2 make of the gradient, and the update. */
export function equations(
  step: Step,
  weight: WeightStep,
  { phase, column }: Stage,
  optimizer: OptimizerEntry,
  row: string,
): Equation[] {
  const { address, sum, l2, clipFactor } = weight;
  const layer = step.layers[address.layer] as StepLayer;
  const isForward = phase === "input" || phase === "forward";
  const reached: Record<Known, boolean> = {
    always: true,
    fed: !isForward || column >= address.layer,
    forward: !isForward || column > address.layer,
    backward: phase === "update" || (phase === "backward" && column <= address.layer + 1),
    update: phase === "update",
  };
  const term = (value: number | undefined, symbol: string, name: string, known: Known = "always"): Term => ({
    symbol,
    name,
    value: reached[known] ? value : undefined,
  });
  /** A sign and a term, if the step has that number. */
  const and = (sign: string, ...parts: Parameters<typeof term>) =>
    parts[0] === undefined ? [] : [sign, term(...parts)];

  const [w, x] = [term(weight.before, "w", "weight"), term(sum.input, "x", "input", "fed")];
  const isDistance = layer.rule === "distance";
  const forward = [
    ...(isDistance ? ["(", x, "−", w, ")²"] : [w, "×", x]),
    ...and("+", sum.otherInputs, isDistance ? "Σ (xᵢ − wᵢ)²" : "Σ wᵢ xᵢ", "other inputs", "fed"),
    ...and("+", sum.bias, "b", "bias"),
    ...and("=", sum.value, "z", isDistance ? "distance²" : "weighted sum", "forward"),
    ...(layer.mask ? and("→", layer.activations?.[address.unit], "h", "activation", "forward") : []),
    ...and("→", layer.values[address.unit], "a", "output", "forward"),
  ];

  const isAdjusted = !!l2 || clipFactor !== undefined;
  const gradient = term(weight.gradient, "∂L/∂w", isAdjusted ? "gradient" : "gradient g", "backward");
  const factors = factorsOf(layer, weight);
  const chainRule = [
    ...weight.factors.flatMap(({ name, value }) => and("×", value, ...factors[name])).slice(1),
    ...and("+", weight.otherRows, "Σ", `other ${row}s`, "backward"),
    "=",
    gradient,
  ];
  const adjustment = [
    gradient,
    ...and("×", clipFactor, "k", "clipping", "backward"),
    ...(l2 ? [...and("+", l2.strength, "λ", "L2"), "×", w] : []),
    ...and("=", l2?.gradient ?? weight.gradient * (clipFactor ?? 1), "g", l2 ? "with L2" : "clipped", "backward"),
  ];
  const update = [
    w,
    ...and("−", weight.decay, "η γ w", "weight decay"),
    ...and("−", weight.learningRate, "η", "learning rate"),
    ...and("×", weight.direction, optimizer.direction, `${optimizer.label}'s step`, "update"),
    ...and("−", weight.l1Pull, "p", "L1's pull", "update"),
    ...and("=", weight.after, "w′", "new weight", "update"),
  ];
  return [forward, chainRule, ...(isAdjusted ? [adjustment] : []), update];
}
