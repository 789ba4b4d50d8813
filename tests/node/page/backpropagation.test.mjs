import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { catalog } from "mlp-playground";
import { after } from "../support.mjs";
import { importSource } from "./source.mjs";

const { equations } = await importSource("web/features/one-step/equations.ts");
const { optimizers, outputs, losses } = await catalog();

function shownFor(trainer, request, kind = "sgd") {
  const step = trainer.explainStep(request);
  const optimizer = optimizers.find(({ name }) => name === kind);
  return equations(step, step.weight, { phase: "update", column: 0 }, optimizer, "point");
}

const OPERATORS = { "×": "*", "−": "-", ")²": ")**2" };

/** Works out the left side as a reader would. The slack is a few of float32's last bits in the largest term. */
function assertHolds(equation) {
  const equals = equation.indexOf("=");
  const left = equation.slice(0, equals);
  const source = left.map((part) => OPERATORS[part] ?? (part.symbol ? `(${part.value})` : part)).join(" ");
  const slack = 1e-5 * Math.max(...left.map(({ value = 0 }) => Math.abs(value)));
  const { symbol, value } = equation[equals + 1];
  assert.ok(Math.abs(Function(`return ${source}`)() - value) <= slack + 1e-12, `${source} is not ${symbol}, ${value}`);
}

const endings = outputs.flatMap((activation) =>
  losses
    .filter((loss) => !loss.needsProbabilities || ["sigmoid", "softmax"].includes(activation))
    .map(({ name }) => ({ output: { activation }, loss: name })),
);

const networks = (...activations) =>
  fc
    .record({
      activation: fc.constantFrom(...activations),
      own: fc.record(
        { norm: fc.constantFrom("batch", "layer"), dropout: fc.constant(0.3), bias: fc.constant(false) },
        { requiredKeys: [] },
      ),
      residual: fc.boolean(),
      ending: fc.constantFrom(...endings),
      kind: fc.constantFrom("blobs", "moons"),
      classWeights: fc.constantFrom("none", "balanced"),
      seed: fc.nat(1000),
    })
    .map(({ activation, own, residual, ending, kind, ...rest }) => {
      const layer = { units: 4, activation, ...own, ...(activation === "rbf" && { norm: "none", bias: false }) };
      const data = { kind, count: 50 };
      return { layers: [layer, { ...layer, residual }], data, init: { bias: 0.1 }, ...ending, ...rest };
    });

const training = fc.record({
  optimizer: fc.constantFrom(...optimizers.map(({ name }) => ({ kind: name, learningRate: 0.01 }))),
  l1: fc.constantFrom(0, 0.01),
  l2: fc.constantFrom(0, 0.1),
  clip: fc.constantFrom(0, 0.05),
});

test("every equation that Backpropagation shows holds as it is written", () => {
  const holds = (network, settings) =>
    after(1, { ...network, ...settings }, (trainer) => {
      for (const layer of [0, 1, 2]) {
        const piece = Number(layer < 2 && network.layers[0].activation === "maxout");
        shownFor(trainer, { row: 3, weight: { layer, piece } }, settings.optimizer.kind).forEach(assertHolds);
      }
    });
  const all = networks("relu", "tanh", "softmax", "maxout", "rbf", "prelu");
  return fc.assert(fc.asyncProperty(all, training, holds), { seed: 1, numRuns: 300 });
});

test("the symbols stand over the derivatives that central differences give", () => {
  const NUDGE = 0.002;
  const holds = (network, layer) =>
    after(0, network, async (trainer) => {
      const request = { weight: trainer.explainStep({ weight: { layer } }).weight.address };
      const { unit, input } = request.weight;
      const termsOf = (run) =>
        Object.fromEntries(shownFor(run, request).flatMap((parts) => parts.map((one) => [one.symbol, one.value])));
      const nudged = (by) => {
        const { weights } = trainer.save();
        weights[layer].w[unit][input] += by;
        return after(0, { ...network, weights }, (run) => ({ ...termsOf(run), L: run.explainStep().loss }));
      };
      const [at, above, below] = [termsOf(trainer), await nudged(NUDGE), await nudged(-NUDGE)];
      const change = (name) => (above[name] - below[name]) / (2 * NUDGE);
      // Under batch norm the weight also acts through the other rows, which the chain of this row leaves out.
      const isAlone = network.layers[0].norm !== "batch";
      for (const [symbol, value] of Object.entries(at)) {
        const [, factor, of, by] = /^(−2 )?∂(\w)\/∂(\w)/.exec(symbol) ?? [];
        if (!of || (of === "L" && by !== "w" && !isAlone)) continue;
        const [chained, measured] = [(value / (factor ? -2 : 1)) * change(by), change(of)];
        assert.ok(
          Math.abs(chained - measured) < 0.002 + 0.02 * Math.abs(measured),
          `${symbol}: ${chained}, ${measured}`,
        );
      }
    });
  const smooth = networks("tanh", "gelu", "softmax", "rbf");
  return fc.assert(fc.asyncProperty(smooth, fc.nat(2), holds), { seed: 1, numRuns: 150 });
});

test("on pictures, the weight that is followed at first has a gradient", () =>
  after(
    0,
    { data: { kind: "digits", count: 100, testCount: 0 }, layers: [{ units: 32, activation: "relu" }] },
    (trainer) => {
      for (let row = 0; row < 20; row++) {
        const request = { row, weight: { layer: 0 } };
        assert.notEqual(trainer.explainStep(request).weight.gradient, 0);
        shownFor(trainer, request).slice(0, 2).forEach(assertHolds);
      }
    },
  ));
