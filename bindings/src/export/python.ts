// What the PyTorch and Keras scripts have in common: all but the network and its training.
import type { Experiment } from "../types/index.ts";
import {
  columnNames,
  featureForms,
  featureHelpers,
  inputNames,
  type Model,
  type ModelWithRows,
  meaningOfOutputs,
  outline,
  outputOf,
  plainColumns,
  readsRowsWhole,
  type Training,
} from "./model.ts";
import { type PythonRows, pythonRows } from "./python-rows.ts";
import { joinParts, lines, listText, numberText, quote, weightsText } from "./source-text.ts";

export interface NamedWeights {
  name: string;
  values: Float32Array;
  /** Given for a matrix. */
  columns?: number;
}

/** One framework's share of a script. */
export interface Framework {
  title: string;
  imports: string;
  /** Classes, and the functions `load_model`, `predict`, `evaluate` and `train`. */
  definitions: (string | false)[];
  seedFunction: string;
  /** The body of `load_mnist`. */
  loadMnist: string;
  weights: NamedWeights[];
}

const list = (items: string[], indent = "") => listText(items, indent, "    ");
const texts = (items: string[]) => list(items.map((item) => quote(item, "python")));

export const snakeCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

export const predictHeading = (model: Model) => `def predict(model, rows):
    """For each row of raw numbers in the order of INPUT_NAMES, ${meaningOfOutputs(model)}."""`;

export const evaluateHeading = ({ targetScale }: Model) => `def evaluate(model, rows, targets):
    """The mean loss${targetScale ? " in standardized units" : ""}, without penalties."""`;

export const inUsersUnits = (model: Model, outputs: string) =>
  model.targetScale ? `${outputs}.astype(np.float64) * TARGET_DEVIATION + TARGET_MEAN` : outputs;

const constantName = (name: string) => snakeCase(name).toUpperCase();

/** An optimizer's form, with the script's constants for its options. */
export function optimizerCall(form: string, { optimizerOptions }: Training, rest: Record<string, string>): string {
  return form.replace(/\b\w+\b(?!=)/g, (word) => rest[word] ?? (word in optimizerOptions ? constantName(word) : word));
}

function trainingConstants({ optimizerOptions, schedule, clip, stop, classWeights, ...training }: Training): string {
  const numbers = {
    learningRate: training.learningRate,
    ...optimizerOptions,
    ...(schedule.kind === "step" && { stepEvery: schedule.every, stepFactor: schedule.factor }),
    ...(schedule.kind === "cosine" && { cosineEpochs: schedule.epochs }),
    batchSize: training.batchSize,
    l1: training.l1 || null,
    l2: training.l2 || null,
    clip: clip || null,
    mostEpochs: stop.epochs,
    patience: stop.patience,
  };
  return lines(
    ...Object.entries(numbers).map(
      ([name, value]) =>
        value !== null && `${constantName(name)} = ${Number.isSafeInteger(value) ? value : numberText(value)}`,
    ),
    classWeights.length > 0 && `CLASS_WEIGHTS = np.array(${weightsText(classWeights, "")}, dtype=np.float32)`,
  );
}

/** The start of `train`. */
export const trainHeading = ({ stop }: Training) =>
  lines("def train(model, rows, targets, epochs):", stop.epochs !== null && "    epochs = min(epochs, MOST_EPOCHS)");

function constants(model: Model): string {
  const { names, inputScales, targetScale, training } = model;
  return lines(
    model.image && `# The pixels of a picture ${model.image.width} wide and ${model.image.height} high, row by row.`,
    model.image && !names.inputNames
      ? `INPUT_NAMES = [f"x{number}" for number in range(1, ${model.inputs + 1})]`
      : `INPUT_NAMES = ${texts(inputNames(model))}`,
    names.targetName !== undefined && `TARGET_NAME = ${quote(names.targetName, "python")}`,
    model.classes > 0 && `CLASSES = ${names.classes ? texts(names.classes) : `list(range(${model.classes}))`}`,
    model.gapMeans &&
      `
# None or NaN counts as its column's mean over the training rows.
GAP_MEANS = np.array(${list(model.gapMeans.map((mean) => numberText(mean)))})`,
    model.image && inputScales && `BRIGHTEST = ${inputScales[0]?.deviation}`,
    !model.image &&
      inputScales &&
      `
# Measured on the training rows.
INPUT_MEANS = np.array(${list(inputScales.map(({ mean }) => numberText(mean)))})
INPUT_DEVIATIONS = np.array(${list(inputScales.map(({ deviation }) => numberText(deviation)))})`,
    targetScale && `TARGET_MEAN = ${numberText(targetScale.mean)}`,
    targetScale && `TARGET_DEVIATION = ${numberText(targetScale.deviation)}`,
    "",
    trainingConstants(training),
  );
}

function featureStep(model: Model): string | false {
  if (readsRowsWhole(model)) return false;
  const columns = plainColumns(model);
  if (columns) return `    x = x[:, ${list(columns.map(String), "    ")}]`;
  return lines(
    model.inputs === 1 ? "    x1 = x[:, 0]" : `    ${columnNames(model).join(", ")} = x.T`,
    `    x = np.column_stack(${list(featureForms(model, "numpy"), "    ")})`,
  );
}

function encodeInputs(model: Model): string {
  return lines(
    `def encode_inputs(rows):
    """Raw rows, as the network reads them."""
    x = np.asarray(rows, dtype=np.float64)
    if x.ndim != 2 or x.shape[1] != len(INPUT_NAMES):
        raise ValueError(f"expected the shape (rows, {len(INPUT_NAMES)}), got {x.shape}")`,
    model.gapMeans && "    x = np.where(np.isnan(x), GAP_MEANS, x)",
    model.inputScales && (model.image ? "    x = x / BRIGHTEST" : "    x = (x - INPUT_MEANS) / INPUT_DEVIATIONS"),
    featureStep(model),
    "    return x.astype(np.float32)",
  );
}

function encodeTargets(model: Model): string {
  const outputClasses = outputOf(model).units === 1 ? "1" : "np.arange(len(CLASSES))";
  return lines(
    `def encode_targets(targets):
    """${model.classes > 0 ? "Indices into CLASSES" : "Raw targets"}, as the outputs that the network should give."""
    y = np.asarray(targets, dtype=np.float64).reshape(-1, 1)`,
    model.targetScale && "    y = (y - TARGET_MEAN) / TARGET_DEVIATION",
    model.classes > 0 && `    y = np.where(y == ${outputClasses}, 1, ${model.training.absentTarget})`,
    "    return y.astype(np.float32)",
  );
}

function answer(model: Model): string {
  if (model.classes === 0) return "outputs[0]";
  const midway = (1 + model.training.absentTarget) / 2;
  const winner = outputOf(model).units === 1 ? `int(outputs[0] > ${midway})` : "outputs.argmax()";
  return `CLASSES[${winner}], outputs`;
}

function main(model: ModelWithRows, seedFunction: string): string {
  return lines(
    `def main():
    ${seedFunction}(${model.training.seed % 2 ** 32})
    model = load_model()
    rows, targets = read_rows(TRAIN_ROWS)

    outputs = predict(model, rows[:1])[0]
    ${model.image ? `print("The first picture's target:", ${model.classes > 0 ? "CLASSES[int(targets[0])]" : "targets[0]"})` : 'print("Row:", dict(zip(INPUT_NAMES, rows[0].tolist())))'}
    print("Prediction:", ${answer(model)})

    print(f"Training loss as exported: {evaluate(model, rows, targets):.4g}")
    train(model, rows, targets, epochs=10)
    print(f"Training loss now: {evaluate(model, rows, targets):.4g}")`,
    model.testRows.length > 0 && '    print(f"Test loss now: {evaluate(model, *read_rows(TEST_ROWS)):.4g}")',
  );
}

/** Numbers go in strings, because Python needs about a kilobyte to compile each number of a list. */
function data(rows: PythonRows, weights: NamedWeights[]): string {
  const entries = weights.map(({ name, values, columns }) => `  "${name}": ${weightsText(values, "  ", columns)}`);
  return lines(`WEIGHTS = """{\n${entries.join(",\n")}\n}"""`, "", rows.constants);
}

export function writePython(model: ModelWithRows, given: Experiment["data"], framework: Framework): string {
  const rows = pythonRows(model, given, framework.loadMnist);
  const head = `"""A network from MLP Playground, in ${framework.title}.

${outline(model)}

Run this file to see a prediction and train on, or import it:

    model = load_model()
    predict(model, rows)
    train(model, rows, targets, epochs=10)
"""

${rows.imports}
import json

${framework.imports}

${constants(model)}`;
  return joinParts("\n\n\n", [
    head,
    ...framework.definitions,
    ...featureHelpers(model, "numpy"),
    encodeInputs(model),
    encodeTargets(model),
    rows.reader,
    main(model, framework.seedFunction),
    data(rows, framework.weights),
    'if __name__ == "__main__":\n    main()\n',
  ]);
}
