import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { catalog } from "mlp-playground";
import { after, withActivation } from "./support.mjs";

const { activations, optimizers, outputs, losses } = await catalog();

/** The terms are float32, so a result may be off by a few of the last bits of the largest. */
function assertSum(result, terms, what) {
  const total = terms.reduce((sum, term) => sum + term);
  const slack = 1e-5 * Math.max(...terms.map(Math.abs)) + 1e-15;
  assert.ok(Math.abs(result - total) <= slack, `${what}: ${terms.join(" + ")} is ${total}, not ${result}`);
}

const endings = outputs.flatMap((activation) =>
  losses
    .filter((loss) => !loss.needsProbabilities || ["sigmoid", "softmax"].includes(activation))
    .map(({ name }) => ({ output: { activation }, loss: name })),
);

const situations = fc.record({
  ending: fc.constantFrom(...endings),
  kind: fc.constantFrom("blobs", "moons", "xor_table"),
  l1: fc.constantFrom(0, 0.01, 30),
  l2: fc.constantFrom(0, 0.1),
  earlier: fc.constantFrom(...optimizers.map(({ name }) => name)),
  operations: fc.record({ norm: fc.constantFrom("batch", "layer"), dropout: fc.constant(0.3) }, { requiredKeys: [] }),
  training: fc.record({ clip: fc.constant(0.05), classWeights: fc.constant("balanced") }, { requiredKeys: [] }),
  epochs: fc.nat(2),
  seed: fc.nat(1000),
  row: fc.nat(3),
  input: fc.nat(1),
});

for (const { name: activation } of activations) {
  test(`a step's arithmetic comes out right with ${activation}, for every optimizer and penalty`, async () => {
    for (const { name: optimizer } of optimizers) {
      const holds = ({ ending, kind, l1, l2, earlier, operations, training, epochs, seed, row, input }) => {
        const own = { ...operations, ...(activation === "rbf" && { norm: "none" }) };
        const layers = withActivation(activation, [3, 3]).layers.map((layer, at) => ({
          ...layer,
          ...own,
          residual: at + (seed % 2) > 1,
        }));
        const start = { layers, ...ending, ...training, data: { kind, count: 50 }, seed };
        return after(epochs, { ...start, optimizer: { kind: earlier, learningRate: 0.003 } }, (trainer) => {
          trainer.update({ optimizer: { kind: optimizer, learningRate: 0.02 }, l1, l2 });
          for (const layer of [0, 1, 2]) {
            const piece = activation === "maxout" && layer < 2 ? seed % 2 : 0;
            const { weight } = trainer.explainStep({ row, weight: { layer, unit: 0, piece, input } });
            const {
              before,
              factors,
              gradient,
              learningRate,
              direction,
              l1Pull = 0,
              otherRows = 0,
              clipFactor = 1,
              decay = 0,
            } = weight;
            const product = factors.reduce((total, { value }) => total * value, 1);
            // RBF's kernel subtracts δ × weight from δ × input, and so rounds at the size of those.
            const cancelled = factors[2]?.name === "offset" ? factors[0].value * factors[1].value * before : 0;
            assertSum(gradient, [product, otherRows, cancelled, -cancelled], "gradient");
            assert.deepEqual(["otherRows" in weight, "decay" in weight], [own.norm === "batch", optimizer === "adamw"]);
            assert.deepEqual([learningRate, weight.l2?.strength ?? 0, "l1Pull" in weight], [0.02, l2, l1 > 0]);
            if (l2 > 0) assertSum(weight.l2.gradient, [clipFactor * gradient, l2 * before], "gradient with L2");
            if (optimizer === "sgd") assertSum(direction, [weight.l2?.gradient ?? clipFactor * gradient], "direction");
            assertSum(weight.after, [before, -decay, -learningRate * direction, -l1Pull], "update");
          }
        });
      };
      await fc.assert(fc.asyncProperty(situations, holds), { seed: 1, numRuns: 25 });
    }
  });
}

test("an RBF unit that is fed 0 has the factor −weight", () =>
  after(0, { data: { kind: "xor_table" }, layers: [{ units: 2, activation: "rbf" }] }, (trainer) => {
    const { features, weight } = trainer.explainStep({ row: 0, weight: { layer: 0, unit: 0, input: 0 } });
    assert.equal(features[0], 0);
    assert.deepEqual(weight.factors.at(-1), { name: "offset", value: -weight.before });
  }));
