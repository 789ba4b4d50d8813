import assert from "node:assert/strict";
import { test } from "node:test";
import { resultFigure, suggestGoal } from "mlp-playground";
import { drawsFrom } from "../bench/planted-faults.mjs";
import { after, assertClose, range, withActivation } from "./support.mjs";

/** `row` gives a row's target and then its inputs. */
function tableOf(seed, count, task, row, rest = {}) {
  const draw = drawsFrom(seed);
  const rows = range(count).map(() => row(draw));
  return {
    kind: "table",
    task,
    inputs: rows.map(([, ...inputs]) => inputs),
    targets: rows.map(([target]) => target),
    ...rest,
  };
}

const normals = ({ normal }, count) => range(count).map(normal);
const rare = (seed, shift) =>
  tableOf(seed, 1500, "classification", (draw) => {
    const label = +draw.chance(0.04);
    return [label, draw.normal() + shift * label, draw.normal()];
  });
const noise = (seed, rest) => tableOf(seed, 150, "regression", (draw) => normals(draw, 9), rest);
const noisyLine = (seed) =>
  tableOf(seed, 150, "regression", (draw) => {
    const inputs = normals(draw, 12);
    return [inputs[0] + draw.normal(), ...inputs];
  });
const judged = (epochs, experiment) =>
  after(epochs, experiment, (run) => ({
    ...run.trend(),
    ...run.metrics(),
    kinds: run.diagnose().map(({ kind }) => kind),
  }));

test("always answering the common class is no good fit, and the sentence names the class that is missed", async () => {
  const data = { ...rare(1, 1.2), classes: ["well", "ill"] };
  const { goodFit, sentence, testAccuracy, kinds } = await judged(100, { data, layers: [] });
  assert.ok(testAccuracy > 0.94);
  assert.deepEqual([goodFit, kinds], [false, ["majority"]]);
  assert.match(sentence, /but (none|\d) of the \d+ test points of class ill/);
  assert.equal((await judged(100, { data, layers: [], classWeights: "balanced" })).goodFit, true);
  assert.equal((await judged(100, { data: rare(1, 7), layers: [] })).goodFit, true);
});

test("on 784 columns, where neighbours say nothing, a linear model sets the bar", async () => {
  const data = tableOf(1, 1000, "classification", (draw) => {
    const label = +draw.chance(0.5);
    return [label, ...normals(draw, 784).map((value) => value + 0.15 * label)];
  });
  const idle = await judged(12, { data, layers: [], optimizer: { kind: "sgd", learningRate: 1e-7 } });
  assert.deepEqual([idle.goodFit, idle.kinds], [false, ["slow"]]);
  assert.equal((await judged(12, { data, layers: [], optimizer: { kind: "sgd", learningRate: 0.01 } })).goodFit, true);
});

test("noise that is learned by heart is no good fit, with test rows or without", async () => {
  for (const testFraction of [0.3, 0]) {
    const run = await judged(400, { data: noise(1, { testFraction }), ...withActivation("tanh", [32]) });
    assert.ok(run.trainLoss < 0.05);
    assert.deepEqual([run.goodFit, run.kinds[0]], [false, "no_signal"]);
    if (testFraction > 0)
      assert.match(run.sentence, /on the test points, it is typically off by [\d.]+, where guessing/);
  }
});

test("overfitting is found on regression tables, where it sets in before the history's first point", async () => {
  const runs = await Promise.all(range(20, 1).map((seed) => judged(300, { data: noisyLine(seed) })));
  assert.ok(runs.every(({ goodFit }) => !goodFit));
  assert.ok(
    runs.filter(({ kinds }) => kinds[0] === "overfitting").length >= 18,
    runs.map(({ kinds }) => kinds).join(" "),
  );
});

test("a regression's sentence is of the test rows, in the user's units", async () => {
  const row = (draw) => ((x) => [50_000 * x + 4000 * draw.normal(), x])(draw.normal());
  const data = tableOf(1, 300, "regression", row, { targetName: "price" });
  for (const loss of ["mse", "half_mse"]) {
    const [{ sentence }, { regression }] = await after(50, { data, layers: [], loss }, (run) => [
      run.trend(),
      run.outcomes(),
    ]);
    const [, error] = sentence.match(/on the test points, price is typically off by ([\d,]+), which explains 99%/);
    assert.equal(Number(error.replace(",", "")), Number(regression.rootMeanSquare.toPrecision(2)));
  }
});

test("validation rows are called so, and stand in only where there are no test rows", async () => {
  const sentence = async (testFraction) =>
    (await judged(900, { data: { noise: 0.4, testFraction, validationFraction: 0.3 }, stop: { patience: 10 } }))
      .sentence;
  assert.match(await sentence(0), /^Stopped early at epoch \d+, and went back to epoch \d+.*of the validation points/);
  assert.match(await sentence(0.3), /of the test points are right/);
});

test("the guessing level is what a constant answer scores, with class weights too, and the figure shows it", async () => {
  const data = { kind: "table", inputs: [[0], [0], [0], [0]], targets: [0, 0, 0, 1], testFraction: 0 };
  for (const classWeights of ["none", "balanced"]) {
    const { guessing, trainLoss } = await judged(2000, { data, layers: [], classWeights });
    assertClose(guessing, { loss: trainLoss, accuracy: 0.75 }, 1e-4);
  }
  assert.equal((await after(5, {}, resultFigure)).match(/>guessing</g).length, 2);
});

test("guessing meets no suggested goal, and a good fit meets one", async () => {
  const coins = tableOf(1, 300, "classification", (draw) => [+draw.chance(0.5), draw.normal()]);
  // A network whose inputs are cut off by dead units can only learn the best constant answer.
  const guesser = {
    layers: [{ units: 1, activation: "relu" }],
    init: { bias: -100, scale: 0 },
    optimizer: { kind: "adam", learningRate: 0.1 },
  };
  for (const data of [
    rare(1, 1),
    rare(2, 3),
    coins,
    noise(1),
    noise(2, { testFraction: 0 }),
    { kind: "gauss", noise: 30 },
  ]) {
    const goal = await suggestGoal({ data });
    assert.equal((await after(300, { ...guesser, data, goal })).status, "training", JSON.stringify(goal));
  }
  for (const data of [rare(2, 3), noisyLine(1)]) {
    assert.equal((await after(300, { data, layers: [], goal: await suggestGoal({ data }) })).status, "converged");
  }
});
