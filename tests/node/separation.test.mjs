// The decision boundary that Hidden space draws.
import assert from "node:assert/strict";
import { test } from "node:test";
import { after, assertClose, withActivation } from "./support.mjs";

/** The output's sums for these values of the last hidden layer. A lone output is set against its threshold. */
function scoresAt(trainer, values, threshold = 0) {
  const { w, b } = trainer.save().weights.at(-1);
  const sums = w.map((row, at) => row.reduce((sum, weight, unit) => sum + weight * values[unit], b[at]));
  return sums.length === 1 ? [threshold, ...sums] : sums;
}

function assertOnBoundary({ lines }, scores) {
  for (const line of lines) {
    for (const end of [line.slice(0, 2), line.slice(2)]) {
      const [first, second] = scores(end).sort((a, b) => b - a);
      assertClose(first, second, 1e-4);
    }
  }
}

for (const [name, experiment, lines, threshold] of [
  ["a sigmoid output", {}, 1],
  ["an identity output", { output: { activation: "identity" }, loss: "mse" }, 1, 0.5],
  ["three classes", { data: { kind: "blobs" } }, 3],
]) {
  test(`behind two units, the lines are where the answer of ${name} changes`, () =>
    after(100, { ...withActivation("tanh", [6, 2]), ...experiment }, (trainer) => {
      const { stages } = trainer.hiddenSpace();
      assert.deepEqual(
        stages.map((stage) => "separation" in stage),
        [false, false, true, true],
      );
      const { separation } = stages[2];
      assert.deepEqual([separation.isExact, separation.agreement, separation.lines.length], [true, 1, lines]);
      assertOnBoundary(separation, (end) => scoresAt(trainer, end, threshold));
    }));
}

const hiddenValues = (trainer) => trainer.plane().train.points.map(([x, y]) => trainer.trace([x, y]).layers[0].values);
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

test("in a wider layer the line is a slice through the mean, and says how many points it misplaces", () =>
  after(100, withActivation("tanh", [3]), (trainer) => {
    const rows = hiddenValues(trainer);
    const third = mean(rows.map((row) => row[2]));
    const { separation } = trainer.hiddenSpace([[0, 1]]).stages[1];
    assert.deepEqual([separation.isExact, separation.lines.length], [false, 1]);
    assertOnBoundary(separation, (end) => scoresAt(trainer, [...end, third]));
    const answer = (values) => scoresAt(trainer, values)[1] > 0;
    assertClose(
      separation.agreement,
      mean(rows.map((row) => Number(answer(row) === answer(row.with(2, third))))),
      1e-9,
    );
    assert.ok(separation.agreement < 1);
  }));

test("along principal components the line parts the points as often as it says", () =>
  after(100, withActivation("tanh", [6, 4]), (trainer) => {
    const { stages, targets } = trainer.hiddenSpace();
    const { x, y, separation } = stages[2];
    const [[x0, y0, x1, y1]] = separation.lines;
    const isLeft = (at) => (x1 - x0) * (y[at] - y0) > (y1 - y0) * (x[at] - x0);
    const share = mean(targets.map((_, at) => Number(isLeft(at) === stages[3].x[at] > 0)));
    assertClose(Math.max(share, 1 - share), separation.agreement, 1e-9);
    assert.ok(separation.agreement > 0.95);
  }));

test("a regression has no boundary, and an output of zeros no line in the layer before", async () => {
  const separations = (trainer) =>
    trainer.hiddenSpace().stages.flatMap(({ separation }) => separation?.lines.length ?? []);
  assert.deepEqual(await after(1, { data: { kind: "sine" } }, separations), []);
  assert.deepEqual(await after(0, { init: { kind: "zeros" } }, separations), [0, 1]);
});
