// Random settings that train well, and the faults that can be planted in them.

/** Seeded draws (mulberry32). */
export function drawsFrom(seed) {
  let state = Math.imul(seed, 0x9e3779b1);
  const unit = () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
  const whole = (low, high) => low + Math.floor(unit() * (high - low + 1));
  return {
    whole,
    chance: (share) => unit() < share,
    pick: (list) => list[whole(0, list.length - 1)],
    normal: () => Math.sqrt(-2 * Math.log(1 - unit())) * Math.cos(2 * Math.PI * unit()),
  };
}

const list = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Each rule gives a row's target without noise. `curved` is whether a straight line falls short. */
const RULES = [
  { task: "classification", curved: false, rule: ([a, b, c]) => +(a - b + 0.5 * c > 0.4) },
  { task: "classification", curved: true, rule: ([a, b]) => +(a * b > 0) },
  { task: "classification", curved: true, rule: ([a, b]) => +(a * a + b * b > 1.4) },
  { task: "classification", curved: false, rule: ([a, b]) => (a > 0.45 ? 0 : b > 0 ? 1 : 2) },
  { task: "regression", curved: false, rule: ([a, b, c]) => 3 + 2 * a - b + c },
  { task: "regression", curved: true, rule: ([a, b]) => a * a + b },
  { task: "regression", curved: true, rule: ([a, b]) => 2 * Math.cos(1.5 * a) + 0.5 * b },
];

const BUILT_IN = [
  ["circle", "classification", true],
  ["xor", "classification", true],
  ["moons", "classification", true],
  ["gauss", "classification", false],
  ["blobs", "classification", false],
  ["plane", "regression", false],
  ["addition", "regression", false],
  ["parabola", "regression", true],
  ["sine", "regression", true],
];

/** `ceiling` is the score of knowing the rule: test accuracy, or the share of the variation explained. */
function drawData(draw) {
  const count = draw.pick([240, 300, 400]);
  const testFraction = draw.pick([0.3, 0.4, 0.5]);
  if (draw.chance(0.5)) {
    const [kind, task, curved] = draw.pick(BUILT_IN);
    return { data: { kind, count, testFraction, noise: 0 }, task, curved, ceiling: 1 };
  }
  const { task, curved, rule } = draw.pick(RULES);
  const columns = draw.whole(3, 5);
  const inputs = list(count, () => list(columns, draw.normal));
  const clean = inputs.map(rule);
  const noise = task === "regression" ? draw.pick([0, 0.2, 0.4]) : 0;
  const mean = clean.reduce((sum, value) => sum + value) / count;
  const variance = clean.reduce((sum, value) => sum + (value - mean) ** 2, 0) / count;
  const targets = clean.map((value) => value + noise * draw.normal());
  const ceiling = variance / (variance + noise ** 2);
  return { data: { kind: "table", task, inputs, targets, testFraction }, task, curved, ceiling };
}

/** Settings that a careful user might choose. Not all of them train well. */
export function drawSetting(draw) {
  const { data, ...about } = drawData(draw);
  const units = draw.pick([6, 8, 12]);
  const activation = draw.pick(["tanh", "tanh", "relu", "relu", "leaky_relu", "gelu", "elu"]);
  const norm = draw.pick(["none", "none", "none", "batch", "layer"]);
  const dropout = draw.chance(0.15) ? 0.1 : 0;
  const layers = list(draw.whole(1, 2), (index) => {
    return { units, activation, norm, dropout, residual: index > 0 && draw.chance(0.3) };
  });
  const [kind, learningRate] = draw.pick([
    ["adam", 0.01],
    ["adam", 0.01],
    ["adamw", 0.01],
    ["rmsprop", 0.003],
    ["momentum", 0.01],
    ["sgd", 0.05],
  ]);
  const epochs = draw.pick([100, 150, 200]);
  const experiment = { seed: draw.whole(1, 1e6), data, layers, optimizer: { kind, learningRate } };
  experiment.batchSize = draw.pick([10, 16, 20]);
  if (draw.chance(0.15)) experiment.l2 = draw.pick([1e-5, 1e-4]);
  if (draw.chance(0.1)) experiment.schedule = { kind: "cosine", epochs };
  if (draw.chance(0.1)) experiment.clip = 1;
  if (draw.chance(0.1) && about.task === "classification") data.labelNoise = 0.05;
  if (draw.chance(0.1)) {
    data.validationFraction = 0.15;
    experiment.stop = { patience: 30 };
  }
  return { ...about, experiment, epochs };
}

const inLayers = ({ layers }, change) => ({ layers: layers.map((layer) => ({ ...layer, ...change })) });
const withRate = ({ optimizer }, times) => ({
  optimizer: { ...optimizer, learningRate: Number((optimizer.learningRate * times).toPrecision(2)) },
});
const isPlain = ({ layers }) => layers.every(({ norm, residual }) => norm === "none" && !residual);
const isTable = ({ data }) => data.kind === "table";

/**
 * `plant` gives the change that is the fault, or nothing where the fault does not apply. A first finding names it if it
 * is of one of the `kinds`. Where a kind covers several causes, or is an effect of this one, `key` is set, and the first
 * remedy must then also change that key of the experiment.
 * A fault that brings its own data has as its healthy twin the same setting with the change `mended`.
 */
export const FAULTS = {
  "rate too high": {
    kinds: ["diverged", "unstable", "dead_units", "saturated"],
    key: "optimizer",
    plant: (draw, { experiment }) => withRate(experiment, draw.pick([100, 300, 1000])),
  },
  "rate too low": {
    kinds: ["slow"],
    key: "optimizer",
    plant: (draw, { experiment }) => withRate(experiment, draw.pick([1e-2, 1e-3, 1e-4])),
  },
  "strong penalty": {
    kinds: ["penalty"],
    plant: (draw) => draw.pick([{ l2: 1 }, { l2: 3 }, { l1: 0.3 }, { l1: 1 }]),
  },
  "zero weights": { kinds: ["symmetric"], plant: () => ({ init: { kind: "zeros" } }) },
  "huge weights": {
    kinds: ["saturated", "diverged"],
    key: "init",
    plant: (draw) => ({ init: { kind: "normal", scale: draw.pick([20, 50]) } }),
  },
  "dead ReLUs": {
    kinds: ["dead_units"],
    plant: (draw, { experiment }) =>
      experiment.layers[0].activation === "relu" && isPlain(experiment) && { init: { bias: draw.pick([-10, -20]) } },
  },
  "no bend": {
    kinds: ["linear"],
    plant: (draw, { experiment, curved }) =>
      curved && (draw.chance(0.5) ? { layers: [] } : inLayers(experiment, { activation: "identity", norm: "none" })),
  },
  "deep sigmoid": {
    kinds: ["vanishing_gradient"],
    plant: (draw, { experiment }) =>
      ["sgd", "momentum"].includes(experiment.optimizer.kind) && {
        layers: list(draw.whole(5, 7), () => ({ units: 6, activation: "sigmoid" })),
      },
  },
  "step units": {
    kinds: ["vanishing_gradient"],
    plant: (_, { experiment }) => inLayers(experiment, { activation: "step" }),
  },
  "no biases": {
    kinds: ["no_bias"],
    plant: (_, { experiment }) =>
      isPlain(experiment) && { ...inLayers(experiment, { bias: false }), output: { bias: false } },
  },
  "bounded output": {
    kinds: ["output_range"],
    plant: (draw, { task }) => task === "regression" && { output: { activation: draw.pick(["sigmoid", "tanh"]) } },
  },
  "raw units": {
    kinds: ["unscaled"],
    plant: (draw, { experiment, task }) => {
      if (!isTable(experiment)) return;
      const [scale, shift] = [draw.pick([100, 1000]), draw.pick([0, 5])];
      const raw = (value) => scale * (value + shift);
      const { inputs, targets } = experiment.data;
      const numbers = {
        inputs: inputs.map((row) => row.map(raw)),
        targets: task === "regression" ? targets.map(raw) : targets,
      };
      return { data: { ...experiment.data, ...numbers, standardize: false } };
    },
  },
  "too few units": {
    kinds: ["too_small"],
    plant: (draw, { experiment, curved }) =>
      curved && { layers: [{ units: draw.whole(1, 2), activation: experiment.layers[0].activation }] },
  },
  "heavy dropout": {
    kinds: ["penalty"],
    key: "layers",
    plant: (draw, { experiment }) => inLayers(experiment, { dropout: draw.pick([0.9, 0.95]) }),
  },
  "spent schedule": {
    kinds: ["slow"],
    key: "schedule",
    plant: (draw) => ({
      schedule: draw.pick([
        { kind: "cosine", epochs: 2 },
        { kind: "step", every: 1, factor: 0.3 },
      ]),
    }),
  },
  "tiny clip": {
    kinds: ["slow"],
    key: "clip",
    plant: (draw, { experiment }) =>
      ["sgd", "momentum"].includes(experiment.optimizer.kind) && { clip: draw.pick([1e-3, 1e-4]) },
  },
  "early stop": { kinds: ["slow"], key: "stop", plant: (draw) => ({ stop: { epochs: draw.whole(1, 2) } }) },
  "few noisy rows": {
    kinds: ["overfitting"],
    mended: { l2: 0.1 },
    plant: (draw, { experiment, task, curved }) => {
      if (!isTable(experiment) || task !== "regression" || curved) return;
      const { inputs, targets } = experiment.data;
      const idle = inputs.map((row) => [...row, ...list(12, draw.normal)]);
      const noisy = targets.map((value) => value + 2 * draw.normal());
      const data = { kind: "table", task, inputs: idle, targets: noisy, testFraction: 0.6 };
      return { data, layers: [{ units: 16, activation: "tanh" }], optimizer: { kind: "adam" }, stop: {} };
    },
  },
  "rare class": {
    kinds: ["majority"],
    mended: { classWeights: "balanced" },
    plant: (draw, { experiment, task }) => {
      if (!isTable(experiment) || task !== "classification") return;
      const targets = list(800, () => +draw.chance(0.06));
      const inputs = targets.map((label) => list(2, () => draw.normal() + label));
      return { data: { kind: "table", task, inputs, targets, testFraction: 0.5 }, batchSize: 32, stop: {} };
    },
  },
  "shuffled targets": {
    kinds: ["no_signal"],
    hasNoRemedy: true,
    plant: (draw, { experiment }) => {
      if (!isTable(experiment)) return;
      const { targets } = experiment.data;
      return { data: { ...experiment.data, targets: targets.map(() => draw.pick(targets)) } };
    },
  },
};
