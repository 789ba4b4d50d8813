import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { checkChallenge, compare } from "mlp-playground";
import { workspace } from "./command-support.mjs";
import { range } from "./support.mjs";

const root = fileURLToPath(new URL("../../", import.meta.url));
const onCores = { skip: availableParallelism() < 2 && "this machine has one core" };
const LONG = { variants: [{ name: "a" }, { name: "b", change: { l2: 0.01 } }], seeds: 30, epochs: 1500 };
const CHALLENGE = { experiment: {}, allow: ["l2"], goal: { testLoss: 1e-9 }, epochs: 6000, seeds: range(10, 1) };

/** The result of some work, with how many threads it started, answered from, and left alive. */
async function watched(work, onThread = () => {}) {
  const threads = [];
  const answering = new Set();
  const watch = (thread) => {
    threads.push(thread);
    // The first message of a comparison's thread says only that it has read the comparison.
    thread.on("message", ({ value }) => value && answering.add(thread));
    onThread(thread);
  };
  process.on("worker", watch);
  const result = await work().finally(() => process.off("worker", watch));
  const alive = threads.filter(({ threadId }) => threadId !== -1).length;
  return { result, started: threads.length, answered: answering.size, alive };
}

test("threads give the result of one, from the comparison as it was given", onCores, async () => {
  const alone = await watched(() => compare(LONG, { threads: 1 }));
  const spec = structuredClone(LONG);
  const counts = [];
  const onProgress = (finished) => {
    counts.push(finished);
    spec.variants[1].change.l2 = 1;
  };
  const shared = await watched(() => compare(spec, { threads: 2, onProgress }));
  assert.equal(alone.started, 0);
  assert.deepEqual(shared, { result: alone.result, started: 2, answered: 2, alive: 0 });
  assert.deepEqual([counts, counts.at(-1)], [counts.toSorted((a, b) => a - b), 60]);

  const survived = await watched(
    () => compare(LONG, { threads: 2 }),
    (thread) => thread.once("message", () => setTimeout(() => thread.terminate(), 20)),
  );
  assert.deepEqual([survived.result, survived.alive], [alone.result, 0], "the runs of a lost thread are done anyway");
});

test("threads get a table's rows, and the digits", onCores, async () => {
  const table = { kind: "table", task: "regression", inputs: range(300).map((x) => [x % 7, x]), targets: range(300) };
  for (const [data, epochs] of [
    [table, 2500],
    [{ kind: "digits", count: 500, testCount: 100 }, 60],
  ]) {
    const spec = { ...LONG, base: { data }, seeds: 10, epochs };
    const shared = await watched(() => compare(spec, { threads: 2 }));
    assert.ok(shared.answered > 0, data.kind);
    assert.deepEqual(shared.result, await compare(spec, { threads: 1 }));
  }
});

test("a tiny job starts no thread", async () => {
  assert.equal((await watched(() => compare({ ...LONG, seeds: 1, epochs: 1 }))).started, 0);
});

test("aborting ends threads in the middle of a run", onCores, async () => {
  const stop = new AbortController();
  const endless = { ...LONG, epochs: 1e12 };
  const { result, started, alive } = await watched(
    () => compare(endless, { signal: stop.signal, threads: 2 }),
    (thread) => thread.once("message", () => setTimeout(() => stop.abort(), 50)),
  );
  assert.deepEqual([result.finished, started, alive], [0, 2, 0]);
});

test("an error in onProgress rejects, and ends the threads", onCores, async () => {
  let isShared = false;
  const onProgress = () => {
    if (!isShared) return;
    isShared = false;
    throw new Error("mine");
  };
  const { result, alive } = await watched(
    () => compare({ ...LONG, seeds: 500 }, { onProgress }).catch(({ message }) => message),
    () => {
      isShared = true;
    },
  );
  assert.deepEqual([result, alive], ["mine", 0]);
});

test("a bad number of threads is refused", async () => {
  for (const threads of [0, 1.5, "2", null]) await assert.rejects(compare(LONG, { threads }), { path: "threads" });
});

test("a check shares its seeds among threads, with the same grade", onCores, async () => {
  const alone = await checkChallenge(CHALLENGE, {}, { threads: 1 });
  const shared = await watched(() => checkChallenge(CHALLENGE, {}, { threads: 2 }));
  assert.deepEqual(shared, { result: alone, started: 2, answered: 2, alive: 0 });
  assert.equal(alone.runs.length, 10);
});

test("the command grades a class the same on any number of threads, bad answers and all", async (t) => {
  const answers = { "a.json": {}, "b.json": { l2: -1 }, "c.json": { l1: 1 }, "d.json": { l2: 0.1 }, "e.json": {} };
  const { start } = workspace(t, { "challenge.json": { ...CHALLENGE, epochs: 1000 }, ...answers });
  const check = (...options) => start("check", "challenge.json", ...Object.keys(answers), "--json", ...options).ended;
  const shared = await check();
  assert.deepEqual(shared, await check("--threads", "1"));
  assert.deepEqual(
    JSON.parse(shared.stdout).map(({ runs, error }) => (error ? "error" : runs.length)),
    [10, "error", 0, 10, 10],
  );
});

const PROGRAM = `import { compare } from "mlp-playground";
  let answered = false;
  process.on("worker", (thread) => thread.on("message", () => (answered = true)));
  compare(${JSON.stringify({ ...LONG, seeds: 20 })}).then(({ finished }) => console.log(finished, answered));`;
const node = (...args) => execFileSync(process.execPath, args, { cwd: root, encoding: "utf8", stdio: "pipe" }).trim();

test("a program ends by itself, and has its threads when bundled into one file", onCores, async (t) => {
  assert.equal(node("--input-type=module", "--eval", PROGRAM), "40 true");
  const outfile = workspace(t).path("bundled.cjs");
  const options = { bundle: true, minify: true, keepNames: true, platform: "node", outfile };
  await build({ stdin: { contents: PROGRAM, resolveDir: root }, ...options });
  assert.equal(node(outfile), "40 true");
});

test("where Node forbids threads, the caller's does the work", () => {
  const flag = process.allowedNodeEnvironmentFlags.has("--permission") ? "--permission" : "--experimental-permission";
  assert.equal(node(flag, "--allow-fs-read=*", "--input-type=module", "--eval", PROGRAM), "40 false");
});
