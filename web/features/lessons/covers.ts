// The picture on each lesson's card. Most are of one of the lesson's own scenes, whose step is counted from 1.
import { activations, answer, contours, digits, losses, network, type Sketch } from "./sketches.ts";

const sixLayers = (layer: object) => ({ layers: Array(6).fill({ units: 6, activation: "sigmoid", ...layer }) });

export const COVERS: Record<string, Sketch> = {
  "one-neuron": network(1, 50),
  "gradient-descent": contours(3, 60, { name: "b" }),
  linear: answer(6, 50),
  backpropagation: network(7, 20),
  circle: answer(1, 60),
  parabola: answer(2, 0),
  optimizers: contours(2, 0, { name: "w", input: 1 }),
  overfitting: answer(1, 300),
  dropout: answer(1, 500),
  xor: answer(1, 3000),
  "output-and-loss": answer(5, 60),
  vanishing: activations({ activation: "sigmoid" }, { activation: "tanh" }),
  "dying-relu": activations({ activation: "leaky_relu", slope: 0.15 }, { activation: "relu" }),
  initialization: network(1, 60),
  norms: losses(1, 100, [{}, sixLayers({ norm: "batch" })]),
  digits,
  "fair-contest": answer(1, 250),
  "gelu-digits": activations({ activation: "relu" }, { activation: "elu" }, { activation: "gelu" }),
  invent: activations({ activation: "formula", formula: "z / 2 + sin(2 * z) / 2" }),
  maxout: answer(1, 200),
  "unusual-units": answer(4, 60),
};
