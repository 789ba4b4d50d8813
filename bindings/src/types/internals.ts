import type { Experiment, Metrics } from "./experiment.ts";

/** Both count from 0, and the output is the last layer. */
export interface UnitAddress {
  layer: number;
  unit: number;
}

export interface Remedy {
  label: string;
  /** Its top-level keys replace the experiment's, and the run starts again. */
  change: Experiment;
}

export interface Finding {
  kind:
    | "diverged"
    | "unstable"
    | "dead_units"
    | "saturated"
    | "vanishing_gradient"
    | "symmetric"
    | "linear"
    | "penalty"
    | "stuck"
    | "overfitting";
  title: string;
  layer?: number;
  units?: number[];
  message: string;
  remedies: Remedy[];
}

export interface UnitView {
  /** Only maxout has more than one. */
  pieces: { w: number[]; b: number | null }[];
  learned: Record<string, number>;
  /** Its sums on the training rows, their histogram from `from` to `to`, and its curve over that range. */
  inputs: { from: number; to: number; counts: number[]; sums: Float32Array; values: Float32Array; curve: Float32Array };
  flatShare: number;
  dead: boolean;
  /** Its output over the plane, laid out as a surface is. */
  side: number;
  output: Float32Array;
  /** The network's metrics with this hidden unit's output taken as zero. */
  without: Metrics | null;
}

export interface WeightAddress extends UnitAddress {
  input: number;
  piece?: number;
}

export interface ParameterEdit extends UnitAddress {
  /** "w", "b", or a learned parameter. */
  name: string;
  input?: number;
  piece?: number;
  value: number;
}

export interface Trace {
  features: number[];
  /** `sums` has each unit's pieces one after another. */
  layers: { sums: number[]; values: number[] }[];
}

export interface StepRequest {
  /** Which of the training rows. */
  row?: number;
  weight?: WeightAddress;
}

export interface StepLayer {
  sums: number[];
  values: number[];
  /** ∂loss/∂value, f′(sum), and ∂loss/∂sum. Under the distance rule, the last two are multiplied by −2. */
  errors: number[];
  slopes: number[];
  deltas: number[];
  /**
   * How a weight's gradient comes about. chain: error × slope × input. fused: δ × input, where δ is output minus
   * target, divided by the number of sigmoid outputs. joint: δ × input, where δ depends on other units or pieces.
   * distance: error × slope × (input − weight).
   */
  rule: "chain" | "fused" | "joint" | "distance";
  valuesAfter: number[];
}

/**
 * residual: output − target. share: 1 / outputs, where the loss is a mean over them. distanceSlope: −2 f′(sum).
 * offset: input − weight. The rest are as in `StepLayer`.
 */
export type FactorName = "error" | "slope" | "delta" | "input" | "residual" | "share" | "distanceSlope" | "offset";

/** after = before − learningRate × direction − l1Pull */
export interface WeightStep {
  before: number;
  /** Their product is `gradient`, which is of the loss without penalties. */
  factors: { name: FactorName; value: number }[];
  gradient: number;
  /** With an L2 penalty. This `gradient` is the loss's plus strength × before, and the optimizer is given it instead. */
  l2?: { strength: number; gradient: number };
  learningRate: number;
  /** What the optimizer makes of the gradient. For SGD it is the gradient itself. */
  direction: number;
  /** With an L1 penalty: learningRate × l1 towards zero, or less if that would carry the weight past zero. */
  l1Pull?: number;
  after: number;
}

export interface Step {
  inputs: number[];
  target: number;
  /** The target of each output. */
  wanted: number[];
  features: number[];
  layers: StepLayer[];
  loss: number;
  lossAfter: number;
  weight?: WeightStep;
}

export interface SpaceStage {
  name: string;
  axes: [string, string];
  /** The share of the layer's variance that two principal components show. */
  explained: number;
  /** The points, and then the nodes of the mesh, row by row. */
  x: Float32Array;
  y: Float32Array;
  /** Where along x the class changes, if it does so on a straight line. */
  boundary: number | null;
}

export interface HiddenSpace {
  targets: number[];
  meshSide: number;
  stages: SpaceStage[];
}

export interface LayerMoment {
  epoch: number;
  /** Root mean squares of the gradient and the weights, and the share of units and rows off the curve's flat part. */
  layers: { gradient: number | null; weights: number | null; active: number }[];
}
