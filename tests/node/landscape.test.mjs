// trainer.landscape, against what the rest of the API gives when the weights are set by hand.
import assert from "node:assert/strict";
import { test } from "node:test";
import { after, assertClose, range, XOR } from "./support.mjs";

const weight = (layer, unit, input) => ({ layer, unit, name: "w", input });
const bias = (layer, unit) => ({ layer, unit, name: "b" });
const PAIR = [weight(0, 1, 0), bias(1, 0)];
const LINE = { data: { kind: "sine" }, layers: [], batchSize: 1000 };
const LINE_AXES = [weight(0, 0, 0), bias(0, 0)];

const lossWith = (saved, axes, values) =>
  after(0, saved, (trainer) => {
    for (const [at, axis] of axes.entries()) trainer.edit({ ...axis, value: values[at] });
    return trainer.metrics().trainLoss;
  });

const CASES = {
  "the default network": [{}, PAIR],
  "a regression": [{ data: { kind: "plane" }, l2: 0.01 }, PAIR],
  "weighted classes": [{ data: { kind: "blobs", labelNoise: 0.2 }, classWeights: "balanced" }, PAIR],
  "batch norm and dropout": [{ layers: [{ units: 3, activation: "tanh", norm: "batch", dropout: 0.3 }] }, PAIR],
  "layer norm": [
    { layers: [{ units: 3, activation: "tanh", norm: "layer" }] },
    [PAIR[0], { ...bias(0, 2), name: "gain" }],
  ],
  "a maxout piece": [{ layers: [{ units: 3, activation: "maxout" }] }, [{ ...PAIR[0], piece: 1 }, PAIR[1]]],
  "a learned slope": [{ layers: [{ units: 3, activation: "prelu" }] }, [{ ...bias(0, 0), name: "slope" }, PAIR[1]]],
  digits: [
    { data: { kind: "digits", count: 100, testCount: 10 }, layers: [{ units: 8, activation: "tanh" }] },
    [weight(0, 1, 406), PAIR[1]],
  ],
};

for (const [name, [experiment, axes]] of Object.entries(CASES)) {
  test(`with ${name}, each loss is that of the weights set by hand, and the slope is its derivative`, () =>
    after(3, experiment, async (trainer) => {
      const { x, y, loss, here, rows, count } = trainer.landscape({ axes, side: 3, x: [-1, 2], y: [0.5, 1.5] });
      assert.deepEqual([x, y, rows], [[-1, 0.5, 2], [0.5, 1, 1.5], count]);
      assert.equal(here.loss, trainer.metrics().trainLoss);
      const at = (...values) => lossWith(trainer.save(), axes, values);
      for (const cell of range(9))
        assert.equal(loss[cell], Math.fround(await at(x[cell % 3], y[Math.floor(cell / 3)])));
      const h = 0.01;
      const across = ((await at(here.x + h, here.y)) - (await at(here.x - h, here.y))) / (2 * h);
      const up = ((await at(here.x, here.y + h)) - (await at(here.x, here.y - h))) / (2 * h);
      // The differences are of float32 losses, and some cross a kink.
      assertClose(here.slope, [across, up], 3e-4);
    }));
}

test("by default it is 64 by 64, and holds the run's path", () =>
  after(300, { optimizer: { kind: "adam", learningRate: 0.3 } }, (trainer) => {
    const { x, y, loss, path, here, epoch } = trainer.landscape({ axes: PAIR });
    assert.deepEqual([x.length, y.length, loss.length, epoch], [64, 64, 4096, 300]);
    assert.ok(
      path.x.every((value) => value > x[0] && value < x[63]) && path.y.every((value) => value > y[0] && value < y[63]),
    );
    assert.deepEqual([path.epochs[0], path.epochs.at(-1), path.x.at(-1), path.y.at(-1)], [0, 300, here.x, here.y]);
  }));

/** Every parameter at each of the epochs, from a run of its own. */
const weightsAt = (experiment, epochs) =>
  after(0, experiment, (trainer) =>
    epochs.map((epoch) => {
      trainer.train(epoch - trainer.epoch);
      return trainer.save().weights;
    }),
  );

test("the path is where the two parameters were, through changes and with snapshots", () =>
  after(0, {}, async (trainer) => {
    trainer.edit({ ...PAIR[0], value: 2 });
    trainer.train(10);
    trainer.remember();
    trainer.update({ optimizer: { kind: "sgd", learningRate: 0.5 } });
    trainer.train(5);
    trainer.edit({ ...PAIR[1], value: -1 });
    trainer.remember();
    trainer.train(5);
    for (const [work, epochs] of [
      [1e10, range(21)],
      [1, [0, 15, 20]],
    ]) {
      const { path } = trainer.landscape({ axes: PAIR, side: 2, work });
      assert.deepEqual(path.epochs, epochs);
      const weights = await weightsAt(trainer.experiment(), epochs);
      assertClose(
        path.x,
        weights.map(([first]) => first.w[1][0]),
        1e-6,
      );
      assertClose(
        path.y,
        weights.map(([, second]) => second.b[0]),
        1e-6,
      );
    }
  }));

const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
const flat = (weights) => weights.flatMap(({ w, b }) => [...w.flat(), ...b]);

/** The two leading eigenvectors of Dᵀ D. */
function leadingDirections(rows) {
  const found = [];
  for (const _ of range(2)) {
    let vector = rows[0].map((_, at) => Math.sin(at + 1));
    for (const _ of range(500)) {
      const scores = rows.map((row) => dot(row, vector));
      vector = vector.map((_, at) =>
        dot(
          scores,
          rows.map((row) => row[at]),
        ),
      );
      for (const other of found) vector = vector.map((value, at) => value - dot(vector, other) * other[at]);
      vector = vector.map((value) => value / Math.hypot(...vector));
    }
    found.push(vector);
  }
  return found;
}

test("the path's plane is that of its two leading singular vectors, and has the true loss", () =>
  after(200, {}, async (trainer) => {
    const { x, y, loss, path, share, here } = trainer.landscape({ axes: "path", side: 2 });
    const present = flat(trainer.save().weights);
    const offsets = (await weightsAt({}, path.epochs)).map((one) => flat(one).map((value, at) => value - present[at]));
    const [u, v] = leadingDirections(offsets).map((direction, axis) => {
      const sign = Math.sign(dot(direction, offsets[0]) * [path.x, path.y][axis][0]);
      return direction.map((value) => sign * value);
    });
    assert.ok(path.x[0] < 0, "the run goes from left to right");
    assertClose(
      path.x,
      offsets.map((offset) => dot(offset, u)),
      1e-3,
    );
    assertClose(
      path.y,
      offsets.map((offset) => dot(offset, v)),
      1e-3,
    );
    const whole = offsets.reduce((sum, offset) => sum + dot(offset, offset), 0);
    assertClose(share, (dot(path.x, path.x) + dot(path.y, path.y)) / whole, 1e-6);
    assert.ok(share > 0.9 && share < 1);
    assert.equal(here.loss, trainer.metrics().trainLoss);

    const moved = present.map((value, at) => value + x[1] * u[at] + y[0] * v[at]);
    const weights = trainer
      .save()
      .weights.map(({ w, b }) => ({ w: w.map((row) => moved.splice(0, row.length)), b: moved.splice(0, b.length) }));
    assertClose(loss[1], (await after(0, { weights })).trainLoss, 1e-3);
  }));

test("a path of one epoch is a line, and still has a plane", () =>
  after(1, {}, (trainer) => {
    const { loss, share, path } = trainer.landscape({ axes: "path", side: 3 });
    assertClose([share, path.y[0]], [1, 0], 1e-6);
    assert.equal(new Set(loss).size, 9);
  }));

test("where a network has two parameters, each racer takes the steps that training takes", async () => {
  const { race, steps } = await after(0, LINE, (trainer) =>
    trainer.landscape({ axes: LINE_AXES, side: 2, race: { learningRate: 0.02, steps: 20 } }),
  );
  assert.deepEqual([race.map(({ optimizer }) => optimizer), steps], [["sgd", "momentum", "adam"], 20]);
  for (const { optimizer: kind, x, y, loss } of race) {
    const experiment = { ...LINE, optimizer: { kind, learningRate: 0.02 } };
    const weights = await weightsAt(experiment, range(21));
    assertClose([x, y], [weights.map(([{ w }]) => w[0][0]), weights.map(([{ b }]) => b[0])], 1e-5, kind);
    assertClose(loss[20], (await after(20, experiment)).trainLoss, 1e-5);
  }
});

test("a racer moves only its two parameters", () =>
  after(2, {}, async (trainer) => {
    for (const { x, y, loss } of trainer.landscape({ axes: PAIR, side: 2, race: {} }).race) {
      assert.ok(loss[100] < loss[0]);
      assert.equal(loss[100], await lossWith(trainer.save(), PAIR, [x[100], y[100]]));
    }
  }));

test("as the rate rises, SGD settles, zigzags and flies off", () =>
  after(0, LINE, (trainer) => {
    const slopeAt = (value) => {
      trainer.edit({ ...LINE_AXES[0], value });
      return trainer.landscape({ axes: LINE_AXES, side: 2 }).here.slope[0];
    };
    const curvature = -slopeAt(1) + slopeAt(2);
    const sgd = (times) =>
      trainer.landscape({ axes: LINE_AXES, side: 2, race: { learningRate: times / curvature } }).race[0];
    const turns = ({ x }) => range(6, 1).filter((at) => (x[at + 1] - x[at]) * (x[at] - x[at - 1]) < 0).length;
    assert.deepEqual([turns(sgd(0.3)), turns(sgd(1.8))], [0, 6]);
    assert.ok(sgd(1.8).loss[100] < sgd(1.8).loss[0]);
    assert.ok(sgd(10).loss.length < 101 && sgd(10).loss.every(Number.isFinite));
  }));

test("on XOR, a step downhill gains little where a seed is stuck, and much where it is not", async () => {
  const stuck = [];
  for (const seed of range(12, 1)) {
    const { here, downhill } = await after(5000, { ...XOR, seed }, (run) => run.landscape({ axes: "path", side: 2 }));
    if (here.loss > 0.1) stuck.push(seed);
    assert.ok(here.loss > 0.1 ? downhill < 0.02 : downhill > 0.2, `seed ${seed}: ${downhill}`);
  }
  assert.ok(stuck.length >= 3 && stuck.length < 12);
});

test("the step downhill is the best of its lengths along the whole gradient", () => {
  // The loss is 8(w − 1)² + (b − 2)².
  const data = { kind: "table", task: "regression", testFraction: 0, standardize: false };
  const points = { inputs: [[-4], [-2], [0], [2], [4]], targets: [-2, 0, 2, 4, 6] };
  const lossAt = (w, b) => 8 * (w - 1) ** 2 + (b - 2) ** 2;
  return after(1, { data: { ...data, ...points }, layers: [], weights: [{ w: [[1.3]], b: [1.9] }] }, (trainer) => {
    const [{ w, b }] = trainer.save().weights;
    const slope = [16 * (w[0][0] - 1), 2 * (b[0] - 2)];
    const length = Math.hypot(...slope);
    const lossAfter = (step) => lossAt(w[0][0] - (step * slope[0]) / length, b[0] - (step * slope[1]) / length);
    assertClose(trainer.landscape({ axes: "path", side: 2 }).downhill, 1 - lossAfter(0.25) / lossAfter(0), 1e-4);
    assert.ok(lossAfter(0.25) < Math.min(lossAfter(0.125), lossAfter(0.5)));
  });
});

test("looking changes nothing, even inside an epoch", async () => {
  const experiment = {
    data: { kind: "spiral", count: 2000 },
    layers: [{ units: 32, activation: "relu", norm: "batch", dropout: 0.2 }],
  };
  const looked = await after(2, experiment, (trainer) => {
    while (trainer.epoch < 6) {
      trainer.trainWithin(6 - trainer.epoch, 0);
      trainer.landscape({ axes: "path", side: 2 });
      trainer.landscape({ axes: PAIR, side: 2, race: { steps: 2 } });
    }
    return trainer.save();
  });
  assert.deepEqual(looked, await after(6, experiment, (trainer) => trainer.save()));
});

test("past its work it scores a sample and says so, and slices add up to the whole", () =>
  after(1, { data: { kind: "circle", count: 5000 } }, (trainer) => {
    const request = { axes: PAIR, work: 1.5e9 };
    const whole = trainer.landscape(request);
    assert.ok(whole.rows >= 256 && whole.rows < whole.count);
    assertClose(whole.here.loss, trainer.metrics().trainLoss, 0.05);
    const slices = [];
    for (let from = 0; from < 64; from += slices.at(-1).length / 64)
      slices.push([...trainer.landscape({ ...request, from }).loss]);
    assert.ok(slices.length > 1);
    assert.deepEqual(slices.flat(), [...whole.loss]);
    assert.equal(trainer.landscape({ axes: PAIR, work: 1 }).x.length, 12);
  }));

test("a sample of a table has all of its classes", () => {
  const inputs = range(4096).map((row) => [Math.sin(row), Math.cos(3 * row)]);
  const data = { kind: "table", inputs, targets: inputs.map((_, row) => row % 2), testFraction: 0 };
  return after(0, { data, layers: [] }, (trainer) => {
    // One class now has a loss of about 3, and the other of about 0.
    trainer.edit({ ...LINE_AXES[1], value: 3 });
    const { here, rows } = trainer.landscape({ axes: LINE_AXES, work: 1 });
    assert.equal(rows, 64);
    assertClose(here.loss, trainer.metrics().trainLoss, 0.2);
  });
});

test("a bad request is refused with its cause", () =>
  after(0, { layers: [{ units: 2, activation: "relu", norm: "batch" }] }, (trainer) => {
    for (const [request, message] of [
      [{}, /^axes: expected two parameters, or "path", got nothing/],
      [{ axes: "plane" }, /^axes: expected two parameters, or "path", got "plane"/],
      [{ axes: [PAIR[0]] }, /^axes: expected two parameters, got 1/],
      [{ axes: [1, 2] }, /^axes/],
      [{ axes: [PAIR[0], { ...PAIR[0], piece: 0 }] }, /^axes\[1\]: the two axes are the same/],
      [{ axes: [weight(0, 2, 0), PAIR[1]] }, /^axes\[0\]\.unit: /],
      [{ axes: [PAIR[0], { ...PAIR[1], name: "w" }] }, /^axes\[1\]\.input: /],
      [{ axes: [PAIR[0], { ...PAIR[1], name: "bias" }] }, /^axes\[1\]\.name: unknown "bias"/],
      [{ axes: [{ ...bias(0, 0), name: "runningMean" }, PAIR[1]] }, /^axes\[0\]: a running average/],
      [{ axes: "path" }, /^axes: the run has no path yet/],
      [{ axes: "path", race: {} }, /^race: a race needs two parameters/],
      [{ axes: PAIR, side: 1 }, /^side: /],
      [{ axes: PAIR, side: 257 }, /^side: /],
      [{ axes: PAIR, x: [1, 1] }, /^x: expected two numbers, the lower one first/],
      [{ axes: PAIR, race: { learningRate: -1 } }, /^race\.learningRate: /],
      [{ axes: PAIR, race: { rate: 1 } }, /^race\.rate: unknown key/],
    ])
      assert.throws(() => trainer.landscape(request), { message });
  }));

test("a run that has diverged keeps its path, and is mapped where it began", async () => {
  const steep = { ...LINE, optimizer: { kind: "sgd", learningRate: 1 } };
  const early = await after(2, steep, (trainer) => trainer.landscape({ axes: LINE_AXES }).path);
  await after(1000, steep, (trainer) => {
    assert.equal(trainer.metrics().status, "diverged");
    const { path, x, loss } = trainer.landscape({ axes: LINE_AXES });
    assert.deepEqual([path.x.slice(0, 3), path.y.slice(0, 3)], [early.x, early.y]);
    assert.ok(x.at(-1) < 10 && loss.every(Number.isFinite));
    assert.equal(trainer.landscape({ axes: "path" }).downhill, null);
  });
});
