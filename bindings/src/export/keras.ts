import type { Experiment } from "../types/index.ts";
import {
  layerName,
  type Model,
  type ModelLayer,
  type ModelStep,
  type ModelWithRows,
  outputOf,
  type Training,
} from "./model.ts";
import {
  evaluateHeading,
  inUsersUnits,
  type NamedWeights,
  optimizerCall,
  predictHeading,
  snakeCase,
  trainHeading,
  writePython,
} from "./python.ts";
import { fillForm, joinParts, lines, numberText } from "./source-text.ts";

/** Lets `keras.saving.load_model` find a class of the script's own. */
const REGISTER = "@keras.saving.register_keras_serializable()";

const SOFT_THRESHOLD = `${REGISTER}
class SoftThreshold(keras.constraints.Constraint):
    """The L1 penalty, as a pull towards zero after each step, so that weights reach exactly zero."""

    rate = LEARNING_RATE

    def __call__(self, w):
        return w - ops.clip(w, -self.rate * L1, self.rate * L1)`;

const isName = (form: string) => /^\w+$/.test(form);
const isLayer = (form: string) => form.startsWith("layers.");
/** Each formula needs a class of its own, so that one is named after its layer too. */
const className = ({ activation }: ModelLayer, name: string) =>
  (activation === "formula" ? `${name}_formula` : activation).replace(/(?:^|_)(.)/g, (_, letter: string) =>
    letter.toUpperCase(),
  );
const call = (name: string, ...args: (string | false | undefined)[]) => `${name}(${joinParts(", ", args)})`;

/** Keras's L2 adds factor · w² to the loss, and so twice factor · w to the gradient. */
function penalties({ l1, l2 }: Training, prefix: string): (string | false)[] {
  return [
    l2 > 0 && `${prefix}regularizer=keras.regularizers.L2(L2 / 2)`,
    l1 > 0 && `${prefix}constraint=SoftThreshold()`,
  ];
}

/** A layer for sums that Keras does not have. */
function sumsClass(source: string, training: Training): string {
  const addWeight = (_: string, args: string) => call("add_weight", args, ...penalties(training, ""));
  return lines(REGISTER, source.replace(/add_weight\((.*), \*\*penalties\)/g, addWeight));
}

/** A layer for an activation that Keras does not have. */
function activationClass(layer: ModelLayer, name: string): string {
  const { option, learned } = layer;
  const own = [...learned, ...(option ? [option] : [])];
  const members = own.map(({ name }): [string, string] => [name, `self.${snakeCase(name)}`]);
  const addWeight = ({ name, initial }: ModelLayer["learned"][number]) =>
    `        self.${snakeCase(name)} = self.add_weight(shape=input_shape[-1:], initializer=keras.initializers.Constant(${initial}))`;
  return lines(
    REGISTER,
    `class ${className(layer, name)}(layers.Layer):`,
    option &&
      `    def __init__(self, ${option.name}, **kwargs):
        super().__init__(**kwargs)
        self.${snakeCase(option.name)} = ${option.name}\n`,
    learned.length > 0 && lines("    def build(self, input_shape):", ...learned.map(addWeight), ""),
    "    def call(self, z):",
    `        return ${fillForm(layer.forms.keras, layer, members)}`,
  );
}

function kerasLayers(layer: ModelLayer, name: string, form: string, isPenalized: boolean): string[] {
  const named = `name="${name}"`;
  const isDense = layer.sumForms.keras === "layers.Dense";
  const isInsideDense = isName(form) && isDense && !layer.norm;
  const activation = isInsideDense && form !== "linear" && `activation="${form}"`;
  const sums = isDense
    ? call(
        "layers.Dense",
        `${layer.sums}`,
        activation,
        !layer.b && "use_bias=False",
        named,
        isPenalized && "**penalties",
      )
    : call(layer.sumForms.keras, `${layer.sums}`, named);
  const own = (step?: ModelStep) =>
    step ? [fillForm(step.forms.keras, layer, [["dropout", `${layer.dropout}`]])] : [];
  return [sums, ...own(layer.norm), ...(isInsideDense ? [] : [activationLayer(layer, name, form)]), ...own(layer.drop)];
}

function activationLayer(layer: ModelLayer, name: string, form: string): string {
  if (isName(form)) return `layers.Activation("${form}")`;
  if (isLayer(form)) return fillForm(form, layer);
  return call(className(layer, name), layer.option && `${layer.option.name}=${numberText(layer.option.value)}`);
}

/** `stacks` has the Keras layers of each of the model's. A skip is more than a sequence can say. */
function assemble(model: Model, stacks: string[][]): string {
  const input = `keras.Input((${model.features.length},))`;
  if (!model.layers.some(({ residual }) => residual)) {
    return lines(
      "    model = keras.Sequential([",
      ...[input, ...stacks.flat()].map((layer) => `        ${layer},`),
      "    ])",
    );
  }
  const steps = stacks.flatMap((stack, index) => {
    const chain = stack.map((layer) => `    x = ${layer}(x)`);
    return model.layers[index]?.residual ? ["    skipped = x", ...chain, "    x = layers.Add()([skipped, x])"] : chain;
  });
  return lines(`    x = inputs = ${input}`, ...steps, "    model = keras.Model(inputs, x)");
}

function compile(training: Training): string {
  const optimizer = optimizerCall(training.optimizer.keras, training, { rate: "float(LEARNING_RATE)" });
  return lines(
    `    optimizer = keras.optimizers.${training.clip > 0 ? optimizer.replace(/\)$/, ", global_clipnorm=CLIP)") : optimizer}`,
    "weightDecay" in training.optimizerOptions &&
      "    optimizer.exclude_from_weight_decay([w for w in model.trainable_weights if w.ndim != 2])",
    `    model.compile(optimizer, ${training.loss.keras})`,
  );
}

function buildModel(model: Model): string {
  const { training } = model;
  const penalty = joinParts(", ", penalties(training, "kernel_"));
  const stacks = model.layers.map((layer, index) => {
    const form = layer === outputOf(model) && training.lossReadsSums ? "linear" : layer.forms.keras;
    return kerasLayers(layer, layerName(model, index), form, penalty !== "");
  });
  return lines(
    "def build_model():",
    training.lossReadsSums && '    """It gives logits, from which the loss is more precise than from probabilities."""',
    penalty !== "" && `    penalties = dict(${penalty})`,
    assemble(model, stacks),
    compile(training),
    "    return model",
  );
}

const LOAD_MODEL = `def load_model():
    """The network with its trained weights. build_model() alone starts afresh."""
    model = build_model()
    model.set_weights([np.array(values, dtype=np.float32) for values in json.loads(WEIGHTS).values()])
    return model`;

const LOAD_MNIST = `    training, test = keras.datasets.mnist.load_data()
    return np.concatenate([training[0], test[0]]), np.concatenate([training[1], test[1]])`;

function predict(model: Model): string {
  return lines(
    predictHeading(model),
    "    outputs = model.predict(encode_inputs(rows), verbose=0)",
    model.training.lossReadsSums &&
      `    outputs = ops.convert_to_numpy(keras.activations.${outputOf(model).forms.keras}(outputs))`,
    `    return ${inUsersUnits(model, "outputs")}`,
  );
}

const rowWeights = ({ classWeights }: Training, lead = "", targets = "targets") =>
  classWeights.length > 0 && `${lead}CLASS_WEIGHTS[np.asarray(${targets}, dtype=int)]`;

function evaluate(model: Model): string {
  const loss = call(
    "model.evaluate",
    "encode_inputs(rows), encode_targets(targets)",
    rowWeights(model.training, "sample_weight="),
    "verbose=0",
  );
  return lines(
    evaluateHeading(model),
    model.training.l2 > 0
      ? `    penalty = float(ops.convert_to_numpy(sum(model.losses)))\n    return ${loss} - penalty`
      : `    return ${loss}`,
  );
}

const RATES = {
  step: "LEARNING_RATE * STEP_FACTOR ** (epoch // STEP_EVERY)",
  cosine: "LEARNING_RATE * (1 + np.cos(np.pi * min(epoch / COSINE_EPOCHS, 1))) / 2",
};

function train(training: Training): string {
  const { shuffle, schedule, stop, l1 } = training;
  const stopsEarly = stop.patience !== null;
  const callbacks = [
    schedule.kind !== "constant" && `LearningRateScheduler(lambda epoch: float(${RATES[schedule.kind]}))`,
    stopsEarly && "EarlyStopping(patience=PATIENCE, restore_best_weights=True)",
  ].filter(Boolean);
  const validation = [
    "encode_inputs(held_rows)",
    "encode_targets(held_targets)",
    rowWeights(training, "", "held_targets"),
  ];
  const fit = call(
    "model.fit",
    "x, y, batch_size=BATCH_SIZE, epochs=epochs",
    `shuffle=${shuffle ? "True" : "False"}`,
    rowWeights(training, "sample_weight="),
    stopsEarly && "validation_data=validation",
    callbacks.length > 0 && "callbacks=callbacks",
    "verbose=2",
  );
  return lines(
    trainHeading(training),
    training.needsWholeBatch &&
      `    if len(rows) % BATCH_SIZE == 1:  # One row has no variance for batch norm to divide by.
        rows, targets = rows[:-1], targets[:-1]`,
    "    x, y = encode_inputs(rows), encode_targets(targets)",
    stopsEarly &&
      `    held_rows, held_targets = read_rows(VALIDATION_ROWS)\n    validation = ${call("", ...validation)}`,
    callbacks.length > 0 &&
      lines("    callbacks = [", ...callbacks.map((one) => `        keras.callbacks.${one},`), "    ]"),
    l1 > 0 && schedule.kind !== "constant" && "    SoftThreshold.rate = model.optimizer.learning_rate",
    `    return ${fit}`,
  );
}

/** In the order of `set_weights`. A kernel is [input][sum], the other way round from `w`. */
function weightsOf({ w, b, inputs, sums, norm, learned }: ModelLayer, name: string): NamedWeights[] {
  const kernel = w.map((_, at) => w[(at % sums) * inputs + Math.floor(at / sums)] as number);
  return [
    { name: `${name}/kernel`, values: kernel, columns: sums },
    ...(b ? [{ name: `${name}/bias`, values: b }] : []),
    ...(norm?.parameters ?? []).map(({ name: own, values }) => ({ name: `${name}/norm/${snakeCase(own)}`, values })),
    ...learned.map(({ name: own, values }) => ({ name: `${name}/${snakeCase(own)}`, values })),
  ];
}

export function writeKeras(model: ModelWithRows, data: Experiment["data"]): string {
  const ownActivations = model.layers.flatMap((layer, index) =>
    isName(layer.forms.keras) || isLayer(layer.forms.keras) ? [] : activationClass(layer, layerName(model, index)),
  );
  const ownSums = new Set(model.layers.map(({ sumForms }) => sumForms.kerasHelper).filter(Boolean));
  const definitions = [
    model.training.l1 > 0 && SOFT_THRESHOLD,
    ...[...ownSums].map((source) => sumsClass(source, model.training)),
    ...new Set(ownActivations),
    buildModel(model),
    LOAD_MODEL,
    predict(model),
    evaluate(model),
    train(model.training),
  ];
  const usesOps = lines(...definitions).includes("ops.");
  return writePython(model, data, {
    title: "Keras 3. KERAS_BACKEND chooses its back end",
    imports: `import keras\nimport numpy as np\nfrom keras import layers${usesOps ? ", ops" : ""}`,
    definitions,
    loadMnist: LOAD_MNIST,
    seedFunction: "keras.utils.set_random_seed",
    weights: model.layers.flatMap((layer, index) => weightsOf(layer, layerName(model, index))),
  });
}
