// A link must replay to the same run in every release, so a change to the core may not move one bit of these runs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createTrainer } from "mlp-playground";
import { digestOfRun, variedRun, wideRun } from "./varied-runs.mjs";

// Each file has the digests that release 0.1.0 gives, by seed.
for (const [name, runOf, file] of [
  ["varied runs", variedRun, "same-weights.json"],
  ["wide layers that skip zeros", wideRun, "same-weights-wide.json"],
]) {
  test(`${name} give the weights, metrics and predictions of the first release`, async () => {
    const digests = JSON.parse(readFileSync(new URL(file, import.meta.url), "utf8"));
    const differing = [];
    for (const [seed, digest] of digests.entries()) {
      if ((await digestOfRun(createTrainer, runOf(seed))) !== digest) differing.push(seed);
    }
    assert.deepEqual(differing, [], `the first is ${JSON.stringify(runOf(differing[0] ?? 0)).slice(0, 2000)}`);
  });
}
