import { deepStrictEqual } from "node:assert";
import { pathToFileURL } from "node:url";
import type * as Package from "../bindings/src/index.ts";
import { EVERY_KEY } from "../bindings/src/types/every-key.ts";

/** Holds the TypeScript types of an experiment to the core, which must take each of their keys and give no other. */
export async function checkExperimentKeys(): Promise<void> {
  const api: typeof Package = await import(pathToFileURL("dist/package/index.js").href);
  for (const experiment of EVERY_KEY) {
    const trainer = await api.createTrainer(experiment);
    deepStrictEqual(trainer.experiment(), experiment);
    const { optimizer, batchSize, l1, l2, goal, schedule, clip, stop } = experiment;
    const settings: Required<Package.Settings> = { optimizer, batchSize, l1, l2, goal, schedule, clip, stop };
    deepStrictEqual(trainer.settings(), settings);
    trainer.dispose();
  }
}
