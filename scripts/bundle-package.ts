import { rmSync, writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import { bundledFiles, provide, WASM } from "./bundle.ts";
import { DIGIT_FILES } from "./digits.ts";
import { moreLessons } from "./lessons.ts";
import { announce, runPackage } from "./shell.ts";

/** The API, the command, the module that leads a bundler to the digits, and their types. Returns the files that went into them. */
export async function bundlePackage(): Promise<string[]> {
  announce("Writing dist/package");
  rmSync("dist/package", { recursive: true, force: true });
  const thread = await build({
    entryPoints: ["bindings/src/pool/thread-main.ts"],
    bundle: true,
    minify: true,
    target: "es2022",
    write: false,
    metafile: true,
    plugins: [provide()],
  });
  const module: BuildOptions = {
    bundle: true,
    format: "esm",
    platform: "neutral",
    mainFields: ["main"],
    target: "es2022",
    outdir: "dist/package",
    metafile: true,
    plugins: [
      provide({
        "built:thread": { contents: thread.outputFiles[0]?.text ?? "", loader: "text" },
        "examples:more-lessons": moreLessons(),
      }),
    ],
  };
  const results = await Promise.all([
    // A module of its own, which the API and the command share. Inlined, so that no bundler needs to be told of it.
    build({ ...module, entryPoints: { wasm: WASM }, loader: { ".wasm": "binary" } }),
    build({ ...module, entryPoints: ["bindings/src/index.ts"], splitting: true }),
    build({
      ...module,
      entryPoints: { cli: "bindings/src/cli/main.ts" },
      platform: "node",
      // Commander is CommonJS, and requires Node's own modules.
      banner: {
        js: '#!/usr/bin/env node\nconst require = (await import("node:module")).createRequire(import.meta.url);',
      },
    }),
  ]);
  runPackage("tsc", ["--project", "bindings"]);
  const loaders = DIGIT_FILES.map((name) => `  "${name}": () => import("../site/${name}"),\n`).join("");
  writeFileSync("dist/package/digits.js", `globalThis.mlpPlaygroundDigits = {\n${loaders}};\nexport {};\n`);
  writeFileSync("dist/package/types/digits.d.ts", "export {};\n");
  return [thread, ...results].flatMap(bundledFiles);
}
