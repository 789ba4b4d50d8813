import assert from "node:assert/strict";
import { test } from "node:test";
import { compare, suggestGoal } from "mlp-playground";
import { after, assertClose, withActivation, XOR } from "./support.mjs";

const hidden = (name) => ({ name, change: withActivation(name, [2]) });

test("XOR converges as often as in an independent implementation, and the verdict turns with the budget", async () => {
  // From 2,000 seeds in float64: the share by epochs 1,000, 2,000 and 5,000, and the median epochs.
  const reference = { sigmoid: [0.06, 0.69, 0.83, 1422], tanh: [0.63, 0.64, 0.64, 279], relu: [null, null, 0.25, 196] };
  const variants = Object.keys(reference).map(hidden);
  const results = [];
  for (const epochs of [1000, 2000, 5000]) results.push(await compare({ base: XOR, variants, seeds: 1000, epochs }));
  for (const [index, expected] of Object.values(reference).entries()) {
    for (const [budget, { variants: own }] of results.entries()) {
      const share = expected[budget];
      if (share === null) continue;
      // Three standard errors of the difference between the two samples, and the reference's rounding.
      const allowed = 3 * Math.sqrt(share * (1 - share) * (1 / 1000 + 1 / 2000)) + 0.005;
      assert.ok(
        Math.abs(own[index].converged.share - share) < allowed,
        `${own[index].name}: ${own[index].converged.share}`,
      );
    }
    assertClose(results[2].variants[index].medianEpochs, expected[3], 0.12);
  }
  assert.match(
    results[0].verdict.sentence,
    /^Within 1,000 epochs, over 1,000 seeds, tanh converges more often than sigmoid and relu/,
  );
  assert.equal(results[2].verdict.best, "sigmoid");
  const leads = results[2].variants[0].convergedBy.map(({ share }, at) =>
    Math.sign(share - results[2].variants[1].convergedBy[at].share),
  );
  assert.ok(leads.includes(-1) && leads.at(-1) === 1, "the curves cross");
});

test("each run is the same experiment run alone, on seeds from the base's on", async () => {
  const base = { seed: 7, data: { kind: "plane", count: 100 }, goal: { testLoss: 0.002 } };
  const variants = [
    { name: "usual" },
    { name: "wild", change: { optimizer: { kind: "sgd", learningRate: 3 } } },
    { change: { data: { kind: "blobs" } } },
  ];
  const result = await compare({ base, variants, seeds: 4, epochs: 40 });
  for (const [index, { runs }] of result.variants.entries()) {
    assert.deepEqual(
      runs.map(({ seed }) => seed),
      [7, 8, 9, 10],
    );
    for (const { seed, ...metrics } of runs)
      assert.deepEqual(metrics, await after(40, { ...base, ...variants[index].change, seed }));
  }
  const [usual, wild] = result.variants;
  assert.deepEqual(
    [usual.parameters, usual.diverged, wild.diverged, wild.medianEpochs, wild.loss.at(-1).median],
    [85, 0, 4, null, null],
  );
  const losses = usual.runs.map(({ trainLoss }) => trainLoss).sort((a, b) => a - b);
  assertClose(usual.loss.at(-1).median, (losses[1] + losses[2]) / 2, 1e-12);
});

test("variants that differ only by chance are seldom told apart", async () => {
  const variants = ["uniform", "normal"].map((kind) => ({
    name: kind,
    change: { init: { kind, scale: kind === "normal" ? 0.5774 : 1, bias: "random" } },
  }));
  let clear = 0;
  for (let trial = 0; trial < 40; trial++) {
    const { verdict } = await compare({
      base: { ...XOR, ...withActivation("tanh", [2]), seed: 30 * trial },
      variants,
      seeds: 30,
      epochs: 600,
    });
    if (verdict.clear) clear++;
    else assert.match(verdict.sentence, /Within 600 epochs.*no clear difference/);
  }
  assert.ok(clear <= 4, `${clear} of 40`);
});

test("without a goal it ranks final test losses, and can suggest a goal that is within reach", async () => {
  const variants = [{ name: "none", change: { layers: [] } }, { name: "two" }];
  const result = await compare({ variants, seeds: 10, epochs: 50 });
  assert.match(result.verdict.sentence, /^After 50 epochs, over 10 seeds, two has a lower median test loss than none/);
  assert.ok(result.variants[1].final.testAccuracy.low > 0.95 && !result.hasGoal);

  for (const data of [{}, { kind: "gauss", noise: 0.5 }, { kind: "xor_table" }, { kind: "sine", noise: 0.2 }]) {
    const base = { data, goal: await suggestGoal({ data }) };
    const [{ converged }] = (await compare({ base, variants: [{}], seeds: 10, epochs: 500 })).variants;
    assert.ok(converged.share >= 0.7, JSON.stringify([base, converged]));
  }
});

test("weights set by hand are dropped, and the result says so", async () => {
  const base = await after(50, {}, (trainer) => trainer.save());
  const result = await compare({ base, variants: [{}, { change: { layers: [] } }], seeds: 1, epochs: 1 });
  assert.ok(result.droppedWeights);
  assert.equal(result.variants[0].runs[0].trainLoss, (await after(1, {})).trainLoss);
});

test("progress is reported, and aborting keeps what has finished", async () => {
  const stop = new AbortController();
  const onProgress = (finished) => finished >= 2 && stop.abort();
  const result = await compare({ variants: [{}, {}], seeds: 5000, epochs: 200 }, { signal: stop.signal, onProgress });
  assert.ok(result.finished >= 2 && result.finished < result.total);
  assert.equal(result.variants[0].runs.length + result.variants[1].runs.length, result.finished);
});

for (const [spec, path] of [
  [{ variants: [] }, "variants"],
  [{ variants: [{}, {}], seeds: 10_001 }, "seeds"],
  [{ variants: [{}], epochs: 0 }, "epochs"],
  [{ variants: [{}, { change: { layers: [{ units: 0 }] } }] }, "variants[1].change.layers[0].units"],
  [{ variants: [{ change: { seed: 3 } }] }, "variants[0].change.seed"],
  [{ base: { l2: -1 }, variants: [{}] }, "base.l2"],
  [{ variants: [{}], grid: { rows: ["a", "b"], columns: ["c"] } }, "grid"],
]) {
  test(`a comparison is refused at ${path}`, () => assert.rejects(compare(spec), { path }));
}

test("rows that leave float32 once their features are computed are refused by name", async () => {
  const data = {
    kind: "table",
    task: "regression",
    standardize: false,
    inputs: [[1e30], [1], [2]],
    targets: [1, 2, 3],
  };
  await assert.rejects(compare({ base: { data, features: ["x1^2"] }, variants: [{}] }), { path: "data.inputs[0]" });
});

test("the test loss is followed by epoch, as the training loss is", async () => {
  const [one] = (await compare({ variants: [{}], seeds: 1, epochs: 30 })).variants;
  for (const { epoch, median } of one.testLoss) assert.equal(median, (await after(epoch, {})).testLoss);
  assert.equal(one.testLoss.length, one.loss.length);
  assert.deepEqual((await compare({ base: XOR, variants: [{}], seeds: 1, epochs: 3 })).variants[0].testLoss, []);
});
