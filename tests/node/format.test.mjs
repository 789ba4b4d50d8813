import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { createTrainer } from "mlp-playground";
import { tsImport } from "tsx/esm/api";
import { after, range } from "./support.mjs";

const { formatCount, formatShare, formatTick } = await tsImport("../../bindings/src/format.ts", import.meta.url);

/** A network that always answers class 1, on rows of which `right` are of that class. */
function rightOn(right, rows) {
  const [inputs, targets] = [range(rows).map((row) => [row]), range(rows).map((row) => Number(row < right))];
  const data = { kind: "table", task: "classification", classes: ["a", "b"], inputs, targets, testFraction: 0 };
  return { data, layers: [], weights: [{ w: [[0]], b: [5] }] };
}

test("a share reads the same on the page as in the core's sentences", async () => {
  const parts = fc.integer({ min: 2, max: 600 }).chain((rows) => fc.tuple(fc.nat(rows), fc.constant(rows)));
  const examples = [0, 1, 2, 10, 398, 399, 400].map((right) => [[right, 400]]);
  const agree = ([right, rows]) =>
    after(0, rightOn(right, rows), (trainer) => {
      const share = formatShare(trainer.metrics().trainAccuracy);
      assert.equal(share, /\d+%/.exec(trainer.trend().sentence)[0]);
      assert.deepEqual([share === "0%", share === "100%"], [right === 0, right === rows]);
    });
  await fc.assert(fc.asyncProperty(parts, agree), { seed: 1, numRuns: 100, examples });
});

test("a count reads the same on the page as in the core's refusals", async () => {
  const agree = (count) =>
    assert.rejects(createTrainer({ data: count }), { message: new RegExp(`got ${formatCount(count)}$`) });
  const counts = fc.tuple(fc.maxSafeNat(), fc.nat(15)).map(([digits, cut]) => Math.floor(digits / 10 ** cut));
  await fc.assert(fc.asyncProperty(counts, agree), { seed: 1, numRuns: 100 });
});

test("a tick keeps the digits that tell it from its neighbours", () => {
  const ticks = [1.5e-4, 2e-4, 0.1 + 0.2, -2500, 25_000].map((value) => formatTick(value));
  assert.deepEqual(ticks, ["1.5e−4", "2e−4", "0.3", "−2500", "25K"]);
});
