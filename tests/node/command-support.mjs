import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const COMMAND = fileURLToPath(new URL("../../dist/package/cli.js", import.meta.url));

/** A folder with these files (objects become JSON), in which to run the real command. It goes when the test ends. */
export function workspace(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "mlp-command-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  for (const [name, contents] of Object.entries(files)) {
    writeFileSync(
      path(name),
      typeof contents === "string" || Buffer.isBuffer(contents) ? contents : JSON.stringify(contents),
    );
  }

  const start = (...args) => {
    const child = spawn(process.execPath, [COMMAND, ...args], { cwd: folder });
    t.after(() => child.kill("SIGKILL"));
    const seen = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (text) => {
        seen[stream] += text;
      });
    }
    return Object.assign(child, {
      ended: once(child, "close").then(([status, signal]) => ({ ...seen, status, signal })),
    });
  };
  const run = async (...args) => {
    const result = await start(...args).ended;
    assert.equal(result.status, 0, result.stderr);
    return result;
  };
  return {
    path,
    start,
    run,
    json: async (...args) => JSON.parse((await run(...args, "--json")).stdout),
    read: (name) => readFileSync(path(name), "utf8"),
    names: () => readdirSync(folder).sort(),
  };
}
