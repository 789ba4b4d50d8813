import assert from "node:assert/strict";
import { test } from "node:test";
import { catalog, EXPORT_FORMATS, exportModel } from "mlp-playground";
import { env, InferenceSession, Tensor } from "onnxruntime-web";
import { PbfReader } from "pbf";
import { CASES, caseNamed, farFromZero, HOSTILE_NAMES, inSpreads, trained } from "./export-cases.mjs";
import { after, assertClose, range } from "./support.mjs";

env.wasm.numThreads = 1;

/** Each side rounds to float32 in its own order, and has its own exp and erf. */
const TOLERANCE = 1e-4;

async function runOnnx(saved, rows, columns = rows[0].length) {
  const session = await InferenceSession.create(await exportModel(saved, "onnx"));
  try {
    assert.deepEqual([session.inputNames, session.outputNames], [["input"], ["output"]]);
    const input = new Tensor(
      session.inputMetadata[0].type,
      rows.flat().map((value) => value ?? Number.NaN),
      [rows.length, columns],
    );
    const { output } = await session.run({ input });
    const [count, width] = output.dims;
    return range(count).map((row) => [...output.data.subarray(row * width, (row + 1) * width)]);
  } finally {
    await session.release();
  }
}

async function onnxTypes(saved) {
  const session = await InferenceSession.create(await exportModel(saved, "onnx"));
  const types = [session.inputMetadata[0].type, session.outputMetadata[0].type];
  await session.release();
  return types;
}

async function importJs(saved) {
  return import(`data:text/javascript;base64,${Buffer.from(await exportModel(saved, "js")).toString("base64")}`);
}

async function assertBothPredict(saved, rows, expected) {
  assertClose(await runOnnx(saved, rows), expected, TOLERANCE, "onnx");
  assertClose((await importJs(saved)).predict(rows), expected, TOLERANCE, "js");
}

for (const { name, saved, rows, expected } of CASES) {
  test(`ONNX and JavaScript predict as the trainer does: ${name}`, () => assertBothPredict(saved, rows, expected));
}

for (const { name, learned } of (await catalog()).activations) {
  test(`${name} is exported right at zero and far out on both sides`, async () => {
    const { saved } = await trained({ data: { kind: "sine" }, layers: [{ units: 2, activation: name }] }, 0);
    saved.weights = [{ w: saved.weights[0].w.map((_, row) => [(-0.5) ** row]) }, { w: [[1, 0.5]] }];
    const rows = [-1000, -100, -20, -1, -1e-6, 0, 1e-6, 1, 20, 100, 1000].map((x) => [Math.fround(x)]);
    await assertBothPredict(saved, rows, await after(0, saved, (trainer) => trainer.predict(rows)));
  });

  for (const parameter of learned) {
    test(`the case for ${name} has a ${parameter.name} of its own for each unit`, () => {
      assert.ok(new Set(caseNamed(name).saved.weights[0][parameter.name]).size > 2);
    });
  }
}

test("ONNX takes or gives float64 only where float32 is too coarse, and its description says so", async () => {
  const wide = {
    timestamps: ["float64", "float32"],
    "timestamps, with every feature": ["float64", "float32"],
    "timestamps, with typed features": ["float64", "float32"],
    "the sine of a raw timestamp": ["float64", "float32"],
    latitudes: ["float64", "float32"],
    "gaps among timestamps": ["float64", "float32"],
    "a target far from zero": ["float32", "float64"],
    "timestamps in and out": ["float64", "float64"],
  };
  for (const { name, saved } of CASES) {
    const types = wide[name] ?? ["float32", "float32"];
    assert.deepEqual(await onnxTypes(saved), types, name);
    const text = Buffer.from(await exportModel(saved, "onnx")).toString();
    const said = ["input", "output"].map((port) => (text.includes(`${port} is float64`) ? "float64" : "float32"));
    assert.deepEqual(said, types, name);
  }
});

test("a trained ONNX model agrees between the rows too, wherever a column lies", async () => {
  for (const [centre, spread, type, round] of [
    [5, 3, "float32"],
    [37, 5, "float32"],
    [2020, 4, "float32", Math.round],
    [48.8566, 0.05, "float64"],
    [1.7e9, 3600, "float64", Math.round],
    [1.7e12, 1000, "float64", Math.round],
    [0, 1e-60, "float64"],
  ]) {
    const { saved } = await trained({ data: farFromZero(centre, spread, round) }, 300);
    const rows = range(2001, -1000).map((step) => [(round ?? Number)(centre + (spread * step) / 1000), 0.1]);
    assert.equal((await onnxTypes(saved))[0], type, `${centre} ± ${spread}`);
    await assertBothPredict(saved, rows, await after(0, saved, (trainer) => trainer.predict(rows)));
  }
});

test("a column that the network does not read leaves the input float32", async () => {
  const { saved } = await trained({ data: caseNamed("timestamps").saved.data, features: ["x2"] });
  assert.deepEqual(await onnxTypes(saved), ["float32", "float32"]);
});

test("a target far from zero keeps its differences", async () => {
  for (const { saved, rows, expected } of ["a target far from zero", "timestamps in and out"].map(caseNamed)) {
    for (const outputs of [await runOnnx(saved, rows), (await importJs(saved)).predict(rows)]) {
      assertClose(inSpreads(outputs), inSpreads(expected), TOLERANCE);
    }
  }
});

test("an ONNX model takes any number of rows", async () => {
  for (const { saved, rows, expected } of ["maxout", "rbf", "a wide rbf layer", "every feature"].map(caseNamed)) {
    assert.deepEqual(await runOnnx(saved, [], 2), []);
    assertClose(await runOnnx(saved, rows.slice(0, 1)), expected.slice(0, 1), TOLERANCE);
  }
});

test("weights that a change sets at epoch 0 are the ones exported", async () => {
  const { saved, rows, expected } = caseNamed("sgd");
  const changes = [{ epoch: 0, change: { weights: saved.weights } }];
  await assertBothPredict({ ...saved, weights: caseNamed("adam").saved.weights, changes }, rows, expected);
});

test("a script's weights are the same float32 numbers, however large or small", async () => {
  const sizes = range(80, -44).flatMap((power) => [1, -1.2345678, 9.9999999].map((digits) => digits * 10 ** power));
  const w = [0, ...sizes].map(Math.fround);
  const data = { kind: "table", task: "regression", inputs: [w.map(() => 0)], targets: [0], testFraction: 0 };
  const script = await exportModel({ data, layers: [], weights: [{ w: [w] }] }, "pytorch");
  const written = JSON.parse(script.match(/WEIGHTS = """(.*?)"""/s)[1]);
  assert.deepEqual(written["output.weight"][0].map(Math.fround), w);
});

test("names stay text in the JavaScript module", async () => {
  const { inputNames, targetName, classes } = await importJs(caseNamed("hostile names").saved);
  assert.deepEqual([inputNames, targetName, classes], [HOSTILE_NAMES, HOSTILE_NAMES.join(""), HOSTILE_NAMES]);
});

test("names stay text in the ONNX metadata", async () => {
  const metadata = {};
  const readEntry = (field, entry, pbf) => {
    entry[field - 1] = pbf.readString();
  };
  new PbfReader(await exportModel(caseNamed("hostile names").saved, "onnx")).readFields((field, _, pbf) => {
    if (field !== 14) return;
    const [key, value] = pbf.readMessage(readEntry, []);
    metadata[key] = JSON.parse(value);
  });
  assert.deepEqual(metadata, { inputNames: HOSTILE_NAMES, targetName: HOSTILE_NAMES.join(""), classes: HOSTILE_NAMES });
});

test("no script holds markup, or characters that hide or reorder text", async () => {
  for (const format of ["pytorch", "keras", "js"]) {
    const script = await exportModel(caseNamed("hostile names").saved, format);
    assert.doesNotMatch(script, /<\/script|<!--|(?![\n ])[\p{C}\p{Z}]/u, format);
    assert.match(script, /größe 😀/u, format);
  }
});

test("the JavaScript function is the default export, takes typed rows, and refuses bad ones", async () => {
  const { saved, rows, expected } = caseNamed("tanh");
  const { default: predict } = await importJs(saved);
  assertClose(predict(rows.map((row) => Float32Array.from(row))), expected, TOLERANCE);
  for (const bad of [[1], [1, "2"], [1, Number.NaN], 3, null]) {
    assert.throws(() => predict([[0, 0], bad]), /rows\[1\]: expected a list of finite numbers, 2 long/);
  }
});

test("a network of 2 million parameters is exported whole", async () => {
  const layers = [1024, 1024, 900].map((units) => ({ units, activation: "relu" }));
  const { saved, rows, expected } = await trained({ data: { kind: "sine", count: 20 }, layers }, 0);
  await assertBothPredict(saved, rows.slice(0, 3), expected.slice(0, 3));
});

test("bad requests are refused with their cause", async () => {
  const { saved } = caseNamed("tanh");
  for (const { name } of EXPORT_FORMATS) {
    await assert.rejects(exportModel({}, name), { path: "weights", message: /none to export; train/ });
    await assert.rejects(exportModel({ ...saved, layers: [{ activation: "rleu" }] }, name), {
      path: "layers[0].activation",
    });
  }
  await assert.rejects(exportModel(undefined, "js"), { path: "weights" });
  await assert.rejects(exportModel(saved, "tflite"), {
    path: "format",
    message: 'format: unknown "tflite"; choose from onnx, pytorch, keras, js',
  });
  await assert.rejects(exportModel(saved), { path: "format" });
});
