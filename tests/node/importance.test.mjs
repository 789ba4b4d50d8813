import assert from "node:assert/strict";
import { test } from "node:test";
import { createTrainer, readTable } from "mlp-playground";
import { after, assertClose, range } from "./support.mjs";

/** Evenly spread over −1 to 1, and unrelated for different columns. */
const noise = (row, column) => 2 * Math.abs((Math.sin(12.9898 * row + 78.233 * column) * 43758.5453) % 1) - 1;
const rowsOf = (count, width) => range(count).map((row) => range(width).map((column) => noise(row, column)));

/** A network that is exactly y = 3 a + b, and takes no notice of c. */
function exactLine(count) {
  const inputs = rowsOf(count, 3);
  const targets = inputs.map(([a, b]) => 3 * a + b);
  return {
    data: { kind: "table", inputs, targets, inputNames: ["a", "b", "c"], standardize: false, testFraction: 0.5 },
    layers: [],
    weights: [{ w: [[3, 1, 0]], b: [0] }],
  };
}

test("the fall in R² is what theory gives for a linear model", async () => {
  const { score, inputs, count, counted, shuffles } = await after(0, exactLine(2000), (run) => run.importance());
  assert.deepEqual([count, counted, shuffles], [1000, 1000, 5]);
  assertClose(score, 1, 1e-6);
  assert.deepEqual(
    inputs.map(({ name, column }) => [name, column]),
    [
      ["a", 0],
      ["b", 1],
      ["c", 2],
    ],
  );
  // Shuffling an input of weight w adds 2 w² of its variance to the error, and the target has 3² + 1² of it.
  // The tolerance is for the chance in 1,000 rows.
  assertClose(inputs[0].fall, 1.8, 0.04);
  assertClose(inputs[1].fall, 0.2, 0.03);
  assert.deepEqual([inputs[2].fall, inputs[2].deviation], [0, 0]);
  assert.ok(inputs[0].deviation > 0 && inputs[0].deviation < 0.2);
});

test("a column of text is shuffled as one, and the score is the test accuracy", async () => {
  const colours = ["red", "green", "blue"];
  const lines = range(300).map((row) => `${noise(row, 0)},${colours[row % 3]},${row % 3 === 1 ? "go" : "stop"}`);
  const { data } = await readTable(["size,colour,action", ...lines].join("\n"));
  await after(30, { data }, (trainer) => {
    const { score, inputs, epoch } = trainer.importance();
    assert.deepEqual([epoch, score], [30, trainer.metrics().testAccuracy]);
    assert.deepEqual(
      inputs.map(({ name, column }) => [name, column]),
      [
        ["colour", 1],
        ["size", 0],
      ],
    );
    // With another row's colour, the answer is right only if both rows are green or neither is: 1/9 + 4/9.
    assertClose(inputs[0].fall, 4 / 9, 0.05);
    assert.equal(inputs[1].fall, 0);
  });
});

test("it is the same every time, and leaves the run alone", async () => {
  const experiment = { data: { kind: "circle" } };
  await after(5, experiment, async (trainer) => {
    const first = trainer.importance();
    assert.deepEqual(first.inputs.map(({ name }) => name).sort(), ["x1", "x2"]);
    assert.deepEqual(trainer.importance(), first);
    trainer.train(5);
    assert.deepEqual(trainer.metrics(), await after(10, experiment));
  });
});

test("a large table is sampled, and `rows` chooses the sample's size", async () => {
  await after(0, exactLine(30_000), (trainer) => {
    const { count, counted, shuffles, inputs } = trainer.importance();
    assert.deepEqual([count, counted, shuffles, inputs[0].deviation], [15_000, 5000, 1, null]);
    assert.equal(trainer.importance({ rows: 100_000 }).counted, 15_000);
    assert.throws(() => trainer.importance({ rows: 1 }), { path: "rows" });
  });
});

test("where nothing can be measured, it says why", async () => {
  const { data, ...line } = exactLine(20);
  const wide = {
    kind: "table",
    inputs: rowsOf(300, 700),
    targets: range(300).map((row) => row % 2),
    testFraction: 0.5,
  };
  const cases = [
    [{ ...line, data: { ...data, testFraction: 0 } }, /no test rows/],
    [{ ...line, data: { ...data, testFraction: 0.05 } }, /single test row/],
    [{ ...line, data: { ...data, targets: data.targets.map(() => 0.5) } }, /same in every test row/],
    [{ data: wide, layers: [{ units: 128 }] }, /too long/],
    [
      {
        data: {
          kind: "table",
          inputs: range(40).map((x) => [x + 1, x]),
          targets: range(40).map((x) => x % 2),
          standardize: false,
        },
        features: ["sqrt(x1 - x2)"],
      },
      /no finite value/,
    ],
  ];
  for (const [experiment, reason] of cases) {
    const result = await after(0, experiment, (trainer) => trainer.importance());
    assert.match(result.reason, reason);
    assert.deepEqual([result.inputs, result.score], [[], null]);
  }
});

test("a class's recall is its share of right answers, and null without rows", async () => {
  const inputs = [[-2], [-1], [1], [2], [3]];
  const trainer = await createTrainer({
    data: {
      kind: "table",
      inputs,
      targets: [0, 0, 0, 1, 1],
      classes: ["a", "b", "c"],
      testFraction: 0,
      standardize: false,
    },
    layers: [],
    weights: [{ w: [[-1], [1], [0]], b: [0, 0, -9] }],
  });
  assert.deepEqual(trainer.outcomes().recall, [2 / 3, 1, null]);
  trainer.dispose();
});
