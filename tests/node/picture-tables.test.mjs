import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { createTrainer, readRows, readTable } from "mlp-playground";
import { workspace } from "./command-support.mjs";
import { idx, idxPair, PIXEL_NAMES, pictureCsv, testDigits } from "./picture-files.mjs";
import { after } from "./support.mjs";

const SOME = testDigits(60);
const IMAGE = { width: 28, height: 28 };
const layers = [{ units: 8, activation: "relu" }];
const base64 = (row) => Buffer.from(row).toString("base64");
const essentials = ({ data: { image, inputs, targets } }) => ({ image, inputs, targets });
const lines = (write, mark = ",") =>
  SOME.inputs.map((row, at) => write(row, SOME.targets[at], at).join(mark)).join("\n");
const BY_NAME = [...PIXEL_NAMES.keys()].sort();
const labelFirst = (row, label) => [label, ...row];
const TEN = { ...SOME, targets: SOME.targets.map((label) => [...new Set(SOME.targets)].sort().indexOf(label)) };

for (const [name, source] of Object.entries({
  "a CSV file with its label first": pictureCsv(SOME),
  "one without a header": lines(labelFirst),
  "one with its label last": lines((row, label) => [...row, label]),
  "one with words for labels": lines((row, label) => [...row, `"kind ${label}"`], "; "),
  "one that NumPy wrote": lines((row, label) => [label, ...row].map((value) => value.toExponential(18)), " "),
  "one that pandas wrote": `,${[...PIXEL_NAMES.keys()]},y\n${lines((row, label, at) => [at, ...row, label])}`,
  "one in UTF-16 with a title": Buffer.from(
    `\ufeffDigits\r\n\r\n${pictureCsv(SOME).replaceAll("\n", "\r\n")}`,
    "utf16le",
  ),
  "one with its columns in the alphabet's order, and others beside them": [
    ["writer", ...BY_NAME.map((at) => PIXEL_NAMES[at]), "class", "checked"],
    ...SOME.inputs.map((row, index) => [`w${index % 3}`, ...BY_NAME.map((at) => row[at]), SOME.targets[index], "yes"]),
  ].join("\n"),
  "a gzipped one": gzipSync(pictureCsv(SOME)),
  "a pair of IDX files": idxPair(SOME),
  "a pair with its labels first, and gzipped": idxPair(SOME)
    .reverse()
    .map((file) => gzipSync(file)),
})) {
  test(`pictures keep every pixel in its place: ${name}`, async () => {
    assert.deepEqual(essentials(await readTable(source)), { image: IMAGE, ...TEN });
  });
}

test("of two pairs of IDX files the smaller is for testing", async () => {
  const { data } = await readTable([...idxPair(testDigits(20, 60)), ...idxPair(SOME)]);
  assert.deepEqual(data.inputs, testDigits(80).inputs);
  assert.deepEqual(data.split, [...Array(60).fill("train"), ...Array(20).fill("test")]);
});

test("a wide table is pictures only if it looks like them, or is said to be", async () => {
  const answers = (row) =>
    Array.from({ length: 64 }, (_, at) => 1 + ((Math.imul(row * 64 + at + 1, 2654435761) ** 2 % 4999) % 5));
  const names = Array.from({ length: 64 }, (_, at) => `q${at + 1}`);
  const survey = [
    [...names, "group"],
    ...Array.from({ length: 40 }, (_, row) => [...answers(row), "ab"[row % 2]]),
  ].join("\n");
  assert.equal((await readTable(survey)).data.image, undefined);
  assert.deepEqual((await readTable(survey, { pictures: true })).data.image, { width: 8, height: 8 });
  const plain = (await readTable(pictureCsv(SOME), { pictures: false, target: "label" })).data;
  assert.ok(!plain.image && plain.inputs[0].length < 784);
  await assert.rejects(readTable("a,b\n1,2\n3,4", { pictures: true }), /pictures: a picture is a line of/);
});

test("a picture that lacks a pixel or its label is dropped, and counted", async () => {
  const gappy = pictureCsv({
    inputs: SOME.inputs.with(3, SOME.inputs[3].with(5, "")),
    targets: SOME.targets.with(7, "NA"),
  });
  const { data, droppedRows } = await readTable(gappy);
  assert.deepEqual([droppedRows, data.inputs], [2, SOME.inputs.filter((_, at) => at !== 3 && at !== 7)]);
});

test("a bad or oversized file is refused with its cause", async () => {
  const [pictures, labels] = idxPair(SOME);
  const zeros = gzipSync(Buffer.alloc(1 << 24));
  const bomb = (start) => Buffer.concat([gzipSync(start), ...Array(2000).fill(zeros)]);
  const packed = gzipSync(pictures);
  for (const [source, reason] of [
    [pictures, /no labels; open the file of pictures and its file of labels together/],
    [labels, /only labels/],
    [[pictures, idx([3], [0, 1, 2])], /60 pictures, but 3 labels/],
    [[pictures.subarray(0, 1000), labels], /cut short: it has 1,000 of its 47,056 bytes/],
    [[pictures, Buffer.from("0\n1\n")], /only IDX files are opened together/],
    [[pictures, idx([60], [...Array(60).keys()])], /60 labels; expected from 2 to 32/],
    [idx([1, 2, 2], [], 0x0d), /not unsigned bytes/],
    [idx([1, 2, 2, 3]), /4 dimensions/],
    [idx([100_001, 28, 28]), /100,001 pictures; the limit is 100,000/],
    [idx([10, 129, 28]), /129 pixels along a picture's side; the limit is 128/],
    [idx([90_000, 32, 32]), /92,160,000 pixels in all; the limit is 80,000,000/],
    [packed.subarray(0, -20), /damaged, or cut short/],
    [Buffer.from(packed).fill(0, packed.length - 8, packed.length - 4), /damaged, or cut short/],
    [bomb(pictures), /longer than the 47,056 bytes that its header states/],
    [bomb("a,b\n1,2\n"), /larger than the limit of 50 MB/],
  ]) {
    await assert.rejects(readTable(source), reason);
  }
});

test("a table of pictures trains as the digits do, given as numbers or as base64", async () => {
  const { inputs, targets } = testDigits(100);
  const table = { kind: "table", image: IMAGE, targets, testFraction: 0 };
  const trainer = await createTrainer({ data: { ...table, inputs: inputs.map(base64) }, layers });
  trainer.train(2);
  assert.deepEqual(trainer.metrics(), await after(2, { data: { ...table, inputs }, layers }));
  const scaled = inputs.map((row) => row.map((value) => value / 255));
  const unbytes = { data: { ...table, image: undefined, inputs: scaled, standardize: false }, layers };
  assert.deepEqual(trainer.metrics(), await after(2, unbytes));
  assert.deepEqual(trainer.save().data.inputs, inputs);
  assert.deepEqual(trainer.predict(inputs.map(base64)), trainer.predict(inputs));
});

test("a table's image must fit its rows", async () => {
  const table = {
    kind: "table",
    image: { width: 2, height: 1 },
    inputs: [
      [0, 1],
      [2, 3],
    ],
    targets: [0, 1],
    testFraction: 0,
  };
  for (const [part, reason] of [
    [{ image: { width: 2, height: 2 } }, /data.image: has 4 pixels, but a row has 2/],
    [{ image: { width: 2 } }, /data.image.height/],
    [{ inputs: ["AAE=", "AA=="] }, /data.inputs\[1\]: expected a picture's 2 bytes in base64/],
    [{ inputs: ["A!E=", "AAE="] }, /data.inputs\[0\]/],
    [{ inputs: [] }, /at least one row/],
    [
      {
        scales: [
          [0, 1],
          [0, 2],
        ],
      },
      /data.scales\[1\]: pixels are scaled together/,
    ],
  ]) {
    await assert.rejects(createTrainer({ data: { ...table, ...part } }), reason);
  }
});

test("new pictures are read in the units of the network's own", async () => {
  const unit = SOME.inputs.map((row) => row.map((value) => value / 255));
  for (const source of [pictureCsv(SOME), SOME.inputs.join("\n"), idxPair(SOME)[0], unit.join("\n")])
    assert.deepEqual(await readRows(source, { kind: "digits" }), unit);
  const { data } = await readTable(pictureCsv(SOME));
  assert.deepEqual(await readRows(idxPair(SOME)[0], data), SOME.inputs);
  await assert.rejects(readRows(idx([1, 2, 2], [0, 0, 0, 0]), data), /are 2 by 2, and the network's 28 by 28/);
});

test("the command trains on IDX files, goes on with more, and predicts", async (t) => {
  const [images, labels] = idxPair(testDigits(300));
  const files = { images, "labels.gz": gzipSync(labels), "more.csv": pictureCsv(testDigits(400)) };
  const { run, json, start, read } = workspace(t, { ...files, "net.json": { layers, optimizer: { kind: "adam" } } });
  assert.match((await start("train", "--data", "images").ended).stderr, /--data PICTURES --data LABELS/);
  await run("train", "net.json", "--data", "images", "--data", "labels.gz", "--epochs", "10", "-o", "saved.json");
  const saved = JSON.parse(read("saved.json"));
  assert.deepEqual(
    await json("predict", "saved.json", "images"),
    (await createTrainer(saved)).predict(saved.data.inputs),
  );
  await run("train", "saved.json", "--data", "more.csv", "--epochs", "0", "-o", "next.json");
  const { data, weights } = JSON.parse(read("next.json"));
  assert.deepEqual([data.image, data.targets.length, weights], [IMAGE, 400, saved.weights]);
});

const FASHION = ["train-images-idx3", "train-labels-idx1", "t10k-images-idx3", "t10k-labels-idx1"].map(
  (name) => `/usr/share/datasets/fashion-mnist/${name}-ubyte.gz`,
);
const skip = !FASHION.every(existsSync) && "Debian's dataset-fashion-mnist is not installed";

test("Fashion-MNIST is learned at its full size, and saved as it was read", { skip }, async () => {
  const { data } = await readTable(FASHION.map((path) => readFileSync(path)));
  const trainer = await createTrainer({
    data,
    layers: [],
    optimizer: { kind: "adam", learningRate: 0.001 },
    batchSize: 32,
  });
  trainer.train(1);
  assert.deepEqual([trainer.plane().train.count, trainer.plane().test.count], [60_000, 10_000]);
  assert.ok(trainer.metrics().testAccuracy > 0.78, `${trainer.metrics().testAccuracy}`);
  assert.equal(typeof data.inputs[0], "string");
  assert.ok(trainer.save().data.inputs.every((row, at) => row === data.inputs[at]));
});
