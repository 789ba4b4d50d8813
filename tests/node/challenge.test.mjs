import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { checkChallenge, createTrainer, memoryInUse, writeLink } from "mlp-playground";
import { after, assertClose, range, withActivation } from "./support.mjs";

const inRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const example = (name) => JSON.parse(readFileSync(inRoot(`examples/challenges/${name}`), "utf8"));

for (const name of readdirSync(inRoot("examples/challenges")).filter((file) => file.endsWith(".json"))) {
  test(`examples/challenges/${name} fails as it starts, and its solution passes`, async () => {
    const challenge = example(name);
    const start = await checkChallenge(challenge, challenge.experiment);
    assert.deepEqual([start.passed, start.score, start.conditions.at(-1).met], [false, 0, false]);
    const solved = await checkChallenge(challenge, example(`solutions/${name}`));
    assert.deepEqual([solved.passed, solved.score], [true, 1]);
  });
}

const START = { data: { kind: "circle", count: 100 }, ...withActivation("tanh", [4, 2]) };
const TASK = { experiment: START, allow: ["units"], goal: { testAccuracy: 0.9 }, epochs: 40, seeds: [3, 5, 8, 13] };
const weightsOf = (experiment) => after(30, experiment, (trainer) => trainer.save().weights);

/** The labels of the locks that an answer breaks. */
async function broken(allow, change, start = START) {
  const challenge = { ...TASK, experiment: start, allow, epochs: 1, seeds: 1 };
  const { conditions, runs, score } = await checkChallenge(challenge, { ...start, ...change });
  if (!conditions[0].met) assert.deepEqual([runs, score], [[], 0]);
  return conditions[0].result.replace("changed: ", "");
}

test("each run is the answer on one of the challenge's seeds, whatever its own seed and goal", async () => {
  const answer = { ...START, ...withActivation("tanh", [5, 3]) };
  const lazyGoal = { goal: { trainLoss: 99 }, changes: [{ epoch: 1, change: { goal: { trainAccuracy: 0 } } }] };
  const { runs } = await checkChallenge(TASK, { ...answer, seed: 77, ...lazyGoal });
  for (const [index, seed] of TASK.seeds.entries()) {
    const metrics = await after(40, { ...answer, seed, goal: TASK.goal });
    assert.deepEqual(runs[index], { seed, met: metrics.status === "converged", ...metrics });
  }
});

test("the score is the seeds that met the goal over those needed", async () => {
  const challenge = example("two-units.json");
  const answer = withActivation("abs", [2]);
  const grade = await checkChallenge(challenge, answer);
  const met = grade.runs.filter((run) => run.met).length;
  assert.deepEqual([met, grade.passed, grade.score], [5, false, 5 / 8]);
  assert.deepEqual(grade.conditions.at(-1), {
    kind: "goal",
    text: "Test accuracy of at least 95% within 300 epochs, on 8 of 10 seeds",
    met: false,
    result: "met on 5 of 10",
  });
  assert.equal((await checkChallenge({ ...challenge, seedsNeeded: 5 }, answer)).passed, true);
});

test("atEnd asks for the goal at the last epoch, not on the way", async () => {
  const challenge = { ...example("overfitting.json"), seeds: 1, seedsNeeded: 1, goal: { testLoss: 0.5 } };
  assert.equal((await checkChallenge(challenge, challenge.experiment)).passed, false);
  assert.equal((await checkChallenge({ ...challenge, atEnd: false }, challenge.experiment)).passed, true);
});

test("a run that diverges meets no goal", async () => {
  const experiment = { data: { kind: "plane" }, layers: [], optimizer: { kind: "sgd", learningRate: 1e6 } };
  const grade = await checkChallenge({ ...TASK, experiment, goal: { testLoss: 1e30 }, atEnd: true }, experiment);
  assert.deepEqual([grade.runs[0].status, grade.score], ["diverged", 0]);
});

test("every locked setting is named when it is changed", async () => {
  const data = (part) => ({ data: { ...START.data, ...part } });
  for (const [change, label] of [
    [data({ kind: "gauss" }), "Data set"],
    [data({ noise: 0.1 }), "Noise"],
    [data({ count: 50 }), "Points"],
    [data({ testFraction: 0.01 }), "Test share"],
    [data({ standardize: true }), "Standardize"],
    [{ data: { kind: "table", inputs: [0, 1, 2, 3].map((x) => [x, x]), targets: [0, 1, 0, 1] } }, "Drawing and tables"],
    [{ features: ["x1^2", "x2^2"] }, "Features"],
    [withActivation("tanh", [4, 2, 2]), "Hidden layers"],
    [withActivation("relu", [4, 2]), "Activations"],
    [{ layers: [{ units: 4, steepness: 2 }, { units: 2 }] }, "Activations"],
    [{ output: { bias: false } }, "Biases on or off"],
    [{ output: { activation: "softmax" } }, "Output"],
    [{ loss: "mse" }, "Loss"],
    [{ optimizer: { kind: "sgd", learningRate: 0.01 } }, "Optimizer"],
    [{ optimizer: { learningRate: 1 } }, "Learning rate"],
    [{ batchSize: 1 }, "Batch size"],
    [{ l1: 1, l2: 1 }, "L1 penalty, L2 penalty"],
    [{ init: { scale: 2 } }, "Initialization"],
    [{ shuffle: false }, "Shuffle"],
  ]) {
    assert.equal(await broken(["units"], change), label);
  }
  assert.equal(await broken(["units1"], withActivation("tanh", [9, 9])), "Units of layer 2");
});

test("an allowed change is no cover for a locked one", async () => {
  assert.equal(await broken(["dataset"], { data: { kind: "blobs", count: 100 } }), "");
  assert.equal(await broken(["dataset"], { data: { kind: "blobs", count: 100 }, loss: "mse" }), "Loss");
  assert.equal(await broken(["dataset"], { data: { kind: "sine", count: 100 }, features: ["sin(x1)"] }), "Features");
  assert.equal(await broken(["dataset"], { data: { kind: "xor_table", standardize: true } }), "Standardize");
  assert.equal(await broken(["output"], { output: { activation: "tanh" } }), "");
  assert.equal(await broken(["output"], { output: { activation: "tanh" }, loss: "half_mse" }), "Loss");
  assert.equal(await broken(["output"], { output: { activation: "softmax" }, loss: "mse" }), "Loss");
  const table = { data: { kind: "table", inputs: [[0], [1], [2], [3], [4]], targets: [0, 1, 0, 1, 0] } };
  assert.equal(await broken(["dataset"], { data: { kind: "sine", count: 4 } }, table), "Points");
  assert.equal(await broken(["units"], { data: { ...table.data, classes: [..."abc"] } }, table), "Drawing and tables");
});

test("a locked value that an answer leaves out of a setting is the teacher's", async () => {
  const experiment = { ...START, optimizer: { kind: "sgd", learningRate: 0.1 } };
  const challenge = { ...TASK, experiment, allow: ["optimizer"] };
  const grade = (optimizer) => checkChallenge(challenge, { ...experiment, optimizer });
  const left = await grade({ kind: "adam" });
  assert.deepEqual([left, left.conditions[0].met], [await grade({ kind: "adam", learningRate: 0.1 }), true]);
  assert.equal((await grade({ kind: "adam", learningRate: 0.01 })).conditions[0].result, "changed: Learning rate");
});

test("a goal for the loss is judged by the challenge's own loss, whatever the answer trains with", async () => {
  const experiment = { ...START, layers: [] };
  const challenge = { experiment, allow: ["loss", "output"], goal: { testLoss: 0.3 }, epochs: 20 };
  for (const activation of ["sigmoid", "softmax", "identity", "tanh"]) {
    const { passed, runs } = await checkChallenge(challenge, {
      ...experiment,
      output: { activation },
      loss: "half_mse",
    });
    assert.deepEqual([passed, runs[0].testLoss > 0.6], [false, true], activation);
  }
  const able = {
    ...challenge,
    experiment: { ...START, ...withActivation("tanh", [8]) },
    goal: { trainLoss: 0.3 },
    epochs: 300,
  };
  const [run] = (await checkChallenge(able, { ...able.experiment, loss: "mse" })).runs;
  assert.deepEqual([run.met, run.status, run.epoch < 300], [true, "converged", true]);
});

test("the losses in a grade are those that the challenge's own settings give for the same answers", async () => {
  const rows = { kind: "table", inputs: range(20).map((x) => [x % 7, x]), targets: range(20).map((x) => 50 * x) };
  const scaled = ({ w, b }, by) => ({ w: w.map((row) => row.map((one) => one * by)), b: b.map((one) => one * by) });
  const same = (layer) => layer;
  for (const [own, change, convert = same] of [
    [{}, { loss: "mse" }],
    [{ loss: "half_mse" }, { loss: "cross_entropy" }],
    [{ data: { kind: "blobs" } }, { loss: "mse" }],
    [{ data: { kind: "blobs" }, output: { activation: "sigmoid" } }, { loss: "mse" }],
    [{ data: rows }, { loss: "half_mse" }],
    // tanh(z / 2) = 2 sigmoid(z) − 1
    [{}, { output: { activation: "tanh" }, loss: "mse" }, (layer) => scaled(layer, 0.5)],
    [{ output: { activation: "tanh" } }, { output: { activation: "sigmoid" } }, (layer) => scaled(layer, 2)],
  ]) {
    const experiment = { ...START, ...own };
    const weights = await weightsOf(experiment);
    const challenge = { experiment, allow: ["loss", "output", "weights"], goal: { trainLoss: 0 }, epochs: 0 };
    const answer = { ...experiment, ...change, weights: weights.with(-1, convert(weights.at(-1))) };
    const [{ trainLoss, testLoss }] = (await checkChallenge(challenge, answer)).runs;
    const expected = await after(0, { ...experiment, weights });
    assertClose([trainLoss, testLoss], [expected.trainLoss, expected.testLoss], 1e-5);
  }
});

test("standardizing a regression's target makes its loss goal no easier", async () => {
  const data = { kind: "table", inputs: range(20).map((x) => [x % 2]), targets: range(20).map((x) => 50 * x + 0.5) };
  const experiment = { data: { ...data, standardize: false }, layers: [] };
  const challenge = { experiment, allow: ["standardize"], goal: { trainLoss: 10 }, epochs: 20 };
  assert.equal((await checkChallenge(challenge, { ...experiment, data })).passed, false);
});

test("a layer may be removed and added again, as it was or as a copy of the one before", async () => {
  assert.equal(await broken(["layers"], withActivation("tanh", [4, 2, 2])), "");
  assert.equal(await broken(["layers"], withActivation("tanh", [4, 4, 4])), "");
  assert.equal(await broken(["layers"], withActivation("tanh", [4, 9])), "Units of layer 2");
});

test("mid-run changes obey the locks, and the settings they end with are graded", async () => {
  const changes = [0.1, 0].map((l2, index) => ({ epoch: 5 + index, change: { l2 } }));
  assert.equal(await broken(["units"], { changes }), "L2 penalty");
  const challenge = { ...TASK, allow: ["l2"] };
  assert.deepEqual(
    await checkChallenge(challenge, { ...START, changes: [{ epoch: 900, change: { l2: 0.1 } }] }),
    await checkChallenge(challenge, { ...START, l2: 0.1 }),
  );
});

test("weights fail an answer wherever they are, unless they are allowed by name", async () => {
  const weights = await weightsOf(START);
  for (const change of [{ weights }, ...[0, 7].map((epoch) => ({ changes: [{ epoch, change: { weights } }] }))]) {
    assert.equal(await broken(["network", "training", "data"], change), "brings its own weights");
    assert.equal(await broken(["weights"], change), "");
  }
  assert.equal(await broken(["l2"], {}, { ...START, weights }), "");
  assert.equal(await broken(["l2"], { weights: undefined }, { ...START, weights }), "does not keep the given weights");
});

test("weights set by hand on the page are graded, and those that training found are not", async () => {
  const challenge = example("xor-by-hand.json");
  const trainer = await createTrainer(challenge.experiment);
  const { weights } = example("solutions/xor-by-hand.json");
  trainer.update({ weights });
  assert.equal((await checkChallenge(challenge, trainer.experiment())).passed, true);
  trainer.dispose();
  const late = { ...challenge.experiment, changes: [{ epoch: 1, change: { weights } }] };
  assert.equal((await checkChallenge(challenge, late)).passed, false);
});

test("sizes are capped, with each maxout piece as a unit, and an enormous answer is not trained", async () => {
  const atMost = { features: 2, hiddenLayers: 1, hiddenUnits: 4, parameters: 20 };
  const challenge = { ...TASK, allow: ["network", "count"], atMost };
  const { conditions, runs } = await checkChallenge(challenge, {
    layers: [{ units: 1, activation: "maxout", pieces: 9 }],
  });
  assert.deepEqual(
    conditions.slice(1).map(({ met, result }) => [met, result]),
    [
      [true, "has 2"],
      [true, "has 1"],
      [false, "has 9"],
      [false, "has 29"],
      [null, ""],
    ],
  );
  assert.deepEqual(runs, []);
  const enormous = { data: { count: 100_000 }, ...withActivation("tanh", [1000, 1000]) };
  const grade = await checkChallenge({ ...challenge, atMost: {} }, enormous);
  assert.deepEqual([grade.conditions[1].kind, grade.conditions[1].met, grade.runs], ["work", false, []]);
});

test("a bad challenge or answer is refused with its path", async () => {
  for (const [part, path] of [
    [{ version: 2 }, "version"],
    [{ conditions: [] }, "conditions"],
    [{ allow: ["unit"] }, "allow[0]"],
    [{ allow: ["seed"] }, "allow"],
    [{ goal: undefined, experiment: { goal: TASK.goal } }, "goal"],
    [{ experiment: { data: { kind: "plane" } } }, "goal.testAccuracy"],
    [{ experiment: { changes: [{ epoch: 1, change: {} }] } }, "experiment.changes"],
    [{ epochs: 0 }, "epochs"],
    [{ epochs: 1e6, seeds: 100, experiment: {} }, "epochs"],
    [{ seeds: [1, 1] }, "seeds[0]"],
    [{ seeds: [1, 2.5] }, "seeds[1]"],
    [{ seeds: [] }, "seeds"],
    [{ seedsNeeded: 5 }, "seedsNeeded"],
    [{ atMost: { units: 3 } }, "atMost.units"],
  ]) {
    await assert.rejects(checkChallenge({ ...TASK, ...part }, START), { path: `challenge.${path}` });
  }
  await assert.rejects(checkChallenge(TASK, { layers: 3 }), { path: "answer.layers" });
  await assert.rejects(checkChallenge(TASK, "#view=train"), { path: "answer" });
});

test("the command grades a class, by the teacher's challenge and not by one in a link", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "answers-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const { bin } = JSON.parse(readFileSync(inRoot("package.json")));
  const check = (...args) =>
    spawnSync(process.execPath, [inRoot(bin["mlp-playground"]), "check", ...args], { cwd: folder, encoding: "utf8" });
  const file = inRoot("examples/challenges/right-features.json");
  const challenge = example("right-features.json");
  const solution = example("solutions/right-features.json");
  const easy = { ...challenge.experiment, data: { kind: "gauss" } };
  writeFileSync(join(folder, "a.json"), JSON.stringify(solution));
  writeFileSync(
    join(folder, "b.txt"),
    await writeLink({ challenge: { ...challenge, experiment: easy }, experiment: easy }),
  );
  writeFileSync(join(folder, "c.json"), '{"passed":true}');

  const { status, stdout } = check(
    file,
    "a.json",
    "b.txt",
    "c.json",
    "d.json",
    await writeLink({ experiment: solution }),
  );
  assert.equal(status, 1);
  assert.match(stdout, /^No hidden layer: 2 of 5 passed\n/);
  assert.match(stdout, /^a\.json +pass +100% +5\/5$/m);
  assert.match(stdout, /^b\.txt +fail +0% .*Locked settings must not change \(changed: Data set/m);
  assert.match(stdout, /^c\.json +unreadable .*passed: unknown key/m);
  assert.match(stdout, /^d\.json +unreadable .*no such file/m);
  assert.match(stdout, /^link 5 +pass/m);

  const json = check(file, "a.json", "--json");
  assert.equal(json.status, 0);
  assert.deepEqual(JSON.parse(json.stdout), [{ answer: "a.json", ...(await checkChallenge(challenge, solution)) }]);
  const swapped = check("a.json", file);
  assert.deepEqual([swapped.status, swapped.stdout], [2, ""]);
  assert.match(swapped.stderr, /^mlp-playground: a\.json: challenge\.data: unknown key.*\n$/);
});

test("a cap is refused exactly when the locks keep every answer above it", async () => {
  const maxout = { layers: [{ units: 2, activation: "maxout", pieces: 3 }] };
  for (const [allow, measure, least, experiment = START] of [
    [["l2"], "hiddenUnits", 6],
    [["units1"], "hiddenUnits", 3],
    [["units"], "hiddenUnits", 2],
    [["units"], "hiddenUnits", 3, maxout],
    [["activation"], "hiddenUnits", 2, maxout],
    [["units"], "hiddenLayers", 2],
    [["network"], "features", 2],
    [["features"], "features", 1],
    [["l2"], "parameters", 25],
    [["bias"], "parameters", 18],
    [["layers"], "parameters", 3],
  ]) {
    const within = (cap) =>
      checkChallenge({ ...TASK, experiment, allow, epochs: 1, atMost: { [measure]: cap } }, experiment);
    await assert.rejects(within(least - 1), {
      path: `challenge.atMost.${measure}`,
      message: RegExp(`least ${least} `),
    });
    await within(least);
  }
});

test("a challenge's table is let go after a check, and no caller is given the lists that the check uses", async () => {
  const inputs = range(400).map((row) => [Math.sin(row), Math.cos(3 * row)]);
  const experiment = { data: { kind: "table", inputs, targets: inputs.map(([x]) => Number(x > 0)) } };
  const challenge = { ...TASK, experiment, epochs: 3000, goal: { trainLoss: 0 } };
  const alone = await checkChallenge(challenge, experiment, { threads: 1 });
  const before = await memoryInUse();

  const checking = checkChallenge(challenge, experiment, { threads: 1 });
  await setImmediate();
  const first = await createTrainer(experiment);
  const changed = first.experiment();
  changed.data.inputs[0][0] = 99;
  const second = await createTrainer(changed);
  assert.deepEqual(
    [first, second].map((one) => one.experiment().data.inputs[0][0]),
    [0, 99],
  );
  for (const trainer of [first, second]) trainer.dispose();

  assert.deepEqual(await checking, alone);
  assert.equal(await memoryInUse(), before);
});

test("a link that could not be read back is not written", async () => {
  await assert.rejects(writeLink({ experiment: { student: "é".repeat(26e6) } }), /a link holds at most 50 MB/);
});
