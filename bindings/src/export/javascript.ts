import {
  columnNames,
  featureForms,
  featureHelpers,
  inputNames,
  layerName,
  type Model,
  type ModelLayer,
  meaningOfOutputs,
  normName,
  outline,
  plainColumns,
  readsRowsWhole,
} from "./model.ts";
import { countUses, fillForm, joinParts, lines, listText, numberText, quote, weightsText } from "./source-text.ts";

const list = (items: string[], indent = "") => listText(items, indent, "  ");
const texts = (items: string[]) => list(items.map((item) => quote(item, "js")));

function names(model: Model): string {
  const { targetName, classes } = model.names;
  return lines(
    `export const inputNames = ${texts(inputNames(model))};`,
    targetName !== undefined && `export const targetName = ${quote(targetName, "js")};`,
    classes && `export const classes = ${texts(classes)};`,
  );
}

function featureStep(model: Model): string | false {
  if (readsRowsWhole(model)) return false;
  const columns = plainColumns(model);
  if (columns) return `  x = ${list(columns.map(String), "  ")}.map((column) => x[column]);`;
  return `  const [${columnNames(model).join(", ")}] = x;\n  x = ${list(featureForms(model, "js"), "  ")};`;
}

function layerStep(layer: ModelLayer, name: string, index: number): string {
  const weighted = `${layer.sumForms.js}(${name}, x)`;
  const sums = layer.norm ? `${layer.norm.forms.js}(${normName(index)}, ${weighted})` : weighted;
  const skip = layer.residual ? ".map((value, unit) => value + x[unit])" : "";
  const learned = layer.learned.map(({ name: own }): [string, string] => [own, `${name}.${own}[unit]`]);
  const form = fillForm(layer.forms.js, layer, learned);
  if (form === "z") return `  x = ${sums}${skip};`;
  if (countUses(form, "sums") > 0)
    return `  const ${name}Sums = ${sums};\n  x = ${fillForm(form, layer, [["sums", `${name}Sums`]])}${skip};`;
  return `  x = ${sums}.map((${learned.length > 0 ? "z, unit" : "z"}) => ${form})${skip};`;
}

function forward(model: Model): string {
  const { inputScales, targetScale } = model;
  return lines(
    "function forward(row) {",
    model.gapMeans && "  row = Array.from(row, (value, i) => value ?? gapMeans[i]);",
    `  let x = Array.from(row${inputScales ? ", (value, i) => (value - inputMeans[i]) / inputDeviations[i]" : ""});`,
    featureStep(model),
    ...model.layers.map((layer, index) => layerStep(layer, layerName(model, index), index)),
    `  return x${targetScale ? ".map((value) => value * targetDeviation + targetMean)" : ""};`,
    "}",
  );
}

function scales({ inputScales, targetScale }: Model): string | undefined {
  return (
    inputScales &&
    lines(
      "// Measured on the training rows.",
      `const inputMeans = ${list(inputScales.map(({ mean }) => numberText(mean)))};`,
      `const inputDeviations = ${list(inputScales.map(({ deviation }) => numberText(deviation)))};`,
      targetScale && `const targetMean = ${numberText(targetScale.mean)};`,
      targetScale && `const targetDeviation = ${numberText(targetScale.deviation)};`,
    )
  );
}

function weights(layer: ModelLayer, name: string): string {
  return lines(
    `const ${name} = {`,
    `  w: ${weightsText(layer.w, "  ", layer.inputs)},`,
    layer.b && `  b: ${weightsText(layer.b, "  ")},`,
    ...layer.learned.map(({ name: own, values }) => `  ${own}: ${weightsText(values, "  ")},`),
    "};",
  );
}

function normWeights({ norm }: ModelLayer, index: number): string | undefined {
  const members = norm?.parameters.map(({ name, values }) => `  ${name}: ${weightsText(values, "  ")},`);
  return members && lines(`const ${normName(index)} = {`, ...members, "};");
}

/** An ES module that imports nothing. */
export function writeJavaScript(model: Model): string {
  const { gapMeans } = model;
  const isValid = gapMeans ? "(value) => value === null || Number.isFinite(value)" : "Number.isFinite";
  const predict = `/**
 * @param {${gapMeans ? "(number | null)" : "number"}[][]} rows For each row, its raw numbers in the order of \`inputNames\`.
 * @returns {number[][]} For each row, ${meaningOfOutputs(model)}.
 */
export function predict(rows) {
  return Array.from(rows, (row, index) => {
    if (row?.length !== inputNames.length || !Array.from(row).every(${isValid})) {
      throw new TypeError(\`rows[\${index}]: expected a list of finite numbers, \${inputNames.length} long\`);
    }
    return forward(row);
  });
}

export default predict;`;
  const helpers = model.layers.flatMap((layer) => [
    layer.sumForms.jsHelper,
    layer.norm?.forms.jsHelper,
    ...layer.forms.jsHelpers,
  ]);
  return `${joinParts("\n\n", [
    `// A network from MLP Playground: ${outline(model)}.`,
    names(model),
    predict,
    forward(model),
    ...new Set([...featureHelpers(model, "js"), ...helpers].filter(Boolean)),
    gapMeans &&
      `// A null counts as its column's mean over the training rows.\nconst gapMeans = ${list(gapMeans.map((mean) => numberText(mean)))};`,
    scales(model),
    ...model.layers.flatMap((layer, index) => [weights(layer, layerName(model, index)), normWeights(layer, index)]),
  ])}\n`;
}
