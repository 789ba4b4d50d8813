// A link must replay to the same run in every release, so a change to the core may not move one bit of these runs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createTrainer } from "mlp-playground";
import { digestOfRun, variedRun } from "./varied-runs.mjs";

// The digests that release 0.1.0 gives, by seed.
const digests = JSON.parse(readFileSync(new URL("same-weights.json", import.meta.url), "utf8"));

test("varied runs give the weights, metrics and predictions of the first release", async () => {
  const differing = [];
  for (const [seed, digest] of digests.entries()) {
    if ((await digestOfRun(createTrainer, variedRun(seed))) !== digest) differing.push(seed);
  }
  assert.deepEqual(differing, [], `the first is ${JSON.stringify(variedRun(differing[0] ?? 0)).slice(0, 2000)}`);
});
