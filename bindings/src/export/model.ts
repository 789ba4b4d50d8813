// Questions about a trained network's description. `core/nn/forms.hpp` says what each form may hold.
import type { Model, ModelLayer } from "../types/core.ts";

export type {
  Model,
  ModelLayer,
  ModelStep,
  ModelWithPrecision,
  ModelWithRows,
  Scale,
  Training,
} from "../types/core.ts";

export const outputOf = (model: Model) => model.layers.at(-1) as ModelLayer;

export const layerName = (model: Model, index: number) =>
  index === model.layers.length - 1 ? "output" : `hidden${index + 1}`;

export const normName = (index: number) => `norm${index + 1}`;

const columnName = (column: number) => `x${column + 1}`;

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

/** The source of the functions that the features' forms call. */
export function featureHelpers({ features }: Model, language: "numpy" | "js"): string[] {
  return [...new Set(features.flatMap((feature) => ("forms" in feature ? feature.forms[`${language}Helpers`] : [])))];
}

/** The numbers that a layer's forms can name. */
export function constantsOf({ units, option }: ModelLayer): Map<string, number> {
  const constants = new Map([["units", units]]);
  return option ? constants.set(option.name, option.value) : constants;
}

/** "2 inputs -> 8 tanh -> 1 sigmoid". It holds none of the user's text, and so is safe in a comment. */
export function outline({ inputs, layers, image, isDigits }: Model): string {
  const first = image && `${image.width} by ${image.height} pixels${isDigits ? " from 0 to 1" : ""}, row by row`;
  const steps = layers.map(({ units, activation }) => `${units} ${activation}`);
  return [first ?? (inputs === 1 ? "1 input" : `${inputs} inputs`), ...steps].join(" -> ");
}

export function meaningOfOutputs(model: Model): string {
  if (model.classes === 0) return "the target, in its own units";
  const score = model.training.lossReadsSums ? "probability" : "score";
  return outputOf(model).units === 1 ? `the ${score} of class 1` : `the ${score} of each class`;
}
