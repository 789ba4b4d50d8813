import { readFileSync } from "node:fs";
import { test } from "node:test";
import { after, assertClose } from "./support.mjs";

const read = (name) => JSON.parse(readFileSync(new URL(`../reference/${name}-cases.json`, import.meta.url), "utf8"));
const cases = [...read("pytorch"), ...read("toolbox")];
// The reference is float64; float32 PyTorch differs from it by up to 3e-6.
const TOLERANCE = 1e-4;

for (const { name, experiment, epochs, ...expected } of cases) {
  test(`trains as PyTorch does: ${name}`, () =>
    after(0, experiment, (trainer) => {
      const state = () => ({
        trainLoss: trainer.metrics().trainLoss,
        predictions: trainer.predict(experiment.data.inputs),
      });
      assertClose(state(), expected.before, TOLERANCE, "before");
      trainer.train(epochs);
      assertClose({ ...state(), weights: trainer.save().weights }, expected.after, TOLERANCE, "after");
    }));
}
