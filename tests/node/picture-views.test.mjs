// What a run says about its pictures, held against `predict` and plain arithmetic.
import assert from "node:assert/strict";
import { test } from "node:test";
import { after, assertClose, range } from "./support.mjs";

const DIGITS = {
  data: { kind: "digits", count: 2000, testCount: 300 },
  layers: [
    { units: 32, activation: "relu" },
    { units: 12, activation: "relu" },
  ],
  optimizer: { kind: "adam", learningRate: 0.003 },
  batchSize: 16,
};
const trained = (use) => after(6, DIGITS, use);
const sum = (values) => values.reduce((a, b) => a + b, 0);
const largestAt = (values) => values.indexOf(Math.max(...values));

const arc = (x, y, across, down, from, to) =>
  range(21).flatMap((step) => {
    const angle = ((from + ((to - from) * step) / 20) * Math.PI) / 180;
    return [x + across * Math.cos(angle), y + down * Math.sin(angle)];
  });
/** Digits in a box of 100 by 100, by their class. */
const DRAWN = {
  0: [arc(50, 50, 32, 48, 0, 360)],
  1: [[55, 0, 45, 100]],
  2: [[...arc(48, 28, 28, 26, 190, 380), 12, 96, 92, 92]],
  3: [[...arc(45, 25, 30, 23, 200, 450), ...arc(45, 73, 34, 25, 270, 520)]],
  4: [
    [25, 0, 10, 52, 90, 50],
    [74, 0, 66, 100],
  ],
  7: [[10, 8, 85, 4, 42, 100]],
};
const strokesOf = (lines, scale = 1, shift = 0) =>
  lines.map((points) => ({ points: points.map((place) => scale * place + shift) }));

test("pictures have no plane, and their tiles are weights and then means of what excites a unit", () =>
  trained((trainer) => {
    const { axes, image, train } = trainer.plane();
    assert.deepEqual([axes, image, train.count, train.points], [[], { width: 28, height: 28 }, 2000, []]);
    const { columns, surface } = trainer.picture({ window: 4, first: [0, 5] });
    assert.deepEqual([surface.values.length, ...columns.map(({ count }) => count)], [0, 0, 4, 4, 10]);
    assert.deepEqual(columns[1].tiles, Float32Array.from(trainer.save().weights[0].w.slice(5, 9).flat()));

    // So small a network has time for all of its training pictures.
    const looks = range(2000).map((row) => trainer.look({ side: "train", row, evidence: false }));
    const best = looks.toSorted((a, b) => b.values[1][1] - a.values[1][1]).slice(0, 12);
    const mean = range(784).map((pixel) => sum(best.map(({ pixels }) => pixels[pixel])) / 12);
    assertClose([...columns[2].tiles.slice(784, 2 * 784)], mean, 1e-6);
    assert.deepEqual(trainer.unit({ layer: 1, unit: 1 }).output, columns[2].tiles.slice(784, 2 * 784));
  }));

test("the wall has the most confident mistakes first, and as many in a cell as the confusion matrix", () =>
  trained((trainer) => {
    const { pictures, pixels, wrong, counted } = trainer.wall({ count: 300 });
    assert.equal(wrong, Math.round(counted * (1 - trainer.metrics().testAccuracy)));
    const outputs = trainer.predict(range(300).map((at) => pixels.subarray(784 * at, 784 * (at + 1))));
    assert.deepEqual(
      pictures.map(({ predicted }) => predicted),
      outputs.map(largestAt),
    );
    const confidences = pictures.map(({ confidence }) => confidence);
    assertClose(
      confidences,
      outputs.map((row) => Math.max(...row)),
      1e-5,
    );
    assert.ok(wrong > 5 && pictures.every(({ actual, predicted }, at) => (actual !== predicted) === at < wrong));
    const ranks = confidences.map((confidence, at) => (at < wrong ? -confidence : confidence));
    assert.deepEqual(
      ranks,
      ranks.toSorted((a, b) => a - b),
    );

    const { actual, predicted } = pictures[0];
    const cell = trainer.wall({ actual, predicted });
    assert.equal(cell.matching, trainer.outcomes().confusion[actual][predicted]);
    assert.deepEqual(cell.pictures[0], pictures[0]);
    assert.deepEqual(trainer.wall({ first: 5000, count: 40 }).pictures, pictures.slice(280));
  }));

test("a drawing is scaled to 20 pixels and centred by its mass, however small and wherever it is drawn", () =>
  trained((trainer) => {
    for (const [label, lines] of Object.entries(DRAWN)) {
      const { pixels, answer, target } = trainer.look({ strokes: strokesOf(lines) });
      assert.deepEqual([answer, target], [Number(label), null]);
      const rows = range(784).flatMap((at) => (pixels[at] > 0.3 ? Math.floor(at / 28) : []));
      assert.ok(Math.abs(Math.max(...rows) - Math.min(...rows) + 1 - 20) <= 1, `the height of ${label}`);
      for (const place of [(at) => at % 28, (at) => Math.floor(at / 28)]) {
        const centre = sum([...pixels].map((ink, at) => ink * place(at))) / sum(pixels);
        assert.ok(Math.abs(centre - 14) <= 0.51, `the centre of ${label} is at ${centre}`);
      }
      assertClose([...trainer.look({ strokes: strokesOf(lines, 0.125, 700) }).pixels], [...pixels], 1e-5);
    }
    assert.equal(sum(trainer.look({ strokes: [] }).pixels), 0);
    assert.ok(sum(trainer.look({ strokes: [{ points: [3, 3] }] }).pixels) > 1);
    assert.throws(() => trainer.look({ strokes: [{ points: [1, 2, 3] }] }), /strokes\[0\]: expected an x and a y/);
  }));

test("a pixel's evidence is the fall in the answer's log odds when it is erased", () =>
  trained((trainer) => {
    const { pixels, evidence, answer } = trainer.look({ row: trainer.wall().pictures[3].row });
    const logOdds = (row) => Math.log(row[answer] / sum(row.toSpliced(answer, 1)));
    const [whole, ...erased] = trainer.predict([pixels, ...range(784).map((at) => pixels.with(at, 0))]).map(logOdds);
    assertClose(
      [...evidence],
      erased.map((odds) => whole - odds),
      1e-4,
    );
    assert.ok(Math.min(...evidence) < 0 && Math.max(...evidence) > 0);
  }));

test("hidden space has no mesh for pictures, and says which row each point is", () =>
  trained((trainer) => {
    const { meshSide, rows, targets, stages } = trainer.hiddenSpace();
    assert.deepEqual([meshSide, stages[0].x.length, stages[0].axes], [0, 500, ["component 1", "component 2"]]);
    assert.equal(trainer.look({ side: "train", row: rows[77] }).target, targets[77]);
    // The first two principal components of MNIST hold 9.7% and 7.1% of its variance.
    assert.ok(Math.abs(stages[0].explained - 0.17) < 0.02, `${stages[0].explained}`);
  }));

test("other data is refused these questions", () =>
  after(0, {}, (trainer) => {
    for (const ask of [() => trainer.look(), () => trainer.wall()]) assert.throws(ask, /not the pixels of pictures/);
  }));
