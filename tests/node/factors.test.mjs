import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { catalog, compare, vary } from "mlp-playground";
import { after, range } from "./support.mjs";

const changesOf = async (base, name, levels) =>
  (await vary(base, [{ name, levels }])).variants.map(({ change }) => change);

/** The factors in each list ask for different kinds of optimizer or schedule, or for rows that the other takes. */
const AT_ODDS = [
  ["optimizer", "momentum", "beta1", "beta2", "weightDecay"],
  ["schedule", "scheduleFactor", "scheduleEvery", "scheduleEpochs"],
  ["testFraction", "validationFraction", "earlyStopping", "patience"],
];

test("every pair of factors gives variants that run, or is refused where the two are at odds", async () => {
  const names = (await catalog()).factors.map(({ name }) => name);
  const base = { data: { count: 20 } };
  for (const pair of names.flatMap((a, at) => names.slice(0, at).map((b) => (at % 2 ? [a, b] : [b, a])))) {
    const isAtOdds = AT_ODDS.some((list) => pair.every((name) => list.includes(name)));
    const varied = await vary(
      base,
      pair.map((name) => ({ name })),
    ).catch((error) => {
      assert.ok(isAtOdds && /cannot be run/.test(error.message), `${pair}: ${error.message}`);
    });
    if (!varied) continue;
    const { variants, grid } = varied;
    assert.equal((await compare({ base, variants, grid, seeds: 1, epochs: 1 })).finished, variants.length);
  }
  const { variants } = await vary({}, [
    { name: "learningRate", levels: ["rate 1"] },
    { name: "optimizer", levels: ["SGD"] },
  ]);
  assert.deepEqual(variants, [{ name: "rate 1, SGD", change: { optimizer: { kind: "sgd", learningRate: 1 } } }]);
  const swept = await vary({}, [
    { name: "width", levels: ["3 units"] },
    { name: "activation", levels: ["Abs"] },
  ]);
  assert.deepEqual(swept.variants[0].change.layers[1], { units: 3, activation: "abs", bias: true });
});

test("a level is given by its label in any case, by its catalog name, or as any valid number", async () => {
  const levelsOf = async (name, levels) => (await vary({}, [{ name, levels }])).factors[0].levels;
  const many = Array.from({ length: 20 }, (_, at) => at + 2);
  for (const [name, given, labels] of [
    ["activation", ["relu", "leaky_relu", "TANH"], ["ReLU", "Leaky ReLU", "Tanh"]],
    ["optimizer", ["adam", "Sgd"], ["SGD", "Adam"]],
    ["learningRate", ["0.01", 0.002, "2e-3", "Rate 7"], ["rate 0.002", "rate 0.01", "rate 7"]],
    ["width", ["5", 1, "1,000 Units"], ["1 unit", "5 units", "1,000 units"]],
    ["width", many, many.map((units) => `${units} units`)],
    ["depth", [5, "0"], ["0 layers", "5 layers"]],
  ]) {
    assert.deepEqual(await levelsOf(name, given), labels);
    assert.deepEqual(await levelsOf(name, labels), labels);
  }
  const { variants } = await vary({}, [{ name: "learningRate", levels: ["0.002"] }]);
  assert.equal(variants[0].change.optimizer.learningRate, 0.002);
  for (const [name, level] of [
    ["width", 2.5],
    ["width", "0"],
    ["depth", 13],
    ["learningRate", "-1"],
    ["learningRate", "fast"],
    ["init", 3],
    ["optimizer", "adm"],
  ]) {
    await assert.rejects(levelsOf(name, [level]), { path: "factors[0].levels[0]" });
  }
});

test("each factor's levels give different runs, and their names can be given back", async () => {
  const base = { data: { count: 301, noise: 0.4 } };
  for (const { name } of (await catalog()).factors) {
    const { variants, factors } = await vary(base, [{ name }]);
    const result = await compare({ base, variants, seeds: 1, epochs: 120 });
    const losses = new Set(result.variants.map(({ runs }) => runs[0].trainLoss));
    assert.ok(losses.size > 1, name);
    assert.deepEqual((await vary(base, [{ name, levels: factors[0].levels }])).variants, variants);
  }
});

test("a number's levels come in order with their values, the base's own among them", async () => {
  const [{ levels, values }] = (await vary({ l2: 0.05 }, [{ name: "l2" }])).factors;
  assert.deepEqual([levels[3], values], ["L2 0.05", [0, 0.001, 0.01, 0.05, 0.1, 1]]);
  assert.equal((await vary({}, [{ name: "activation" }])).factors[0].values, undefined);
  assert.equal((await changesOf({}, "width", [1024]))[0].layers[1].units, 1024);
  await assert.rejects(changesOf({}, "width", [2, 1025]), { path: "factors[0].levels[1]", message: /1,024/ });
  await assert.rejects(changesOf({ data: { kind: "xor_table" } }, "noise"), { path: "factors[0].name" });
});

test("a number of one layer, or of an activation, is named by its path", async () => {
  const base = {
    layers: [
      { units: 5, activation: "sigmoid" },
      { units: 3, activation: "prelu" },
    ],
  };
  const layersOf = async (name, levels) => (await changesOf(base, name, levels)).map(({ layers }) => layers);
  assert.deepEqual(
    (await layersOf("layers[1].units")).map((layers) => layers.map(({ units }) => units)),
    [
      [5, 2],
      [5, 3],
      [5, 6],
    ],
  );
  assert.deepEqual(
    (await layersOf("layers.steepness", [4]))[0].map(({ steepness }) => steepness),
    [4, undefined],
  );
  const [{ name }] = (await catalog()).activations.find((one) => one.name === "prelu").learned;
  assert.deepEqual((await layersOf(`layers.learned.${name}`, [0.9]))[0][1].learned, { [name]: 0.9 });
  for (const path of ["layers[2].units", "layers.activation", "layers"]) {
    await assert.rejects(layersOf(path), { path: "factors[0].name" });
  }
});

test("another activation keeps a layer's norm, dropout and skip", async () => {
  const kept = { units: 2, norm: "layer", dropout: 0.25, residual: true, bias: false };
  const [{ layers }] = await changesOf({ layers: [{ ...kept, activation: "sigmoid", steepness: 2 }] }, "activation", [
    "relu",
  ]);
  assert.deepEqual(layers, [{ ...kept, activation: "relu" }]);
});

test("a factor that needs something of the base gives it to every level", async () => {
  const [off, on] = await changesOf({}, "earlyStopping");
  assert.deepEqual([off.stop, on.stop, off.data], [{}, { patience: 20 }, on.data]);
  assert.equal(on.data.validationFraction, 0.125);
  const own = { data: { validationFraction: 0.3 }, stop: { epochs: 90, patience: 7 } };
  assert.deepEqual(await changesOf(own, "earlyStopping"), [{ stop: { epochs: 90 } }, { stop: own.stop }]);

  const skipsOf = async (...widths) =>
    (await changesOf({ layers: widths.map((units) => ({ units })) }, "residual")).map(({ layers }) =>
      layers.map(({ units, residual }) => `${units}${residual ? "+" : ""}`).join(" "),
    );
  assert.deepEqual(await skipsOf(8, 6), ["8 8", "8 8+"]);
  assert.deepEqual(await skipsOf(8, 8, 3), ["8 8 3", "8 8+ 3"]);

  const adam = { kind: "adam", learningRate: 0.002, beta1: 0.8 };
  assert.deepEqual(await changesOf({ optimizer: adam }, "weightDecay", [0.5]), [
    { optimizer: { ...adam, kind: "adamw", weightDecay: 0.5 } },
  ]);
  assert.deepEqual((await changesOf({ optimizer: adam }, "optimizer", ["adam"]))[0].optimizer, adam);
  assert.deepEqual(await changesOf({}, "scheduleFactor", [0.3]), [{ schedule: { kind: "step", factor: 0.3 } }]);
});

test("lengths of training each get their own, whatever the usual budget", async () => {
  const { variants } = await vary({}, [{ name: "stopEpochs", levels: [5, 400] }]);
  const result = await compare({ variants, seeds: 1 });
  assert.deepEqual(
    result.variants.map(({ runs: [{ status, epoch }] }) => [status, epoch]),
    [
      ["stopped", 5],
      ["stopped", 400],
    ],
  );
});

test("the number of digits to train on is a factor, and leaves the test pictures alone", async () => {
  const base = { data: { kind: "digits", count: 100, testCount: 50 } };
  assert.deepEqual(await changesOf(base, "count", [20]), [{ data: { ...base.data, count: 20 } }]);
  await assert.rejects(changesOf(base, "testFraction"), { path: "factors[0].name" });
});

test("variants of a table do not repeat its rows", async () => {
  const data = { kind: "table", task: "regression", inputs: range(50).map((x) => [x]), targets: range(50) };
  const { variants } = await vary({ data }, [{ name: "testFraction", levels: [0.5] }]);
  assert.equal(variants[0].change.data.inputs, undefined);
  const { seed: _, ...run } = (await compare({ base: { data }, variants, seeds: 1, epochs: 3 })).variants[0].runs[0];
  assert.deepEqual(run, await after(3, { data: { ...data, testFraction: 0.5 } }));
  await assert.rejects(compare({ variants }), { path: "variants[0].change.data.inputs" });
});

/** The spreads of an example's errors, by width. */
async function errorsOf(name) {
  const file = new URL(`../../examples/comparisons/${name}.json`, import.meta.url);
  const { factors, ...spec } = JSON.parse(readFileSync(file, "utf8"));
  const { variants } = await compare({ ...spec, variants: (await vary(spec.base, factors)).variants });
  return Object.fromEntries(factors[0].levels.map((width, at) => [width, variants[at]]));
}

test("examples/comparisons/overfitting.json shows a U, while the training error only falls", async () => {
  const errors = await errorsOf("overfitting");
  assert.ok(errors[3].testError.high < errors[1].testError.low && errors[3].testError.high < errors[32].testError.low);
  const training = Object.values(errors).map(({ trainError }) => trainError.median);
  assert.deepEqual(
    training,
    training.toSorted((a, b) => b - a),
  );
});

test("examples/comparisons/double-descent.json peaks where the training rows are first fitted, and falls again", async () => {
  const errors = await errorsOf("double-descent");
  assert.ok(errors[4].testError.low > errors[1].testError.high && errors[4].testError.low > errors[32].testError.high);
  assert.ok(errors[3].trainError.median > 1 && errors[6].trainError.median < 0.01);
});
