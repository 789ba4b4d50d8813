import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import fc from "fast-check";
import { catalog, createTrainer } from "mlp-playground";
import { after, assertClose } from "./support.mjs";

const { activations, datasets, optimizers, initializers } = await catalog();
const nameFrom = (entries) => fc.constantFrom(...entries.map(({ name }) => name));

const settings = {
  optimizer: fc.record({ kind: nameFrom(optimizers), learningRate: fc.constantFrom(0.001, 0.03, 1, 100) }),
  batchSize: fc.integer({ min: 1, max: 90 }),
  l1: fc.constantFrom(0, 0.01),
  l2: fc.constantFrom(0, 0.01),
  goal: fc.constantFrom({}, { trainLoss: 0.2 }),
  schedule: fc.constantFrom("constant", "constant", { kind: "step", every: 3 }, { kind: "cosine", epochs: 30 }),
  clip: fc.constantFrom(0, 0, 0.1),
  stop: fc.constantFrom({}, {}, { epochs: 9 }, { patience: 2 }),
};
const plainLayer = {
  units: fc.oneof(fc.constant(5), fc.integer({ min: 1, max: 11 })),
  activation: nameFrom(activations),
};
const operations = { norm: fc.constantFrom("batch", "layer"), dropout: fc.constant(0.3), residual: fc.constant(true) };
/** Leaves out the operations that a layer cannot have. */
const fitted = (layers) =>
  layers.map(({ norm, residual, ...layer }, at) => ({
    ...layer,
    norm: layer.activation === "rbf" ? undefined : norm,
    residual: residual && layer.units === layers[at - 1]?.units,
  }));
const experiments = fc.record({
  ...settings,
  seed: fc.nat(),
  data: fc.record({
    kind: nameFrom(datasets),
    count: fc.integer({ min: 8, max: 300 }),
    validationFraction: fc.constant(0.2),
  }),
  layers: fc
    .array(fc.record({ ...plainLayer, ...operations }, { requiredKeys: ["units", "activation"] }), { maxLength: 3 })
    .map(fitted),
  init: fc.record({ kind: nameFrom(initializers) }),
  shuffle: fc.boolean(),
});
const actions = fc.array(fc.oneof(fc.nat(15), fc.record(settings, { requiredKeys: [] })), { maxLength: 8 });

/** Leaves out what an experiment would refuse: a batch of one row under batch norm, or patience on the XOR table. */
const suited = (change, { layers, data }) => ({
  ...change,
  ...(change.batchSize === 1 && layers.some(({ norm }) => norm === "batch") && { batchSize: 2 }),
  ...(change.stop?.patience && data.kind === "xor_table" && { stop: {} }),
});

test("whatever was done to a run, and beside it, its recipe gives the same bits again", () =>
  fc.assert(
    fc.asyncProperty(experiments, actions, async (drawn, steps) => {
      const experiment = suited(drawn, drawn);
      const trainer = await createTrainer(experiment);
      const neighbour = await createTrainer(experiment);
      for (const step of steps) {
        // With no time to spare, a call ends wherever one slice of work does.
        if (typeof step === "number")
          for (const end = trainer.epoch + step; !trainer.trainWithin(end - trainer.epoch, 0); );
        else trainer.update(suited(step, drawn));
        neighbour.train(1);
        trainer.trend();
        trainer.explainStep();
        trainer.picture({ side: 5, tileSide: 3 });
      }
      const state = (run) => [run.metrics(), run.save(), run.history()];
      const recipe = JSON.parse(JSON.stringify(trainer.experiment()));
      assert.deepEqual(await after(trainer.epoch, recipe, state), state(trainer));
      trainer.dispose();
      neighbour.dispose();
    }),
    { seed: 1, numRuns: 400 },
  ));

test("changing the network keeps a seed's data, and changing the data keeps its weights", async () => {
  const points = (experiment) => after(0, experiment, (trainer) => trainer.plane().train);
  const weights = (experiment) => after(0, experiment, (trainer) => trainer.save().weights);
  assert.deepEqual(await points({ layers: [] }), await points({}));
  assert.deepEqual(await weights({ data: { kind: "moons", count: 20 } }), await weights({}));
  assert.notDeepEqual(await points({ seed: 2 }), await points({}));
  assert.notDeepEqual(await weights({ seed: 2 }), await weights({}));
});

// Stored links depend on these. A failure here calls for a new format version, not for new numbers.
const stored = JSON.parse(readFileSync(new URL("version-1.json", import.meta.url), "utf8"));
for (const { experiment, lastPoint, lastWeight, lossAtEpoch2 } of stored) {
  test(`version 1 keeps its meaning: ${experiment.data.kind}, ${experiment.init.kind}`, () =>
    after(0, experiment, (trainer) => {
      assert.deepEqual(trainer.plane().train.points.at(-1), lastPoint);
      assert.equal(trainer.save().weights[0].w.at(-1).at(-1), lastWeight);
      trainer.train(2);
      // Kernels may round differently from one release to the next; the order of the rows may not differ.
      assertClose(trainer.metrics().trainLoss, lossAtEpoch2, 1e-4);
    }));
}
