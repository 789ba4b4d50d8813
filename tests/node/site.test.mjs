import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

const built = (path) => readFileSync(new URL(`../../dist/${path}`, import.meta.url), "utf8");

test("the site's two files gzip to at most 500,000 bytes", () => {
  const size = gzipSync(built("site/index.html")).length + gzipSync(built("site/mlp-playground.js")).length;
  assert.ok(size <= 500_000, `they take ${size}`);
});

test("the script can stand inside a script element, on a page of any encoding", () => {
  assert.doesNotMatch(built("site/mlp-playground.js"), /<!--|<\/script|[\0\r]|[\u0080-\uffff]/i);
});

test("the licences cover what is bundled, from npm and from C++", () => {
  const names = (folder) =>
    [...built(`${folder}/LICENSES.txt`).matchAll(/^={80}\n(\S+).* \(.*\)\n={80}\n\n.+/gm)].map(([, name]) => name);
  for (const name of ["lit-html", "comlink", "fflate", "xtensor", "xsimd", "nlohmann_json", "Emscripten", "musl"]) {
    assert.ok(names("site").includes(name) && names("package").includes(name), name);
  }
  assert.ok(names("package").includes("commander") && !names("site").includes("commander"));
});

test("the element's module can be imported where there is no document", async () => {
  const before = Object.keys(globalThis);
  await import("mlp-playground/element");
  assert.deepEqual(Object.keys(globalThis), before);
});
