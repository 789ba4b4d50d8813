// Experiments that every export format must reproduce. They follow the catalog, so a new entry is covered at once.
import { catalog } from "mlp-playground";
import { after, range } from "./support.mjs";

const { activations, features, outputs, losses, optimizers } = await catalog();

/** Without shuffling, another framework sees the same batches. The last of them is short. */
const BASE = {
  data: { kind: "circle", count: 46 },
  layers: [{ units: 5 }],
  optimizer: { kind: "sgd", learningRate: 0.02 },
  init: { bias: "random" },
  shuffle: false,
};

export const HOSTILE_NAMES = [
  'say "hi"',
  "it's ''' and \"\"\"",
  "two\nlines\r\nand\u2028more",
  "</script><!--",
  "back\\slash \\N{x} \\",
  "=1+1",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it must not be evaluated.
  "${x} {x} `x` */ $& # %s",
  "größe 😀 \u202e \u{e0041} \u0000 \u0085",
];

const wave = (row, column) => Math.sin(row * (column + 1.7) + column);

function table(columns, target, rest = {}) {
  const inputs = range(30).map((row) => range(columns).map((column) => 10 * column + (column + 1) * wave(row, column)));
  return { kind: "table", inputs, targets: inputs.map(target), ...rest };
}

const prices = table(3, ([a, b]) => 250_000 + 40_000 * a - 900 * b);

/** A column that lies within `spread` of `centre` and decides the class, beside an ordinary one. */
export function farFromZero(centre, spread, round = (value) => value) {
  const inputs = range(60).map((row) => [round(centre + spread * wave(row, 0)), wave(row, 1)]);
  return { kind: "table", inputs, targets: inputs.map(([first]) => Number(first > centre)) };
}

function withGaps(data) {
  const inputs = data.inputs.map((row, at) => row.map((value, column) => ((at + 3 * column) % 4 ? value : null)));
  return { ...data, inputs };
}

const timestamps = farFromZero(1.7e9, 1000, Math.round);
const arrivals = { task: "regression", targets: timestamps.inputs.map(([time]) => time + 60) };

/** Beside 1.7e9, a relative tolerance would let any answer pass. */
export const inSpreads = (outputs) => outputs.map(([time]) => (time - 1.7e9) / 1000);

function activationCases({ name, options, hasBias }) {
  const layers = (settings) => ({ layers: [5, 3].map((units) => ({ units, activation: name, ...settings })) });
  const withOption = (option, value) => [`${name}, ${option.name} ${value}`, layers({ [option.name]: value })];
  return [
    [name, layers({})],
    ...(hasBias ? [[`${name} without biases`, { ...layers({ bias: false }), output: { bias: false } }]] : []),
    ...options.map((option) => withOption(option, option.default + 3 * option.step)),
  ];
}

function outputCases(activation) {
  const tasks = { circle: 2, blobs: 3, ...(activation !== "softmax" && { sine: 0 }) };
  const givesProbabilities = ["sigmoid", "softmax"].includes(activation);
  return Object.entries(tasks).flatMap(([kind, classes]) =>
    losses
      .filter((loss) => !loss.needsProbabilities || (givesProbabilities && classes > 0))
      .map(({ name }) => [
        `${activation} output with ${name} on ${kind}`,
        { data: { kind, count: 46 }, output: { activation }, loss: name },
      ]),
  );
}

const mixed = [
  { units: 4, activation: "prelu" },
  { units: 3, activation: "rbf", width: 3 },
];
const featuresFor = (inputs) => features.filter((feature) => feature.inputs <= inputs).map(({ name }) => name);

const typed = (formula, learned) => ({ units: 4, activation: "formula", formula, learned });
/** Names that Python, JavaScript or the scripts themselves have a use for. */
const TAKEN_NAMES = { w: 1, b: 0.1, lambda: 0.9, units: 0.2, torch: 0.3, x: -0.2, unit: 0.1, Unit: 0.4 };
const TYPED_FEATURES = [
  "erf(x1) - sigmoid(2 * x2)",
  "log(1 + exp(x1)) / 3",
  "-x2^2 / 9 + cos(x1) * tanh(x2)",
  "min(x1, 0.1) + max(x1, x2)",
  "sqrt(abs(x1)) * log(2 + sin(x2)) + 1.5^x1 * exp(-2)",
];

const CHANGES = [
  [
    "formulas with learned names",
    { layers: [typed("z * sigmoid(a * z)", { a: 1 }), typed("z + sin(a * z)^2 / a", { a: 1.5 })] },
  ],
  [
    "formulas with every function",
    {
      layers: [
        typed("erf(z) + cos(z) * exp(-z^2) - min(z, 0) / 4"),
        typed("max(-1, z) - log(1 + exp(-z)) + 1e-20 * 1e20^tanh(z / 99)"),
        typed("(-z)^3 / (1 + abs(z))^a - (sqrt(2 + z^2) - -2^-1) * log(pi) + min(a, sin(a)) * log(a)", {
          a: 2.5,
          idle: 1,
        }),
        typed("z"),
      ],
    },
  ],
  [
    "a formula with names that are taken",
    { layers: [typed("lambda * tanh(w * z + b) + units * torch * z + x * unit - Unit", TAKEN_NAMES)] },
  ],
  [
    "a formula with a norm and a skip",
    {
      layers: [
        { units: 4 },
        { ...typed("gain * tanh(z) + shift", { gain: 1, shift: 0 }), norm: "layer", residual: true },
      ],
    },
  ],
  ["typed data", { data: { kind: "formula", formula: "x2 > sin(x1)", count: 46 } }],
  ["typed features", { features: TYPED_FEATURES, layers: [typed("erf(z)")] }],
  ["typed features of a table", { data: table(5, (_, row) => row % 3), features: ["x4 * x5", "x1"] }],
  ...activations.flatMap(activationCases),
  ...outputs.flatMap(outputCases),
  ...optimizers.flatMap(({ name }) => [
    [name, { optimizer: { kind: name } }],
    [`${name} with penalties`, { optimizer: { kind: name }, layers: mixed, l1: 0.01, l2: 0.02 }],
  ]),
  ...["batch", "layer"].flatMap((norm) => [
    // Keras's running variance is the batch's own, and PyTorch's the unbiased one. They meet in large batches.
    [
      `${norm} norm`,
      { data: { count: 1202 }, batchSize: 300, layers: [{ norm }, { norm, activation: "maxout", bias: false }] },
    ],
    [`${norm} norm in small batches`, { batchSize: 11, layers: [{ norm, activation: "prelu" }], l2: 0.02 }],
  ]),
  [
    "skips",
    {
      layers: [
        { units: 2, residual: true, activation: "softmax" },
        { units: 5 },
        { units: 5, residual: true, norm: "layer", activation: "identity" },
        { units: 5, residual: true, activation: "prelu" },
      ],
    },
  ],
  [
    "dropout",
    {
      layers: [
        { units: 30, dropout: 0.5 },
        { units: 30, dropout: 0.2, residual: true, norm: "batch" },
      ],
    },
  ],
  ["other momentum", { optimizer: { kind: "momentum", momentum: 0.5 } }],
  [
    "other betas and decay",
    { optimizer: { kind: "adamw", beta1: 0.6, beta2: 0.9, weightDecay: 2 }, layers: [{ norm: "layer" }] },
  ],
  ["a step schedule with L1", { schedule: { kind: "step", every: 2, factor: 0.2 }, l1: 0.05 }],
  ["a cosine schedule that ends", { schedule: { kind: "cosine", epochs: 2 } }],
  ["clipping", { clip: 0.05, optimizer: { kind: "sgd", learningRate: 0.5 } }],
  ["two uneven classes, balanced", { data: table(2, (_, row) => Number(row % 5 === 0)), classWeights: "balanced" }],
  [
    "three uneven classes, balanced",
    {
      data: table(2, (_, row) => Math.min(row % 6, 2)),
      classWeights: "balanced",
      loss: "half_mse",
      output: { activation: "tanh" },
    },
  ],
  ["a stop at an epoch", { stop: { epochs: 2 } }],
  [
    "early stopping",
    {
      data: { count: 46, validationFraction: 0.2, labelNoise: 0.6 },
      classWeights: "balanced",
      optimizer: { kind: "sgd", learningRate: 0.1 },
      stop: { patience: 1 },
    },
  ],
  ["L1 alone", { l1: 0.05 }],
  ["L2 alone, before a step", { l2: 0.1, layers: [{}, { activation: "step" }] }],
  [
    "negative options",
    {
      layers: [
        { activation: "leaky_relu", slope: -0.3 },
        { activation: "relu", threshold: -0.5 },
        { activation: "elu", alpha: -0.5 },
        { activation: "sigmoid", steepness: -2 },
        { activation: "tanh", steepness: -2 },
      ],
    },
  ],
  ["one activation with several options", { layers: [2, 1, 3].map((steepness) => ({ steepness })) }],
  ["maxout of one piece and one unit", { layers: [{ units: 1, activation: "maxout", pieces: 1 }] }],
  ["a wide rbf layer", { layers: [{ units: 40 }, { units: 30, activation: "rbf", width: 5 }] }],
  ["no hidden layer", { layers: [] }],
  ["no test rows", { data: { kind: "xor_table" } }],
  ["every feature", { features: featuresFor(2).reverse() }],
  ["every feature, standardized", { features: featuresFor(2), data: { kind: "bumps", count: 46, standardize: true } }],
  ["every feature of one input", { features: featuresFor(1), data: { kind: "sine", count: 46 } }],
  ["one computed feature", { features: ["x1*x2"] }],
  ["swapped columns", { features: ["x2", "x1"] }],
  ["some of a table's columns", { data: table(5, (_, row) => row % 3), features: ["x4", "x1", "x5"] }],
  ["a standardized target", { data: prices }],
  ["gaps", { data: withGaps(prices) }],
  [
    "gaps, unscaled",
    { data: withGaps(table(2, (_, row) => row % 3, { standardize: false })), features: ["x2", "sin(x1)"] },
  ],
  ["gaps among timestamps", { data: withGaps(timestamps) }],
  [
    "a constant column and one far from zero",
    { data: { ...prices, inputs: prices.inputs.map(([a, b]) => [a, 7, 2 ** 23 + Math.round(b)]) } },
  ],
  ["timestamps", { data: timestamps }],
  ["timestamps, with every feature", { data: timestamps, features: featuresFor(2) }],
  ["the sine of a raw timestamp", { data: { ...timestamps, standardize: false }, features: ["sin(x1)", "x2"] }],
  ["timestamps, with typed features", { data: timestamps, features: TYPED_FEATURES }],
  ["latitudes", { data: farFromZero(48.8566, 0.002) }],
  ["a target far from zero", { data: { ...farFromZero(0, 1), ...arrivals } }],
  ["timestamps in and out", { data: { ...timestamps, ...arrivals } }],
  ["a change at epoch 0", { changes: [{ epoch: 0, change: { l2: 0.1, batchSize: 1000 } }] }],
  [
    "hostile names",
    {
      data: table(HOSTILE_NAMES.length, (_, row) => row % HOSTILE_NAMES.length, {
        inputNames: HOSTILE_NAMES,
        targetName: HOSTILE_NAMES.join(""),
        classes: HOSTILE_NAMES,
      }),
    },
  ],
];

function rowsFor({ data }) {
  const inputs = data.kind === "sine" ? 1 : 2;
  return data.inputs ?? range(24).map((row) => range(inputs).map((column) => 6 * wave(row + 1, column)));
}

/** Trains an experiment a little, so that learned parameters have left their starting values. */
export function trained(experiment, epochs = 5) {
  return after(epochs, experiment, (trainer) => {
    const saved = trainer.save();
    const rows = rowsFor(saved);
    return { saved, rows, expected: trainer.predict(rows), metrics: trainer.metrics() };
  });
}

export const CASES = [];
for (const [name, change] of CHANGES) CASES.push({ name, ...(await trained({ ...BASE, ...change })) });

export const caseNamed = (name) => CASES.find((item) => item.name === name);
