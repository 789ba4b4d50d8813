// What a lesson's claims can measure. Each is given a trained trainer, and then the arguments that the claim lists.
import { activationCurve } from "mlp-playground";
import { after, range } from "./support.mjs";

const metric = (name) => (trainer) => trainer.metrics()[name];
const weightsOf = (trainer) => trainer.save().weights;
const answers = (trainer, rows) => trainer.predict(rows).map(([answer]) => answer);
const spread = (values) => Math.max(...values) - Math.min(...values);
const largestGap = (a, b) => Math.max(...Array.from(a, (value, at) => Math.abs(value - b[at])));
const gradients = (trainer) => (trainer.layers().at(-1)?.layers ?? []).map(({ gradient }) => gradient);
const curve = (activation, from, to) => activationCurve({ layer: { activation }, from, to });

const CORNERS = [-3, 3].flatMap((x) => [-3, 3].map((y) => [x, y]));
const RINGS = [4.25, 6, 20].map((radius) =>
  range(720).map((at) => [Math.cos, Math.sin].map((of) => radius * of((at * Math.PI) / 360))),
);

export const MEASURES = {
  trainLoss: metric("trainLoss"),
  testLoss: metric("testLoss"),
  trainAccuracy: metric("trainAccuracy"),
  testAccuracy: metric("testAccuracy"),
  converged: (trainer) => Number(trainer.metrics().status === "converged"),
  epoch: metric("epoch"),
  validationRows: (trainer) => trainer.plane().validationRows,
  parameters: (trainer) => trainer.plane().parameters,
  trainingRows: (trainer) => trainer.plane().train.count,
  predict: (trainer, ...row) => answers(trainer, [row])[0],
  weight: (trainer, layer, unit, input) => weightsOf(trainer)[layer].w[unit][input],
  bias: (trainer, layer, unit) => weightsOf(trainer)[layer].b[unit],

  /** What Backpropagation shows for a training row, of a layer's first unit and first weight. */
  delta: (trainer, row, layer) => trainer.explainStep({ row }).layers[layer].deltas[0],
  gradient: (trainer, row, layer) => trainer.explainStep({ row, weight: { layer, unit: 0, input: 0 } }).weight.gradient,

  weightAfterStep: (trainer, layer, unit, input) =>
    after(1, trainer.save(), weightsOf).then((all) => all[layer].w[unit][input]),

  /** How far the next epoch moves a neuron with one weight and a bias. */
  async stepLength(trainer) {
    const [[now], [next]] = [weightsOf(trainer), await after(1, trainer.save(), weightsOf)];
    return Math.hypot(next.w[0][0] - now.w[0][0], next.b[0] - now.b[0]);
  },

  /** How far from (x, y) an optimizer ends the Landscape's race of 100 steps. */
  raceMiss(trainer, kind, learningRate, x, y) {
    const axes = [0, 1].map((input) => ({ layer: 0, unit: 0, name: "w", input }));
    const { race } = trainer.landscape({ axes, race: { learningRate, steps: 100 }, side: 2 });
    const racer = race.find(({ optimizer }) => optimizer === kind);
    return Math.hypot(racer.x.at(-1) - x, racer.y.at(-1) - y);
  },

  /** The share of the loss that Landscape's best step downhill removes. */
  downhillGain: (trainer) => trainer.landscape({ axes: "path", side: 2, work: 1 }).downhill,

  /** How much the units of the first layer differ in any one weight. */
  unitSpread(trainer) {
    const { w } = weightsOf(trainer)[0];
    return Math.max(...w[0].map((_, input) => spread(w.map((unit) => unit[input]))));
  },

  /** The factor by which a hidden layer after the first multiplies the size of the signal, as a geometric mean. */
  layerGain(trainer) {
    const traces = CORNERS.map((corner) => trainer.trace(corner).layers.slice(0, -1));
    const size = (layer) => Math.hypot(...traces.flatMap((layers) => [...layers.at(layer).values]));
    return (size(-1) / size(0)) ** (1 / (traces[0].length - 1));
  },

  /** How many weights these layers have, biases aside. */
  weightsOf: (trainer, ...layers) => layers.flatMap((layer) => weightsOf(trainer)[layer].w.flat()).length,

  /** The share of weights that are exactly zero. */
  zeroWeights(trainer) {
    const all = weightsOf(trainer).flatMap(({ w }) => w.flat());
    return all.filter((weight) => weight === 0).length / all.length;
  },

  deadUnits: (trainer) =>
    trainer
      .experiment()
      .layers.flatMap(({ units }, layer) => range(units).filter((unit) => trainer.unit({ layer, unit, side: 2 }).dead))
      .length,

  /** The output's gradient over the first layer's. */
  gradientFade: (trainer) => gradients(trainer).at(-1) / gradients(trainer)[0],
  /** The last hidden layer's gradient over the first's. */
  hiddenFade: (trainer) => gradients(trainer).at(-2) / gradients(trainer)[0],
  hiddenGradient: (trainer) => Math.max(...gradients(trainer).slice(0, -1)),

  /** 1 if the centre is of class 1, and a whole ring around it of class 0. */
  encloses: (trainer) =>
    Number(
      answers(trainer, [[0, 0]])[0] > 0.5 &&
        RINGS.some((ring) => answers(trainer, ring).every((answer) => answer < 0.5)),
    ),

  /** How much the answer differs across the circle's data. */
  answerSpread: (trainer) => spread(answers(trainer, [[0, 0], ...CORNERS])),

  /** How far the output's sum at the centre is from its mean at the corners. A linear map has none. */
  curvature(trainer) {
    const sum = (row) => trainer.trace(row).layers.at(-1).sums[0];
    return Math.abs(sum([0, 0]) - CORNERS.reduce((total, corner) => total + sum(corner), 0) / CORNERS.length);
  },

  /** How much the answer changes along lines on which the first unit's sum is constant. */
  changeAlongFirstUnit(trainer) {
    const [a, b] = weightsOf(trainer)[0].w[0];
    const moved = CORNERS.map(([x, y]) => [x + b, y - a]);
    return largestGap(trainer.predict(CORNERS).flat(), trainer.predict(moved).flat());
  },

  /** How many different units of the first layer take over 90% of it in some quadrant. */
  quadrantOwners(trainer) {
    const owners = CORNERS.map((corner) => trainer.trace(corner).layers[0].values.findIndex((value) => value > 0.9));
    return new Set(owners.filter((unit) => unit >= 0)).size;
  },

  worstMissOfSquare(trainer) {
    const xs = range(401).map((at) => at / 100 - 2);
    const rows = xs.map((x) => [x]);
    const squares = xs.map((x) => x * x);
    return largestGap(answers(trainer, rows), squares);
  },

  /** How far an output weight's gradient is from the output's δ times the hidden output, on the worst row. */
  updateMismatch(trainer) {
    const steps = range(4).map((row) => trainer.explainStep({ row, weight: { layer: 1, unit: 0, input: 0 } }));
    const products = steps.map(({ layers: [hidden, output] }) => output.deltas[0] * hidden.values[0]);
    const actual = steps.map(({ weight }) => weight.gradient);
    return largestGap(actual, products);
  },

  valueAt: async (_, activation, z) => (await curve(activation, z, z)).value[0],
  steepestSlope: async (_, activation) => Math.max(...(await curve(activation, -4, 4)).slope),

  /** The largest difference between tanh(z) and 2σ(2z) − 1. */
  async tanhAgainstSigmoid() {
    const rescaled = (await curve("sigmoid", -8, 8)).value.map((value) => 2 * value - 1);
    return largestGap((await curve("tanh", -4, 4)).value, rescaled);
  },
};
