// Data sets and features that are typed as formulas.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createTrainer } from "mlp-playground";
import { after, assertClose, range } from "./support.mjs";

const from = (formula, rest) => ({ data: { kind: "formula", formula, ...rest } });
const planeOf = (experiment) => after(0, experiment, (trainer) => trainer.ask("plane", {}));
const pointsOf = async (experiment) => (await planeOf(experiment)).train.points;

test("a number of x1 is a curve, one with x2 a surface, and a comparison two classes", async () => {
  const sets = [
    ["sin(3 * x1)", 1, 0, ([x]) => Math.sin(3 * x)],
    ["x2 / 5", 2, 0, ([, y]) => y / 5],
    ["x2 > x1^2 - 2", 2, 2, ([x, y]) => Number(y > x * x - 2)],
    ["x1 < 1", 2, 2, ([x]) => Number(x < 1)],
  ];
  for (const [formula, inputs, classes, target] of sets) {
    const plane = await planeOf(from(formula));
    assert.deepEqual([plane.inputs.length, plane.classes.length, plane.train.count], [inputs, classes, 250]);
    for (const point of plane.train.points) {
      assertClose(point.at(-1), target(point), 1e-12, formula);
      assert.ok(plane.axes.every(({ low, high }, axis) => low < point[axis] && point[axis] < high));
    }
  }
});

test("the default network learns typed data", async () => {
  assert.ok((await after(200, from("x2 > 2 * sin(x1)"))).testAccuracy > 0.93);
  assert.ok((await after(500, from("sin(3 * x1)"))).testLoss < 0.02);
});

test("noise changes labels near the boundary, and moves numbers in proportion to their range", async () => {
  const wrong = (await pointsOf(from("x1 > 0", { noise: 0.2 }))).filter(([x, , label]) => label !== Number(x > 0));
  assert.ok(wrong.length > 5 && wrong.every(([x]) => Math.abs(x) < 1));
  const points = await pointsOf(from("100 * x1", { noise: 0.1, count: 2000 }));
  const variance = points.reduce((sum, [x, y]) => sum + (y - 100 * x) ** 2, 0) / points.length;
  assertClose(Math.sqrt(variance), 30, 0.1);
});

test("data that cannot be drawn is refused with the reason", async () => {
  const reasons = {
    "log(x1)": /no finite value at x1 = -3, and needs one for x1 from -3 to 3/,
    "x2 > 1 / x1": /no finite value at x1 = 0, x2 = -5/,
    "exp(x1 * x2 * 9)": /no finite value/,
    "x1^2 > -1": /only one class: it is true/,
    "x2 > 7": /only one class: it is false/,
    "2 + 2": /must use x1 or x2/,
    "y > x1": /character 1, unknown name "y"; the names are x1, x2, pi, /,
    "0 < x1 < 2": /character 8, a formula can have one < or >/,
    "x1 >= 0": /character 5, .* no =/,
  };
  for (const [formula, message] of Object.entries(reasons))
    await assert.rejects(createTrainer(from(formula)), { path: "data.formula", message });
  await assert.rejects(createTrainer(from()), { path: "data.formula" });
  await assert.rejects(createTrainer({ data: { kind: "xor", formula: "x1" } }), { path: "data.formula" });
});

test("one typed feature lets a network without hidden layers learn the circle", async () => {
  assert.ok((await after(100, { features: ["sqrt(x1^2 + x2^2)"], layers: [] })).testAccuracy > 0.99);
});

const inputs = range(20).map((row) => [row + 1, 2, row % 3, 0.01 + row]);
const table = { kind: "table", inputs, targets: inputs.map(([a]) => a % 2), standardize: false };

test("a feature may read any column of a table, and need be finite only on its rows", async () => {
  await after(1, { data: table, features: ["x1 * x3 / x2", "log(x4)", " x3"] }, (trainer) => {
    assertClose(trainer.ask("trace", [3, 2, 4, Math.E]).features, [6, 1, 4], 1e-6);
    trainer.ask("plane", { columns: [0, 3] });
    const { confidence, side } = trainer.ask("picture", {}).surface;
    assert.deepEqual([confidence[0] > 0, confidence[side * side - 1]], [true, 0]);
    assert.throws(() => trainer.predict([[1, 2, 3, -1]]), {
      path: "rows[0]",
      message: /log\(x4\) has no finite value at x4 = -1/,
    });
  });
});

test("a feature that cannot be used is refused with the reason", async () => {
  const refused = (features, path, message, data) =>
    assert.rejects(createTrainer({ data, features }), { path, message });
  await refused(["log(x1)"], "features", /log\(x1\) has no finite value at x1 = -/);
  await refused(["log(x1)"], "features", /standardized/, { ...table, standardize: true });
  await refused(["x1 + x5"], "features[0]", /character 6, unknown name "x5"; the names are x1 to x4, /, table);
  await refused(["x1*x2", "x1 * x2"], "features[1]", /twice/);
  await refused(["x1 > 0"], "features[0]", /cannot compare/);
  await refused(["pi"], "features[0]", /must use an input/);
});
