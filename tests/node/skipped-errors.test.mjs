// Behind a wide ReLU layer, training leaves out the errors of the units that are off.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createTrainer } from "mlp-playground";

async function weightsAfter(epochs, experiment) {
  const trainer = await createTrainer(experiment);
  trainer.train(epochs);
  const { weights } = trainer.save();
  trainer.dispose();
  return weights;
}

for (const extras of [{}, { dropout: 0.3 }, { norm: "layer" }, { norm: "batch" }, { residual: true, dropout: 0.3 }]) {
  test(`ReLU trains as a leaky ReLU of slope 0, which leaves out no error, with ${JSON.stringify(extras)}`, async () => {
    const trained = (activation) =>
      weightsAfter(2, {
        data: { kind: "moons", count: 100 },
        layers: [{ ...extras, residual: false }, extras, extras].map((own) => ({ units: 101, ...activation, ...own })),
        batchSize: 7,
      });
    assert.deepEqual(await trained({ activation: "relu" }), await trained({ activation: "leaky_relu", slope: 0 }));
  });
}

test("above a negative threshold, a unit whose value is zero still learns", async () => {
  const layer = { units: 100, activation: "relu", threshold: -1 };
  const [first] = await weightsAfter(1, {
    data: {
      kind: "table",
      task: "regression",
      inputs: [[0], [0], [0], [0]],
      targets: [1, 1, 1, 2],
      testFraction: 0,
      standardize: false,
    },
    layers: [layer, layer],
    init: { bias: 0 },
    batchSize: 1,
  });
  assert.ok(first.b.every((bias) => bias !== 0));
});
