import assert from "node:assert/strict";
import { test } from "node:test";
import { createTrainer } from "mlp-playground";
import { after, range } from "./support.mjs";

const table = (more) => ({
  data: {
    kind: "table",
    inputs: [
      [0, 1],
      [1, 0],
    ],
    targets: [0, 1],
    testFraction: 0,
    ...more,
  },
});
const cyclic = {};
cyclic.data = cyclic;

const REFUSED = [
  [{ layers: [{}, { activation: "rleu" }] }, "layers[1].activation", /unknown "rleu"; choose from relu, /],
  [{ epochs: 5 }, "epochs", /unknown key; allowed here: version, seed/],
  [{ layers: [{ activation: "tanh", slope: 0.1 }] }, "layers[0].slope", /steepness/],
  [{ layers: [{ units: 0 }] }, "layers[0].units", /from 1 to 1,024, got 0/],
  [{ layers: [{ units: 1025 }] }, "layers[0].units", /1,024/],
  [{ layers: [{ units: "4" }] }, "layers[0].units", /got "4"/],
  [{ layers: [4, 2] }, "layers[0]", /expected an object, got 4/],
  [{ layers: range(13).map(() => ({})) }, "layers", /limit is 12/],
  [{ layers: range(3).map(() => ({ units: 1024 })) }, "layers", /parameters; the limit is 2,000,000/],
  [{ layers: [{ activation: "rbf", width: 0 }] }, "layers[0].width", /at least/],
  [{ layers: [{ activation: "maxout", pieces: 1.5 }] }, "layers[0].pieces", /whole number/],
  [{ seed: Number.NaN }, "seed", /got NaN/],
  [{ version: 2, future: true }, "version", /newer release/],
  [{ optimizer: { learningRate: null } }, "optimizer.learningRate", /got null/],
  [{ optimizer: { learningRate: 1e39 } }, "optimizer.learningRate", /float32/],
  [{ optimizer: "sgd" }, "optimizer", /expected an object/],
  [{ batchSize: 0 }, "batchSize", /at least 1/],
  [{ shuffle: 1 }, "shuffle", /true or false/],
  [{ features: [] }, "features", /at least one/],
  [{ features: ["x1", "x1"] }, "features[1]", /twice/],
  [{ data: { kind: "sine" }, features: ["x2"] }, "features[0]", /unknown name "x2"; the names are x1, pi, /],
  [{ data: { count: 100_001 } }, "data.count", /100,000/],
  [{ data: { testFraction: 1 } }, "data.testFraction", /none of the 500 rows/],
  [{ data: { noise: -0.1 } }, "data.noise", /got -0.1/],
  [{ output: { activation: "relu" } }, "output.activation", /identity, sigmoid, softmax, tanh/],
  [{ output: { activation: "tanh" }, loss: "cross_entropy" }, "loss", /sigmoid or softmax/],
  [{ data: { kind: "plane" }, output: { activation: "softmax" } }, "output.activation", /needs classes/],
  [{ data: { kind: "plane" }, goal: { testAccuracy: 0.9 } }, "goal.testAccuracy", /no accuracy/],
  [{ data: { kind: "xor_table" }, goal: { testLoss: 0.1 } }, "goal.testLoss", /no test rows/],
  [{ goal: { trainAccuracy: 95 } }, "goal.trainAccuracy", /from 0 to 1/],
  [{ goal: null }, "goal", /got null/],
  [{ init: { bias: "zero" } }, "init.bias", /"random"/],
  [{ weights: [{ w: [[1, 2]] }] }, "weights", /expected 3 entries/],
  [{ layers: [], weights: [{ w: [[1, 2, 3]] }] }, "weights[0].w[0]", /expected 2 numbers, got 3/],
  [{ layers: [], weights: [{ w: [[1, 2]], b: [] }] }, "weights[0].b", /expected 1 number, got 0/],
  [{ changes: [{ epoch: 5, change: { seed: 2 } }] }, "changes[0].change.seed", /unknown key/],
  [{ changes: [{ change: {} }] }, "changes[0].epoch", /got nothing/],
  [table({ inputs: [[0, 1], [1]] }), "data.inputs[1]", /expected 2 numbers, got 1/],
  [table({ inputs: [] }), "data.inputs", /at least one row/],
  [table({ targets: [0] }), "data.targets", /each of the 2 rows/],
  [table({ task: "classification", targets: [0, 32] }), "data.targets[1]", /32 classes/],
  [table({ task: "classification", targets: [0, 0.5] }), "data.targets[1]", /class index/],
  [table({ inputNames: ["a"] }), "data.inputNames", /each of the 2 inputs/],
  [table({ inputs: range(100_001).map(() => [0]) }), "data.inputs", /limit is 100,000/],
  [table({ inputs: new Array(1001).fill(new Array(10_000).fill(0)) }), "data.inputs", /limit is 10,000,000/],
  [
    {
      ...table({
        inputs: [
          [1e30, 0],
          [0, 0],
        ],
        standardize: false,
      }),
      features: ["x1^2"],
    },
    "data.inputs[0]",
    /too large/,
  ],
  [{ seed: () => 1 }, "seed", /got a function/],
  [Promise.resolve({}), "", /got a Promise/],
  [[], "", /expected an experiment/],
  [null, "", /got null/],
];

for (const [experiment, path, message] of REFUSED) {
  test(`refuses ${path || "the whole"}: ${message.source}`, () =>
    assert.rejects(createTrainer(experiment), (error) => {
      assert.equal(error.constructor, Error);
      assert.equal(error.path, path);
      assert.ok(error.message.startsWith(path));
      assert.match(error.message, message);
      return true;
    }));
}

test("refuses an experiment that contains itself", () => assert.rejects(createTrainer(cyclic), /contains itself/));

test("takes what is absurd but has a meaning", async () => {
  const absurd = [
    { optimizer: { kind: "sgd", learningRate: 0 } },
    { batchSize: 1e12 },
    { data: { noise: 20 } },
    { data: { count: 1, testFraction: 0 } },
    { layers: [{ units: 1, activation: "softmax" }] },
    { layers: [{ activation: "leaky_relu", slope: -3 }] },
    { init: { kind: "normal", scale: 1e6 } },
  ];
  for (const experiment of absurd) assert.equal((await after(2, experiment)).epoch, 2, JSON.stringify(experiment));
});
