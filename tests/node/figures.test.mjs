import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { createTrainer, resultFigure } from "mlp-playground";
import { exampleFigures, toSvg } from "./figure-examples.mjs";
import { after, assertClose, range } from "./support.mjs";

const inputs = range(60).map((row) => [Math.sin(row), Math.cos(3 * row), row / 10]);
const table = (targets, more) => ({ kind: "table", inputs, targets, testFraction: 0, ...more });
const largest = (values) => values.indexOf(Math.max(...values));

test("the exported confusion matrix has each class's recall, and names that differ", async () => {
  const classes = ["a", "b"].flatMap((first) =>
    ["c", "d"].map((last) => `Patients in group ${first} with a long history of type ${last}`),
  );
  await after(
    3,
    {
      data: table(
        range(60).map((row) => row % 4),
        { classes },
      ),
    },
    (trainer) => {
      const matrix = resultFigure(trainer).split("Confusion matrix").at(-1);
      const texts = [...matrix.matchAll(/>([^<]+)<\/text>/g)].map(([, text]) => text);
      assert.equal(new Set(texts.filter((text) => text.startsWith("Patie"))).size, 4);
      const shares = texts.filter((text) => text.endsWith("%")).map((text) => Number.parseFloat(text) / 100);
      assertClose(shares, trainer.outcomes().recall, 0.01);
    },
  );
});

test("the confusion matrix counts what predict says, by actual class and then predicted", async () => {
  const targets = range(60).map((row) => row % 3);
  await after(3, { data: table(targets) }, (trainer) => {
    const expected = range(3).map(() => [0, 0, 0]);
    for (const [row, outputs] of trainer.predict(inputs).entries()) expected[targets[row]][largest(outputs)]++;
    const { confusion, side, counted, regression } = trainer.outcomes();
    assert.deepEqual([confusion, side, counted, regression], [expected, "train", 60, null]);
    assert.throws(() => trainer.outcomes("test"), /no test rows/);
  });
});

test("its diagonal is the accuracy, on each side", async () => {
  await after(2, { data: { kind: "spiral" } }, (trainer) => {
    for (const side of ["train", "test"]) {
      const { confusion, count } = trainer.outcomes(side);
      assert.equal((confusion[0][0] + confusion[1][1]) / count, trainer.metrics()[`${side}Accuracy`]);
    }
  });
});

test("predicted against actual is in the user's units", async () => {
  const targets = inputs.map(([a, , c]) => 2e5 + 3e4 * a + 1e4 * c);
  await after(20, { data: table(targets) }, (trainer) => {
    const predicted = trainer.predict(inputs).flat();
    const { pairs, rootMeanSquare, rSquared } = trainer.outcomes().regression;
    const meanSquare = (of) => targets.reduce((sum, target, row) => sum + (target - of(row)) ** 2, 0) / 60;
    const [missed, mean] = [meanSquare((row) => predicted[row]), targets.reduce((a, b) => a + b) / 60];
    assert.equal(pairs[7][0], targets[7]);
    // Predictions are kept as float32.
    assertClose(pairs[7][1], predicted[7], 1e-6);
    assertClose(rootMeanSquare, Math.sqrt(missed), 1e-4);
    assertClose(rSquared, 1 - missed / meanSquare(() => mean), 1e-4);
  });
});

test("bounds fix a table's axes, and bad ones are refused", async () => {
  const data = { kind: "table", task: "regression", inputs: [[1], [2]], targets: [3, 4] };
  const within = (bounds) => ({ data: { ...data, bounds } });
  const { axes, target } = await after(
    0,
    within([
      [-5, 5],
      [0, 9],
    ]),
    (trainer) => trainer.plane(),
  );
  assert.deepEqual([axes[0].low, axes[0].high, target.low, target.high], [-5, 5, 0, 9]);
  await assert.rejects(createTrainer(within([[-5, 5]])), /data.bounds: expected \[low, high\] for each input and for/);
  await assert.rejects(
    createTrainer(
      within([
        [0, 1],
        [2, 2],
      ]),
    ),
    /data.bounds\[1\]: the low end must be below/,
  );
});

test("a slice starts on columns that are not one-hot", async () => {
  const categories = [{ name: "sex", column: 0, values: ["f"] }];
  const { axes } = await after(0, { data: table(range(60), { categories }) }, (trainer) => trainer.plane());
  assert.deepEqual([axes[0].column, axes[1].column], [1, 2]);
});

test("a figure has every point in its place, and a curve from epoch 0", async () => {
  const svg = await after(40, { data: { kind: "xor_table" } }, (trainer) => {
    const { low, high } = trainer.plane().axes[0];
    const [zero, one] = [0, 1].map((value) => Math.round((40_000 * (value - low)) / (high - low)) / 100);
    const text = resultFigure(trainer);
    const [square, circle] = ["#e0741b", "#2670d6"].map((fill) => {
      const dots = text.matchAll(new RegExp(`translate\\(([\\d.]+) ([\\d.]+)\\)" fill="${fill}"`, "g"));
      return [...dots].map(([, x, y]) => `${x} ${y}`).sort();
    });
    // The origin is at the top left. "0 0" is the symbol in the legend.
    assert.deepEqual(square, ["0 0", `${zero} ${one}`, `${one} ${zero}`].sort());
    assert.deepEqual(circle, ["0 0", `${zero} ${zero}`, `${one} ${one}`].sort());
    return text;
  });
  assert.match(svg, /at epoch 40</);
  assert.match(svg, /d="M0 [\d.]+(L[\d.]+ [\d.]+){40}"/);
});

test("drawing a figure leaves the run as it was, even one that has changed or diverged", async () => {
  const changes = [{ epoch: 4, change: { l2: 0.01 } }];
  for (const experiment of [{ changes }, { data: { kind: "sine" }, optimizer: { kind: "sgd", learningRate: 1e9 } }]) {
    const goOn = (draws) => (trainer) => {
      if (draws) assert.doesNotMatch(resultFigure(trainer), /NaN|Infinity|undefined/);
      const before = trainer.metrics();
      trainer.train(5);
      return [before, trainer.metrics(), trainer.save()];
    };
    assert.deepEqual(await after(10, experiment, goOn(true)), await after(10, experiment, goOn(false)));
  }
});

test("names stay text in a figure", async () => {
  const name = '</svg><a b="&\u0000';
  const data = table(
    range(60).map((row) => row % 2),
    { inputNames: [name, name, "c"], classes: [name, "b"] },
  );
  const svg = await after(1, { data }, resultFigure);
  assert.doesNotMatch(svg, /<a |\p{Cc}./u);
  assert.match(svg, />&#60;\/svg&#62;&#60;a b=&#34;&#38; </);
  assert.match(svg, /A slice, with the other input held at its mean.*Confusion matrix/);
});

// Coarse grids keep the stored files small.
for (const [name, figure] of Object.entries(await exampleFigures({ side: 8, tileSide: 4 }))) {
  test(`the figure "${name}" matches its snapshot`, () => {
    const file = new URL(`snapshots/${name}.svg`, import.meta.url);
    const svg = toSvg(figure).replaceAll("><", ">\n<");
    if (process.env.UPDATE_SNAPSHOTS) writeFileSync(file, svg);
    assert.equal(svg, readFileSync(file, "utf8"));
  });
}
