import assert from "node:assert/strict";
import { test } from "node:test";
import { suggestExperiment } from "mlp-playground";
import { after, range } from "./support.mjs";

const noise = (row, column) => 2 * Math.abs((Math.sin(12.9898 * row + 78.233 * column) * 43758.5453) % 1) - 1;

/** A weak signal in much noise, which a network soon learns by heart. */
function noisyTable(count, width = 10) {
  const inputs = range(count).map((row) => range(width).map((column) => noise(row, column)));
  return { kind: "table", task: "regression", inputs, targets: inputs.map(([x], row) => x + noise(row, 99)) };
}

test("suggested settings stop before the noise is learnt, and a missing key means what it did", async () => {
  const data = noisyTable(600);
  const outcome = (trainer) => [trainer.metrics().status, trainer.outcomes().regression.rSquared];
  const [status, suggested] = await after(300, await suggestExperiment(data), outcome);
  const [plainStatus, plain] = await after(300, { data }, outcome);
  assert.deepEqual([status, plainStatus], ["stopped", "training"]);
  assert.ok(suggested > Math.max(0, plain) + 0.2, `${suggested} against ${plain}`);
});

test("validation rows are set aside only where there are enough, and never in place of a table's own", async () => {
  const stopping = async (data, options) => {
    const experiment = await suggestExperiment(data, options);
    return [experiment.data.validationFraction, experiment.stop?.patience];
  };
  const split = range(1000).map((row) => (row < 600 ? "train" : row < 900 ? "validation" : "test"));
  assert.deepEqual(await stopping(noisyTable(499)), [undefined, undefined]);
  assert.deepEqual(await stopping(noisyTable(500)), [0.15, 30]);
  assert.deepEqual(await stopping(noisyTable(5000)), [0.1, 10]);
  assert.deepEqual(await stopping({ ...noisyTable(1000), split }), [0.3, 30]);
  assert.deepEqual(await stopping({ ...noisyTable(500), testFraction: 0.9 }), [undefined, undefined]);
  assert.deepEqual(await stopping(noisyTable(500), { earlyStopping: false }), [undefined, undefined]);
});

test("the smallest and the widest tables get a network, and other data the defaults", async () => {
  for (const data of [noisyTable(2, 1), noisyTable(2, 40_000)]) {
    assert.equal((await after(1, await suggestExperiment(data))).epoch, 1);
  }
  const data = { kind: "spiral" };
  assert.deepEqual(await suggestExperiment(data), await after(0, { data }, (trainer) => trainer.experiment()));
  await assert.rejects(suggestExperiment({ kind: "table", inputs: [[1]], targets: [] }), { path: "data.targets" });
});
