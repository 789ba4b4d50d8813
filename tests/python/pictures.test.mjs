// Runs the exported scripts for pictures. Nothing is downloaded: `local_mnist.py` serves the build's own MNIST.
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { createTrainer, exportModel } from "mlp-playground";
import { workspace } from "../node/command-support.mjs";
import { mnistFile, testDigits } from "../node/picture-files.mjs";
import { assertClose } from "../node/support.mjs";

const { inputs, targets } = testDigits(200);
const DATA = {
  digits: { kind: "digits", count: 300, testCount: 100 },
  "noisy digits": { kind: "digits", count: 300, testCount: 100, labelNoise: 0.3, validationFraction: 0.2 },
  "a table of pictures": { kind: "table", image: { width: 28, height: 28 }, inputs, targets },
};
const SETTINGS = {
  layers: [{ units: 8, activation: "tanh" }],
  optimizer: { kind: "sgd", learningRate: 0.05 },
  shuffle: false,
};
/** The scripts print four digits. */
const TOLERANCE = 2e-3;

for (const format of ["pytorch", "keras"]) {
  for (const [name, data] of Object.entries(DATA)) {
    test(`${format} scores and trains on as the trainer does: ${name}`, async (t) => {
      const trainer = await createTrainer({ data, ...SETTINGS });
      trainer.train(1);
      const { path } = workspace(t, { "network.py": await exportModel(trainer.save(), format) });
      const before = trainer.metrics().trainLoss;
      trainer.train(10);
      const args = [new URL("local_mnist.py", import.meta.url), mnistFile("")].map((url) => fileURLToPath(url));
      const printed = execFileSync(process.env.PYTHON, [...args, "network.py"], { cwd: path(""), encoding: "utf8" });
      const losses = [...printed.matchAll(/^T\w+ loss [\w ]+: (.*)/gm)].map(([, loss]) => Number(loss));
      assertClose(losses, [before, trainer.metrics().trainLoss, trainer.metrics().testLoss], TOLERANCE);
    });
  }
}
