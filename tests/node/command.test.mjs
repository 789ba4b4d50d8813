import assert from "node:assert/strict";
import { once } from "node:events";
import { lstatSync, readFileSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { deflateSync } from "node:zlib";
import { compare, explain, exportModel, readTable, suggestExperiment, vary, writeLink } from "mlp-playground";
import { workspace } from "./command-support.mjs";
import { after, range, XOR } from "./support.mjs";

const linkValue = (value) => deflateSync(JSON.stringify(value)).toString("base64url");
const FRUIT = [
  "id,size,colour,fruit",
  ...range(40).map(
    (row) =>
      `${row + 1},${(row % 2) * 5 + (row % 7) / 10},${["red", "green", "gold"][row % 3]},${row % 2 ? "=melon" : "plum"}`,
  ),
].join("\n");

test("train gives the API's metrics from a file in any encoding, a link, or a file with a link", async (t) => {
  const text = JSON.stringify(XOR, null, 2).replaceAll("\n", "\r\n");
  const link = `https://example.org/#experiment=${linkValue(XOR)}`;
  const files = {
    "plain.json": text,
    "bom.json": `\ufeff${text}`,
    "utf16.json": Buffer.from(`\ufeff${text}`, "utf16le"),
    "utf16be.json": Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
    "link.txt": `${link}\n`,
  };
  const { json } = workspace(t, files);
  const diagnosis = await explain(XOR, { epochs: 50 });
  const expected = await after(50, XOR, (trainer) => ({ ...trainer.metrics(), diagnosis }));
  for (const source of [...Object.keys(files), link]) {
    assert.deepEqual(await json("train", source, "--epochs", "50"), expected, source);
  }
});

test("train reads standard input, takes another seed, saves through a link and plots", async (t) => {
  const { start, read, path, names } = workspace(t, { "real.json": "old" });
  symlinkSync("real.json", path("saved.json"));
  const child = start("train", "-", "--seed", "7", "--epochs", "9", "--out", "saved.json", "--plot", "plot.svg");
  child.stdin.end(JSON.stringify(XOR));
  assert.match((await child.ended).stdout, /for 9 epochs[\s\S]*accuracy[\s\S]*Wrote saved.json and plot.svg/);
  assert.deepEqual(JSON.parse(read("real.json")), await after(9, { ...XOR, seed: 7 }, (trainer) => trainer.save()));
  assert.ok(lstatSync(path("saved.json")).isSymbolicLink());
  assert.match(read("plot.svg"), /<svg/);
  assert.deepEqual(names(), ["plot.svg", "real.json", "saved.json"]);
});

test("train prints the diagnosis of a run that fails", async (t) => {
  const { run } = workspace(t, { "line.json": { layers: [] } });
  const [{ title, remedies }] = await explain({ layers: [] }, { epochs: 100 });
  const { stdout } = await run("train", "line.json", "--epochs", "100");
  assert.ok(stdout.includes(title) && stdout.includes(`${remedies[0].label}: ${remedies[0].trial.sentence}.`), stdout);
  const untried = await run("train", "line.json", "--epochs", "100", "--no-explain");
  assert.ok(untried.stdout.includes(`Try: ${remedies[0].label}`), untried.stdout);
});

test("train tries no remedy that its link has locked, and none that would take long", async (t) => {
  const huge = { layers: [{ units: 700 }, { units: 700 }], init: { kind: "zeros" }, batchSize: 250 };
  const { run } = workspace(t, { "huge.json": huge });
  const link = `https://example.org/${await writeLink({ experiment: { layers: [] }, lock: ["layers"] })}`;
  const { stdout } = await run("train", link);
  assert.ok(stdout.includes("Add curved features: ") && !stdout.includes("Add a hidden layer"), stdout);
  assert.match((await run("train", "huge.json", "--epochs", "30")).stdout, /Try: .*--explain/s);
});

test("a table is trained on, predicted and exported as by the API", async (t) => {
  const rows = "colour;size\nred;0,2\ngold;5,4\n";
  const { run, json, read, path } = workspace(t, { "fruit.csv": FRUIT, "rows.csv": rows });
  const { stderr } = await run(
    "train",
    "--data",
    "fruit.csv",
    "--target",
    "fruit",
    "--epochs",
    "40",
    "-o",
    "saved.json",
  );
  assert.match(stderr, /left out "id"/);
  const { data } = await readTable(FRUIT);
  const saved = await after(40, await suggestExperiment(data), (trainer) => trainer.save());
  assert.deepEqual(JSON.parse(read("saved.json")), saved);

  const inputs = [
    [0.2, "red"],
    [5.4, "gold"],
  ].map(([size, colour]) => [size, ...data.categories[0].values.map((value) => Number(value === colour))]);
  const outputs = await after(0, saved, (trainer) => trainer.predict(inputs));
  assert.deepEqual(await json("predict", "saved.json", "rows.csv"), outputs);
  const lines = (await run("predict", "saved.json", "rows.csv")).stdout
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  assert.deepEqual(
    lines.map(([label]) => label),
    ["fruit", "plum", `"'=melon"`],
  );
  assert.deepEqual(
    lines.slice(1).map(([, share]) => [Math.fround(share)]),
    outputs,
  );

  assert.deepEqual(await json("export", "saved.json", "--format", "onnx"), { out: "saved.onnx" });
  assert.deepEqual(new Uint8Array(readFileSync(path("saved.onnx"))), await exportModel(saved, "onnx"));
});

test("export says when an ONNX model takes float64", async (t) => {
  const data = {
    kind: "table",
    inputs: range(20).map((row) => [1.7e9 + 37 * row]),
    targets: range(20).map((row) => row % 2),
  };
  const { run, json } = workspace(t, { "saved.json": await after(5, { data }, (trainer) => trainer.save()) });
  assert.match(
    (await run("export", "saved.json", "--format", "onnx")).stdout,
    /^Wrote saved\.onnx\. The input is float64/,
  );
  assert.match((await json("export", "saved.json", "--format", "onnx", "-o", "other.onnx")).note, /input is float64/);
});

test("predict names the classes that the accuracy counts, whatever the output", async (t) => {
  const { data } = await readTable(FRUIT, { target: "fruit" });
  for (const activation of ["tanh", "identity", "softmax"]) {
    const experiment = {
      data: { ...data, testFraction: 0 },
      output: { activation },
      optimizer: { learningRate: 0.001 },
    };
    const [saved, { trainAccuracy }] = await after(2, experiment, (trainer) => [trainer.save(), trainer.metrics()]);
    const { stdout } = await workspace(t, { "saved.json": saved, "fruit.csv": FRUIT }).run(
      "predict",
      "saved.json",
      "fruit.csv",
    );
    const right = stdout
      .trim()
      .split("\n")
      .slice(1)
      .filter((line, row) => line.includes(row % 2 ? "melon" : "plum"));
    assert.equal(right.length / 40, trainAccuracy, activation);
  }
});

test("compare gives the API's result for a file, a link and --vary", async (t) => {
  const factors = [{ name: "activation", levels: ["Sigmoid", "Tanh"] }];
  const spec = { base: XOR, variants: (await vary(XOR, factors)).variants, seeds: 4, epochs: 200 };
  const expected = await compare(spec);
  const { json, run } = workspace(t, { "spec.json": spec, "xor.json": XOR });
  assert.deepEqual(await json("compare", "spec.json"), expected);
  const link = `#compare=${linkValue({ factors, seeds: 4, epochs: 200 })}&experiment=${linkValue(XOR)}`;
  assert.deepEqual(await json("compare", link), expected);
  const options = ["--vary", "activation=Sigmoid,Tanh", "--seeds", "4", "--epochs", "200"];
  assert.deepEqual(await json("compare", "xor.json", ...options), expected);
  assert.match((await run("compare", "spec.json")).stdout, /converged.*\nSigmoid.*\nTanh/);
});

test("a user's text cannot steer the terminal", async (t) => {
  const name = "\x1b[2Ja\x9b\u202e\nb";
  const { run, start } = workspace(t, {
    "spec.json": { variants: [{ name }], seeds: 1, epochs: 1 },
    "bad.json": { [name]: 1 },
  });
  const { stdout } = await run("compare", "spec.json");
  const { stderr } = await start("train", "bad.json").ended;
  assert.ok(stdout.includes("\\u001b[2Ja\\u009b\\u202e b"));
  assert.doesNotMatch(stdout + stderr, /(?!\n)[\p{Cc}\u202e]/u);
});

test("Ctrl-C stops inside an epoch that would take hours, and writes nothing", { timeout: 120_000 }, async (t) => {
  const huge = { layers: [{ units: 1024 }, { units: 1024 }], batchSize: 1 };
  const table = range(20_000)
    .map((row) => `${row % 17},${row % 5},${row % 2}`)
    .join("\n");
  const { start, read, names } = workspace(t, { "huge.json": huge, "t.csv": table, "saved.json": "old" });
  for (const args of [
    ["train", "--out", "saved.json"],
    ["compare", "--vary", "optimizer"],
  ]) {
    const child = start(...args, "huge.json", "--data", "t.csv");
    await once(child.stderr, "data");
    await setTimeout(1000);
    child.kill("SIGINT");
    const { status, signal } = await child.ended;
    // Before training has begun, the signal itself ends the process.
    assert.ok(status === 130 || signal === "SIGINT", `${status} ${signal}`);
  }
  assert.equal(read("saved.json"), "old");
  assert.deepEqual(names(), ["huge.json", "saved.json", "t.csv"]);
});

test("serve gives the site and nothing else, and says when its port is taken", async (t) => {
  const { start } = workspace(t, { "xor.json": XOR });
  const { url } = JSON.parse((await once(start("serve", "xor.json", "--port", "0", "--json").stdout, "data"))[0]);
  assert.match(url, /^http:\/\/localhost:\d+\/#experiment=/);
  const script = await fetch(new URL("mlp-playground.js?v=1", url));
  assert.equal(
    await script.text(),
    readFileSync(new URL("../../dist/site/mlp-playground.js", import.meta.url), "utf8"),
  );
  assert.match(await (await fetch(url)).text(), /<mlp-playground standalone/);
  assert.match(await (await fetch(new URL("mlp-playground-digits-35.js", url))).text(), /^\/\* From the MNIST/);
  assert.equal((await fetch(new URL("xor.json", url))).status, 404);
  const { status, stderr } = await start("serve", "--port", new URL(url).port).ended;
  assert.equal(status, 2);
  assert.match(stderr, /address already in use/);
});
