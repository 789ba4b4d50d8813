// A trained network as `core/api/export/model.cpp` describes it. `core/nn/forms.hpp` says what each form may hold.
import type { Precision } from "./formats.ts";

export interface Scale {
  mean: number;
  deviation: number;
}

export interface ModelLayer {
  activation: string;
  inputs: number;
  units: number;
  /** The rows of `w`: more than the units where each has several pieces. */
  sums: number;
  /** Each sum is the squared distance between the input and its row of `w`. */
  measuresDistance: boolean;
  forms: Record<"onnx" | "pytorch" | "keras" | "js" | "jsHelper", string>;
  option?: { name: string; value: number };
  /** [sum][input] */
  w: Float32Array;
  b?: Float32Array;
  learned: { name: string; initial: number; values: Float32Array }[];
}

export type Feature = { column: number } | { forms: Record<"onnx" | "numpy" | "js", string> };

export interface Training {
  loss: Record<"pytorch" | "keras", string>;
  /** The loss takes the output's sums, before its activation. */
  lossReadsSums: boolean;
  /** The target of an output whose class a row is not in; it is 1 for the row's own class. */
  absentTarget: number;
  optimizer: Record<"pytorch" | "keras", string>;
  learningRate: number;
  batchSize: number;
  l1: number;
  l2: number;
  shuffle: boolean;
  seed: number;
}

export interface Model {
  names: { inputNames?: string[]; targetName?: string; classes?: string[] };
  inputs: number;
  /** Zero for regression. */
  classes: number;
  inputScales?: Scale[];
  targetScale?: Scale;
  features: Feature[];
  /** The hidden layers, then the output. */
  layers: ModelLayer[];
  training: Training;
}

/** Each row holds its inputs, then its target. */
export interface ModelWithRows extends Model {
  trainRows: number[][];
  testRows: number[][];
}

export interface ModelWithPrecision extends Model {
  precision: Precision;
}

export const outputOf = (model: Model) => model.layers.at(-1) as ModelLayer;

export const layerName = (model: Model, index: number) =>
  index === model.layers.length - 1 ? "output" : `hidden${index + 1}`;

export const columnName = (column: number) => `x${column + 1}`;

export const columnNames = (model: Model) => Array.from({ length: model.inputs }, (_, column) => columnName(column));

export const inputNames = (model: Model) => model.names.inputNames ?? columnNames(model);

/** The columns that the network reads, unless one of its features is computed. */
export function plainColumns({ features }: Model): number[] | undefined {
  return features.every((feature) => "column" in feature) ? features.map(({ column }) => column) : undefined;
}

export function readsRowsWhole(model: Model): boolean {
  const columns = plainColumns(model);
  return columns?.length === model.inputs && columns.every((column, index) => column === index);
}

export function featureForms({ features }: Model, language: "onnx" | "numpy" | "js"): string[] {
  return features.map((feature) => ("column" in feature ? columnName(feature.column) : feature.forms[language]));
}

/** The numbers that a layer's forms can name. */
export function constantsOf({ units, option }: ModelLayer): Map<string, number> {
  const constants = new Map([["units", units]]);
  return option ? constants.set(option.name, option.value) : constants;
}

/** "2 inputs -> 8 tanh -> 1 sigmoid". It holds none of the user's text, and so is safe in a comment. */
export function outline({ inputs, layers }: Model): string {
  const steps = layers.map(({ units, activation }) => `${units} ${activation}`);
  return [inputs === 1 ? "1 input" : `${inputs} inputs`, ...steps].join(" -> ");
}

export function meaningOfOutputs(model: Model): string {
  if (model.classes === 0) return "the target, in its own units";
  const score = model.training.lossReadsSums ? "probability" : "score";
  return outputOf(model).units === 1 ? `the ${score} of class 1` : `the ${score} of each class`;
}
