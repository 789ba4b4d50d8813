import assert from "node:assert/strict";
import { test } from "node:test";
import { catalog } from "mlp-playground";
import { after, range, withActivation } from "./support.mjs";

const SEEDS = range(10, 1);
const sgd = (learningRate) => ({ optimizer: { kind: "sgd", learningRate } });
const adam = (learningRate) => ({ optimizer: { kind: "adam", learningRate } });
const deep = (activation, depth, units = 6) => withActivation(activation, new Array(depth).fill(units));
const xorTable = { data: { kind: "xor_table" }, ...withActivation("tanh", [2]), loss: "mse", ...sgd(1) };

/** [kind, epochs, experiment]: settings built to cause it. */
const AILING = [
  ["diverged", 200, { data: { kind: "plane" }, ...sgd(3) }],
  ["diverged", 200, { data: { kind: "bumps" }, ...withActivation("identity", [4, 2]), ...sgd(3) }],
  ["diverged", 200, { ...sgd(1), l2: 10 }],
  ["unstable", 200, sgd(10)],
  ["unstable", 200, { data: { kind: "sine" }, ...adam(1) }],
  ["dead_units", 200, { ...deep("relu", 4, 4), ...adam(0.3) }],
  ["dead_units", 50, { ...withActivation("relu"), init: { bias: -20 } }],
  ["saturated", 200, { init: { kind: "normal", scale: 50 }, ...sgd(0.03) }],
  ["saturated", 100, { ...withActivation("sigmoid"), init: { bias: 15 }, ...sgd(0.1) }],
  ["vanishing_gradient", 200, { ...deep("sigmoid", 8), ...sgd(0.03) }],
  ["vanishing_gradient", 100, withActivation("step")],
  ["vanishing_gradient", 100, { ...deep("tanh", 4), init: { kind: "normal", scale: 0.01 }, ...sgd(0.03) }],
  ["symmetric", 100, { init: { kind: "zeros" } }],
  [
    "symmetric",
    200,
    { data: { kind: "xor" }, ...withActivation("sigmoid", [5]), init: { kind: "zeros", bias: 0.1 }, ...sgd(0.3) },
  ],
  ["symmetric", 100, { ...withActivation("relu"), init: { kind: "zeros" } }],
  ["linear", 100, { layers: [] }],
  ["linear", 200, { data: { kind: "xor" }, ...withActivation("identity") }],
  ["linear", 300, { data: { kind: "xor_table" }, layers: [], ...sgd(1) }],
  ["linear", 100, { data: { kind: "parabola" }, layers: [] }],
  ["penalty", 200, { ...deep("tanh", 5), ...sgd(0.03), l1: 0.1 }],
  ["penalty", 100, { ...withActivation("relu"), l2: 1 }],
  ["no_bias", 100, { data: { kind: "xor" }, layers: [{ units: 8, bias: false }], output: { bias: false } }],
  ["output_range", 100, { data: { kind: "parabola" }, output: { activation: "tanh" } }],
  ["slow", 100, sgd(1e-5)],
  ["slow", 100, { schedule: { kind: "cosine", epochs: 2 } }],
  ["slow", 100, { ...sgd(0.03), clip: 1e-4 }],
  ["slow", 100, { stop: { epochs: 2 } }],
  ["penalty", 100, { layers: [{ units: 4, dropout: 0.95 }] }],
  ["stuck", 600, withActivation("tanh", [2])],
  ["stuck", 600, { ...withActivation("tanh", [2]), goal: { trainLoss: 0.01 } }],
  ["stuck", 1000, { data: { kind: "bumps" }, ...withActivation("tanh", [2]) }],
  ["too_small", 2000, { ...xorTable, ...withActivation("tanh", [1]) }],
  [
    "overfitting",
    1000,
    { data: { kind: "gauss", noise: 0.5, count: 120, testFraction: 0.7 }, ...withActivation("relu", [32, 32]) },
  ],
  ["overfitting", 1000, { data: { kind: "circle", noise: 0.5, count: 160 }, ...withActivation("tanh", [16, 16]) }],
];

const outcome = ({ status, trainLoss, testLoss }, kind) =>
  status === "diverged" ? Number.POSITIVE_INFINITY : kind === "overfitting" ? testLoss : trainLoss;

for (const [kind, epochs, experiment] of AILING) {
  test(`finds ${kind}, and its first remedy helps: ${JSON.stringify(experiment).slice(0, 110)}`, async () => {
    const seen = [];
    let [found, helped] = [0, 0];
    for (const seed of SEEDS) {
      const [findings, before] = await after(epochs, { ...experiment, seed }, (run) => [run.diagnose(), run.metrics()]);
      seen.push(findings.map((finding) => finding.kind).join("+"));
      const finding = findings.find((one) => one.kind === kind);
      if (!finding) continue;
      found++;
      const remedied = await after(epochs, { ...experiment, seed, ...finding.remedies[0].change });
      if (outcome(remedied, kind) < 0.8 * outcome(before, kind)) helped++;
    }
    assert.ok(found >= 8, `found on ${found} of 10 seeds: ${seen}`);
    assert.ok(helped >= 0.7 * found, `helped on ${helped} of ${found}`);
  });
}

test("under 5% of healthy runs get a finding, early or late", async () => {
  const { activations } = await catalog();
  const healthy = [
    ...activations.filter(({ name }) => !["identity", "step"].includes(name)).map(({ name }) => withActivation(name)),
    ...["xor", "xor_table", "gauss", "moons", "blobs", "plane", "bumps", "addition", "parabola", "sine"].map(
      (kind) => ({ data: { kind } }),
    ),
    { data: { kind: "gauss" }, layers: [] },
    { data: { kind: "gauss", noise: 0.5 }, layers: [] },
    { data: { kind: "plane", noise: 0.3 }, layers: [] },
    { features: ["x1^2", "x2^2"], layers: [] },
    { data: { noise: 0.3, count: 1000 }, ...withActivation("tanh", [5]) },
    { ...withActivation("relu", [32, 32]), batchSize: 1, ...sgd(0.01) },
    { l2: 0.001, ...sgd(0.03) },
    { l1: 0.0001 },
    { ...deep("tanh", 5, 8), ...adam(0.003) },
    { data: { kind: "spiral", count: 1000 }, ...withActivation("gelu", [16, 16]) },
  ];
  for (const epochs of [0, 5, 30, 120, 500]) {
    const blamed = [];
    for (const experiment of healthy) {
      for (const seed of range(4, 1)) {
        const [first] = await after(epochs, { ...experiment, seed }, (trainer) => trainer.diagnose());
        if (first) blamed.push(`${first.kind} ${JSON.stringify(experiment)}`);
      }
    }
    assert.ok(blamed.length < 0.05 * 4 * healthy.length, `at epoch ${epochs}:\n${blamed.join("\n")}`);
  }
});

test("a divergence is laid to the rate or to the penalty, with its epoch", async () => {
  const message = (experiment) => after(200, experiment, (trainer) => [trainer.diagnose()[0].message, trainer.epoch]);
  const [byRate, epoch] = await message({ data: { kind: "plane" }, ...sgd(3), l2: 0.01 });
  assert.match(byRate, new RegExp(`epoch ${epoch} .*at a learning rate of 3;`));
  assert.match((await message({ ...sgd(1), l2: 10 }))[0], /L2 penalty drove it/);
});

test("findings come from the weights, whatever the settings say", async () => {
  const saved = await after(0, withActivation("relu", [5]), (trainer) => trainer.save());
  for (const unit of [0, 2, 3, 4]) saved.weights[0].b[unit] = -100;
  const [dead] = await after(100, saved, (trainer) => trainer.diagnose());
  assert.deepEqual([dead.kind, dead.layer, dead.units], ["dead_units", 0, [0, 2, 3, 4]]);

  const wide = await after(200, withActivation("relu", [16]), (trainer) => trainer.save());
  wide.weights[0].b[0] = -100;
  assert.deepEqual(await after(200, { ...wide, init: { kind: "zeros" } }, (trainer) => trainer.diagnose()), []);
});

test("diagnosing changes nothing, and a remedy is not undone by earlier changes", () =>
  after(20, {}, async (trainer) => {
    trainer.update(sgd(10));
    trainer.train(100);
    const [finding] = trainer.diagnose();
    trainer.train(10);
    assert.deepEqual(trainer.metrics(), await after(130, trainer.experiment()));
    const remedied = await after(130, { ...trainer.experiment(), ...finding.remedies[0].change }, (run) =>
      run.settings(),
    );
    assert.equal(remedied.optimizer.kind, "sgd");
    assert.ok(remedied.optimizer.learningRate < 10);
  }));

test("on clean data with fine detail, the first remedy for overfitting helps", async () => {
  const helped = [];
  for (const seed of SEEDS) {
    const experiment = { data: { kind: "spiral" }, seed };
    const [findings, before] = await after(1500, experiment, (run) => [run.diagnose(), run.metrics()]);
    const remedy = findings.find(({ kind }) => kind === "overfitting")?.remedies[0];
    if (remedy) helped.push((await after(1500, { ...experiment, ...remedy.change })).testLoss < before.testLoss);
  }
  assert.ok(helped.length > 0 && helped.every(Boolean), String(helped));
});

test("a quick start that wobbles on its way down is not called unstable", async () => {
  const quick = { ...withActivation("tanh", [7, 6, 6]), ...adam(0.1) };
  assert.deepEqual(await after(1, quick, (run) => run.diagnose()), []);
});

test("a loss is said to have climbed only if it has", async () => {
  let climbs = 0;
  for (const experiment of [
    { init: { kind: "normal", scale: 30 } },
    { data: { kind: "gauss" }, ...sgd(1e-6) },
    adam(30),
    { ...sgd(100), loss: "mse" },
  ]) {
    for (const seed of SEEDS) {
      const start = await after(0, { ...experiment, seed });
      await after(60, { ...experiment, seed }, (run) => {
        if (!run.diagnose().some(({ message }) => message.includes("climbed"))) return;
        climbs++;
        assert.ok([start, ...run.history()].some(({ trainLoss }) => trainLoss < run.metrics().trainLoss));
      });
    }
  }
  assert.ok(climbs > 0);
});

test("a trace of L2 does not take the blame for a linear network", async () => {
  for (const seed of SEEDS) {
    const findings = await after(300, { layers: [], l2: 1e-6, seed }, (run) => run.diagnose());
    assert.deepEqual(
      findings.map(({ kind }) => kind),
      ["linear"],
    );
  }
});

test("an exact fit explains all of the variation", async () => {
  const { sentence } = await after(300, { data: { kind: "addition" }, layers: [] }, (run) => run.trend());
  assert.match(sentence, /explains 100%/);
});

test("a run that is flying off is not said to be learning", () =>
  after(12, { data: { kind: "plane" }, layers: [], batchSize: 500, ...sgd(0.3) }, (trainer) => {
    assert.match(trainer.trend().sentence, /^Training, with a loss far above that of guessing: /);
  }));
