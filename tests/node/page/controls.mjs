// What each control does on the page, and where an experiment shows its value. It is written apart from the core's
// own table, so that the two can be held against each other.

const hasSliders = ({ data }) => !["xor_table", "table"].includes(data.kind);
const inputsOf = ({ data }) => (data.kind === "sine" ? 1 : 2);
const classesOf = ({ data }) => ({ blobs: 3, plane: 0, sine: 0 })[data.kind] ?? 2;

const rowsOf = (shift) => [0, 1, 2, 3, 4, 5, 6, 7].map((x) => [x / 4, (x % 3) + shift]);
const TABLES = [0, 1].map((shift) => ({ kind: "table", inputs: rowsOf(shift), targets: [0, 1, 0, 1, 1, 0, 0, 1] }));
// A gap is NaN inside the core, where it must still equal itself.
TABLES[1].inputs[2][0] = null;
TABLES[1].groupCopies = true;

const ofData = (key, values) => ({
  values,
  read: ({ data }) => data[key],
  change: (value, { data }) => ({ data: { ...data, [key]: value } }),
  occasion: (experiment) => hasSliders(experiment) || undefined,
});
/** A setting that an experiment leaves out while it has the value `off`. */
const optional = (setting, off, rest) => ({
  ...setting,
  read: (experiment) => setting.read(experiment) ?? off,
  ...rest,
});
const ofKey = (key, values, rest) => ({
  values,
  read: (experiment) => experiment[key],
  change: (value) => ({ [key]: value }),
  ...rest,
});
const ofOptimizer = (key, values) => ({
  values,
  read: ({ optimizer }) => optimizer[key],
  change: (value) => ({ optimizer: { [key]: value } }),
});
const ofLayer = (control, index, key, values) => ({
  control,
  values,
  layer: index,
  read: ({ layers }) => layers[index]?.[key],
  change(value, { layers }) {
    const { units, bias } = layers[index];
    return {
      layers: layers.with(index, { ...(key === "activation" ? { units, bias } : layers[index]), [key]: value }),
    };
  },
  occasion: ({ layers }) => layers[index]?.[key] !== undefined || undefined,
});

const FORMULAS = { "z * sigmoid(a * z)": { a: 1 }, "b * abs(z)": { b: 0.5 } };

/** Its value is a name, or a formula. */
function ofActivation(index) {
  const named = ofLayer("activation", index, "activation", ["tanh", "relu", "prelu", "rbf", ...Object.keys(FORMULAS)]);
  return {
    ...named,
    read: (experiment) => experiment.layers[index]?.formula ?? named.read(experiment),
    change(value, experiment) {
      const learned = FORMULAS[value];
      const { layers } = named.change(learned ? "formula" : value, experiment);
      return { layers: learned ? layers.with(index, { ...layers[index], formula: value, learned }) : layers };
    },
  };
}

function ofOperation(index, key, values, suits = () => true) {
  const occasion = ({ layers }) => layers[index] && true;
  return {
    ...ofLayer(key, index, key, values),
    read: ({ layers }) => layers[index] && (layers[index][key] ?? values[0]),
    occasion,
    suits: (value, experiment) =>
      value === values[0] || !occasion(experiment) || suits(experiment.layers[index], experiment),
  };
}

/** `occasion` is equal for experiments in which one value means the same, and undefined where it means nothing. */
const SETTINGS = {
  dataset: {
    values: ["circle", "xor_table", "gauss", "blobs", "plane", "sine"],
    read: ({ data }) => data.kind,
    change: (kind) => ({ data: { kind } }),
    occasion: ({ data }) => !["table", "formula"].includes(data.kind) || undefined,
    isAlwaysOffered: true,
  },
  ownData: {
    values: [...TABLES, { kind: "formula", formula: "x2 > sin(x1)" }],
    read: ({ data }) => (data.inputs ? data : data.formula),
    change: (data) => ({ data }),
    occasion: () => undefined,
    isAlwaysOffered: true,
  },
  noise: ofData("noise", [0, 0.1, 0.3]),
  count: ofData("count", [12, 20]),
  testFraction: ofData("testFraction", [0, 0.25, 0.5]),
  validationFraction: optional(ofData("validationFraction", [0, 0.25]), 0),
  labelNoise: optional(ofData("labelNoise", [0, 0.3]), 0, {
    occasion: (experiment) => (hasSliders(experiment) && classesOf(experiment) > 0) || undefined,
  }),
  standardize: { ...ofData("standardize", [true, false]), occasion: ({ data }) => data.kind !== "table" || undefined },
  features: ofKey("features", [["x1"], ["x1", "x2"], ["x2", "x1^2"], ["cos(2 * x1)"]], { occasion: inputsOf }),
  layers: {
    values: [0, 1, 2, 3],
    read: ({ layers }) => layers.length,
    change: (length, { layers }) => ({ layers: Array.from({ length }, (_, at) => layers[at] ?? {}) }),
  },
  ...Object.fromEntries(
    [0, 1, 2].flatMap((index) => [
      [`units${index + 1}`, ofLayer(`units${index + 1}`, index, "units", [1, 2, 3])],
      [`activation${index + 1}`, ofActivation(index)],
      [`bias${index + 1}`, ofLayer("bias", index, "bias", [true, false])],
      [
        `norm${index + 1}`,
        ofOperation(index, "norm", ["none", "batch", "layer"], ({ activation }) => activation !== "rbf"),
      ],
      [`dropout${index + 1}`, ofOperation(index, "dropout", [0, 0.5])],
      [
        `residual${index + 1}`,
        ofOperation(
          index,
          "residual",
          [false, true],
          ({ units }, { layers, features }) => units === (layers[index - 1]?.units ?? features.length),
        ),
      ],
    ]),
  ),
  output: {
    values: ["sigmoid", "tanh", "identity", "softmax"],
    read: ({ output }) => output.activation,
    change: (activation, { output }) => ({ output: { ...output, activation } }),
    occasion: classesOf,
  },
  loss: ofKey("loss", ["mse", "half_mse", "cross_entropy"], {
    occasion: classesOf,
    suits: (loss, { output }) => loss !== "cross_entropy" || ["sigmoid", "softmax"].includes(output.activation),
  }),
  goal: ofKey("goal", [{}, { trainLoss: 0.5 }, { testAccuracy: 0.8 }], {
    read: ({ goal }) => goal ?? {},
    suits: (goal, experiment) => !goal.testAccuracy || (classesOf(experiment) > 0 && experiment.data.testFraction > 0),
  }),
  optimizer: ofOptimizer("kind", ["sgd", "adam"]),
  learningRate: ofOptimizer("learningRate", [0.01, 0.3, 1e30]),
  optimizerOptions: optional(ofOptimizer("beta1", [0.9, 0.5]), 0.9, {
    occasion: ({ optimizer }) => optimizer.kind === "adam" || undefined,
  }),
  batchSize: ofKey("batchSize", [1, 3, 10], {
    suits: (size, { layers }) => size > 1 || layers.every(({ norm }) => norm !== "batch"),
  }),
  schedule: optional(ofKey("schedule", [{ kind: "constant" }, { kind: "cosine", epochs: 4 }]), { kind: "constant" }),
  clip: optional(ofKey("clip", [0, 0.1]), 0),
  classWeights: optional(ofKey("classWeights", ["none", "balanced"]), "none", {
    suits: (weights, experiment) => weights === "none" || classesOf(experiment) > 0,
  }),
  stop: optional(
    ofKey("stop", [{}, { epochs: 3 }, { patience: 1 }]),
    {},
    {
      suits: ({ patience }, { data }) => !patience || data.validationFraction > 0,
    },
  ),
  l2: ofKey("l2", [0, 0.1]),
  init: ofKey(
    "init",
    ["he", "auto"].map((kind) => ({ kind, scale: 1, bias: 0 })),
  ),
  shuffle: ofKey("shuffle", [true, false]),
  seed: ofKey("seed", [1, 2]),
};

export const settings = Object.entries(SETTINGS).map(([name, setting]) => ({
  name,
  control: name,
  occasion: () => true,
  suits: () => true,
  ...setting,
}));
