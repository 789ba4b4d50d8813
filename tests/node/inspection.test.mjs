import assert from "node:assert/strict";
import { test } from "node:test";
import { activationCurve, catalog, memoryInUse } from "mlp-playground";
import { after, assertClose, range, withActivation } from "./support.mjs";

const { activations } = await catalog();

test("an explained step has the numbers that the trainer has for that row, with every activation", async () => {
  for (const { name } of activations) {
    const layers = [{ units: 3 }, { units: 4, activation: name }];
    await after(
      3,
      { data: { kind: "blobs" }, layers, optimizer: { kind: "sgd", learningRate: 0.1 } },
      async (trainer) => {
        const saved = trainer.save();
        const step = trainer.explainStep({ row: 5 });
        const data = {
          kind: "table",
          inputs: [step.inputs],
          targets: [step.target],
          classes: ["a", "b", "c"],
          testFraction: 0,
          standardize: false,
        };
        assert.deepEqual(step.layers[2].values, trainer.predict([step.inputs])[0]);
        assert.deepEqual(
          step.layers.map(({ values }) => values),
          trainer.trace(step.inputs).layers.map(({ values }) => values),
        );
        assert.equal(step.loss, Math.fround((await after(0, { ...saved, data })).trainLoss));
        const [trained, { trainLoss }] = await after(1, { ...saved, data }, (alone) => [
          alone.save().weights,
          alone.metrics(),
        ]);
        assert.equal(step.lossAfter, Math.fround(trainLoss));

        for (const layer of [0, 1, 2]) {
          const { weight } = trainer.explainStep({ row: 5, weight: { layer, unit: 0, input: 1 } });
          assert.deepEqual([weight.before, weight.after], [saved.weights[layer].w[0][1], trained[layer].w[0][1]], name);
          const { rule, errors, slopes, deltas } = step.layers[layer];
          const input = (step.layers[layer - 1]?.values ?? step.features)[1];
          const formulas = {
            chain: errors[0] * slopes[0] * input,
            distance: errors[0] * slopes[0] * (input - weight.before),
          };
          assertClose(weight.gradient, formulas[rule] ?? deltas[0] * input, 1e-6, `${name}, layer ${layer}`);
        }
      },
    );
  }
});

test("no inspection changes the run", () =>
  after(5, {}, async (trainer) => {
    trainer.remember();
    trainer.unit({ layer: 0, unit: 1 });
    trainer.explainStep({ row: 2 });
    trainer.hiddenSpace();
    trainer.layers();
    trainer.picture({ off: [{ layer: 0, unit: 0 }] });
    trainer.train(5);
    assert.deepEqual(
      [trainer.metrics(), trainer.experiment()],
      await after(10, {}, (run) => [run.metrics(), run.experiment()]),
    );
  }));

test("a unit's histogram holds its real sums, and a bias moves them along the curve", () =>
  after(0, withActivation("relu"), (trainer) => {
    const { pieces, inputs, dead } = trainer.unit({ layer: 0, unit: 2 });
    const [x, y] = trainer.plane().train.points[7];
    assertClose(inputs.sums[7], pieces[0].w[0] * x + pieces[0].w[1] * y, 1e-6);
    assert.equal(
      inputs.counts.reduce((sum, count) => sum + count),
      250,
    );
    assert.deepEqual([dead, inputs.curve[0], inputs.curve.at(-1)], [false, 0, inputs.to]);

    trainer.edit({ layer: 0, unit: 2, name: "b", value: -40 });
    const moved = trainer.unit({ layer: 0, unit: 2 });
    assertClose(moved.inputs.sums[7], inputs.sums[7] - 40, 1e-6);
    assert.deepEqual([moved.dead, moved.flatShare], [true, 1]);
    assert.throws(() => trainer.edit({ layer: 0, unit: 2, name: "slope", value: 1 }), /choose from w, b/);
  }));

test("an edit changes one number, training goes on from it, and the recipe replays it", () =>
  after(
    4,
    {
      layers: [
        { units: 3, activation: "maxout" },
        { units: 2, activation: "prelu" },
      ],
    },
    async (trainer) => {
      const expected = trainer.save().weights;
      trainer.edit({ layer: 0, unit: 1, piece: 1, name: "w", input: 1, value: 2.5 });
      trainer.edit({ layer: 1, unit: 1, name: "slope", value: -0.5 });
      expected[0].w[3][1] = 2.5;
      expected[1].slope[1] = -0.5;
      assert.deepEqual(trainer.save().weights, expected);
      trainer.train(3);
      assert.deepEqual(trainer.metrics(), await after(7, trainer.experiment()));
    },
  ));

test("without a unit, the network is as if its outgoing weights were zero", () =>
  after(30, {}, async (trainer) => {
    const cut = trainer.save();
    for (const row of cut.weights[1].w) row[3] = 0;
    const [metrics, picture] = await after(0, cut, (copy) => [copy.metrics(), copy.picture()]);
    assert.deepEqual(trainer.unit({ layer: 0, unit: 3 }).without, { ...metrics, epoch: 30 });
    assert.deepEqual(trainer.picture({ off: [{ layer: 0, unit: 3 }] }).surface, picture.surface);
  }));

test("seeking gives the run as it was, with snapshots or without, and it plays on to the same result", async () => {
  const experiment = { changes: [{ epoch: 20, change: { optimizer: { kind: "rmsprop" } } }] };
  for (const remembers of [true, false]) {
    await after(0, experiment, async (trainer) => {
      for (let epoch = 0; epoch < 90; epoch += 9) {
        if (remembers) trainer.remember();
        trainer.train(9);
      }
      for (const epoch of [40, 20, 0, 19, 77, 90]) {
        trainer.seek(epoch);
        const state = (run) => [run.metrics(), run.save(), run.history()];
        assert.deepEqual(state(trainer), await after(epoch, experiment, state));
      }
      trainer.seek(10);
      trainer.branch();
      trainer.update({ l2: 0.1 });
      trainer.seek(50);
      assert.deepEqual(trainer.metrics(), await after(50, { changes: [{ epoch: 10, change: { l2: 0.1 } }] }));
    });
  }
});

test("snapshots take bounded memory however many are asked for", () =>
  after(0, { data: { kind: "xor_table" } }, async (trainer) => {
    for (let count = 0; count < 3000; count++) {
      trainer.remember();
      trainer.train(50);
    }
    assert.equal(trainer.layers().length, 64);
    assert.ok((await memoryInUse()) < 3e6);
  }));

test("a deep sigmoid network's gradient shrinks layer by layer", () =>
  after(1, withActivation("sigmoid", new Array(8).fill(6)), (trainer) => {
    const { layers } = trainer.layers().at(-1);
    assert.ok(layers[1].gradient < 1e-3 * layers[8].gradient);
    const weights = trainer.save().weights[2].w.flat();
    assertClose(layers[2].weights, Math.hypot(...weights) / Math.sqrt(weights.length), 1e-9);
  }));

test("the hidden space shows chosen units, or principal components, and ends with a line between the classes", () =>
  after(200, {}, (trainer) => {
    const { stages, targets, meshSide } = trainer.hiddenSpace([[3, 1], null]);
    assert.equal(stages[1].x.length, targets.length + meshSide ** 2);
    const traces = trainer.plane().train.points.map(([x, y]) => trainer.trace([x, y]).layers);
    assert.deepEqual([stages[1].x[9], stages[1].y[9]], [traces[9][0].values[3], traces[9][0].values[1]]);

    const variance = (values) =>
      values.reduce((sum, value) => sum + value ** 2, 0) / values.length -
      (values.reduce((a, b) => a + b) / values.length) ** 2;
    const [first, second] = [stages[2].x, stages[2].y].map((all) => variance(all.subarray(0, targets.length)));
    const byUnit = range(6).map((unit) => variance(traces.map((layers) => layers[1].values[unit])));
    assert.ok(first >= Math.max(...byUnit, second));
    assertClose(stages[2].explained, (first + second) / byUnit.reduce((a, b) => a + b), 1e-4);
    assert.deepEqual(
      targets.map((_, point) => Number(stages[3].x[point] > stages[3].boundary)),
      targets,
    );
  }));

test("the contributions of one hidden layer add up to the fitted curve", () =>
  after(50, { data: { kind: "parabola" }, ...withActivation("relu", [5]) }, (trainer) => {
    const { contributions, surface } = trainer.picture();
    const [bias] = trainer.save().weights[1].b;
    for (const [at, value] of surface.values.entries())
      assertClose(
        contributions.reduce((sum, curve) => sum + curve[at], bias),
        value,
        1e-5,
      );
  }));

test("a unit is drawn large as finely as the surface, and a column with too many weights has none", () =>
  after(20, withActivation("tanh", [6, 5]), (trainer) => {
    const { large, columns } = trainer.picture({ side: 24, tileSide: 24, large: [2, 3], mostWeights: 12 });
    assert.deepEqual(large, columns[2].tiles.slice(3 * 24 * 24, 4 * 24 * 24));
    assert.deepEqual(
      columns.map(({ units }) => units.length),
      [0, 6, 0, 1],
    );
    assert.equal(trainer.picture().large.length, 0);
    assert.throws(() => trainer.picture({ large: [2, 5] }), /from 0 to 4, got 5/);
  }));

test("a sample of a table whose classes take turns has both of them", () => {
  const targets = range(8000).map((row) => row % 2);
  const inputs = targets.map((target, row) => [target + Math.sin(row) / 9, Math.cos(row)]);
  return after(0, { data: { kind: "table", inputs, targets, testFraction: 0 } }, (trainer) => {
    const shown = [...trainer.hiddenSpace().targets];
    assertClose(shown.filter(Boolean).length / shown.length, 0.5, 0.1);
  });
});

test("softmax, maxout and RBF get pictures that are true to them", async () => {
  const softmax = await activationCurve({ layer: { activation: "softmax" } });
  for (const [at, value] of softmax.value.entries())
    assertClose(value + softmax.others[0][at] + softmax.others[1][at], 1, 1e-6);
  const maxout = await activationCurve({ layer: { activation: "maxout", pieces: 4 } });
  for (const [at, value] of maxout.value.entries())
    assert.equal(value, Math.max(...maxout.others.map((piece) => piece[at])));
  const { field } = await activationCurve({ layer: { activation: "rbf", width: 2 }, from: -1, to: 1 });
  assertClose(field[0], Math.exp(-2 / 4), 1e-6);
});

test("a slice opens on the two columns that say most about the target", async () => {
  const inputs = Array.from({ length: 200 }, (_, row) => [1, 2.3, 3.7, 5.1, 0].map((pace) => Math.sin(pace * row)));
  const sums = inputs.map((row) => row[1] - 2 * row[3]);
  for (const data of [
    { task: "regression", targets: sums },
    { task: "classification", targets: sums.map((sum) => Number(sum > 0)) },
  ]) {
    const { axes } = await after(0, { data: { kind: "table", inputs, ...data } }, (run) => run.plane());
    assert.deepEqual(
      axes.map(({ column }) => column),
      [1, 3],
    );
  }
});
