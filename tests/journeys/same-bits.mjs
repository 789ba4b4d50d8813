import assert from "node:assert/strict";
import { catalog } from "mlp-playground";
import { after, withActivation } from "../node/support.mjs";

const EPOCHS = 5;
const { activations, optimizers, datasets } = await catalog();

// Every activation with every optimizer, while the data sets take turns.
const experiments = activations
  .flatMap((activation) => optimizers.map((optimizer) => [activation.name, optimizer.name]))
  .map(([activation, kind], index) => ({
    ...withActivation(activation, [7, 5]),
    seed: index,
    data: { kind: datasets[index % datasets.length].name, count: 120, noise: 0.1 },
    optimizer: { kind },
    l1: 0.0001,
    l2: 0.001,
  }));

/** Runs in the page. The losses are sums over every row in double precision, so one wrong bit in a weight shows. */
async function train(element, experiment, epochs) {
  element.experiment = experiment;
  await Promise.all(Array.from({ length: epochs }, () => element.step()));
  return element.metrics;
}

export async function sameBits(user) {
  await user.open();
  for (const experiment of experiments) {
    assert.deepEqual(
      await user.ask(train, experiment, EPOCHS),
      await after(EPOCHS, experiment),
      JSON.stringify(experiment),
    );
  }
}
