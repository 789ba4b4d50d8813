// The command keeps its work, and says what happened, when it is interrupted or cannot print.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, rmSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { COMMAND, workspace } from "./command-support.mjs";
import { after, range, XOR } from "./support.mjs";

const ROWS = ["a,b,y", ...range(200).map((row) => `${row % 17},${row % 5},${row % 2}`)].join("\n");
const FILES = {
  "xor.json": XOR,
  "trained.json": await after(1, XOR, (trainer) => trainer.save()),
  "task.json": { experiment: XOR, allow: ["units"], goal: { trainLoss: 0 }, epochs: 1 },
  "rows.csv": "0,1\n".repeat(2000),
  "t.csv": ROWS,
};
const skip = !existsSync("/dev/full") && "this system has no /dev/full";
/** Runs a shell line in which `mlp` is the command. */
const shell = (folder, line) =>
  spawnSync("sh", ["-c", `mlp() { exec "$0" "$COMMAND" "$@"; }; ${line}`, process.execPath], {
    cwd: folder,
    env: { ...process.env, COMMAND },
    encoding: "utf8",
    timeout: 60_000,
  });

test("Ctrl-C keeps the epochs that were done, in a file of their own", { timeout: 120_000 }, async (t) => {
  const { start, read, names } = workspace(t, { "t.csv": ROWS, "saved.json": "old", "saved.stopped.json": "older" });
  const child = start("train", "--data", "t.csv", "--epochs", "1000000000", "--out", "saved.json");
  await once(child.stderr, "data");
  await setTimeout(1500);
  child.kill("SIGINT");
  const { status, stderr } = await child.ended;
  assert.equal(status, 130);
  const [, epochs] =
    /Stopped at epoch ([\d,]+); the network so far is in saved.stopped-2.json\./.exec(stderr) ?? assert.fail(stderr);
  assert.deepEqual(names(), ["saved.json", "saved.stopped-2.json", "saved.stopped.json", "t.csv"]);
  assert.deepEqual([read("saved.json"), read("saved.stopped.json")], ["old", "older"]);
  const { weights, ...settings } = JSON.parse(read("saved.stopped-2.json"));
  assert.deepEqual(
    weights,
    await after(Number(epochs.replaceAll(",", "")), settings, (trainer) => trainer.save().weights),
  );
});

test("a full standard output is named in one line, after the files are written", { skip }, (t) => {
  const { path } = workspace(t, FILES);
  for (const [line, written] of [
    ["train xor.json -o saved.json", "saved.json"],
    ["export trained.json --format js -o model.js --json", "model.js"],
    ["pack xor.json -o page.html", "page.html"],
    ["compare xor.json --vary width=2,3 --seeds 1 --epochs 1"],
    ["predict trained.json rows.csv"],
    ["check task.json xor.json"],
    ["serve --port 0"],
    ["--help"],
  ]) {
    const { status, stderr } = shell(path("."), `mlp ${line} > /dev/full`);
    assert.deepEqual(
      [status, stderr],
      [2, "mlp-playground: cannot write to standard output: no space left on device\n"],
      line,
    );
    if (written) assert.ok(existsSync(path(written)), line);
  }
});

test("output that a file takes only in part is no success", { skip }, (t) => {
  const { status, stderr } = shell(
    workspace(t, FILES).path("."),
    "ulimit -f 1; mlp predict trained.json rows.csv > out.csv",
  );
  assert.deepEqual([status, stderr], [2, "mlp-playground: cannot write to standard output: file too large\n"]);
});

test("a full standard error changes neither the work nor the exit status", { skip }, (t) => {
  const { path } = workspace(t, FILES);
  const { status, stdout } = shell(path("."), "mlp train --data t.csv --epochs 2 -o saved.json 2> /dev/full");
  assert.equal(status, 0);
  assert.match(stdout, /Wrote saved.json/);
  assert.equal(shell(path("."), "mlp train missing.json 2> /dev/full").status, 2);
});

test("readers that have left change neither the work nor the exit status", async (t) => {
  const { start, path } = workspace(t, FILES);
  const unread = async (line, ...streams) => {
    const child = start(...line.split(" "));
    for (const stream of streams) child[stream].destroy();
    return (await child.ended).status;
  };
  for (const streams of [["stdout"], ["stderr"], ["stdout", "stderr"]]) {
    assert.equal(await unread("train --data t.csv --epochs 2 -o saved.json", ...streams), 0);
    rmSync(path("saved.json"));
    assert.equal(await unread("check task.json xor.json", ...streams), 1);
  }
});
