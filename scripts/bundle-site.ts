import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { type BuildOptions, build, type Plugin, transform } from "esbuild";
import { unicodeEscape } from "../bindings/src/cli/terminal.ts";
import { SIDE_FILES, type SideFile, sideFileText } from "../bindings/src/pack/side-files.ts";
import { bundledFiles, provide, WASM } from "./bundle.ts";
import { styles } from "./bundle-styles.ts";
import { readLessons } from "./lessons.ts";
import { shortNotice } from "./licenses.ts";
import { announce } from "./shell.ts";
import { ensurePrefix } from "./toolchain.ts";

/** Older than the oldest browsers that the page works in, so that these can read the script and say what they lack. */
const SYNTAX = ["safari15", "chrome91", "firefox90"];

const SMALL = { minify: true, target: SYNTAX, charset: "ascii", legalComments: "none" } satisfies BuildOptions;

/** Base64 hides the repetition in WebAssembly from a server's gzip, so it is compressed first. xz saves a fifth more. */
function compressedWasm(): Uint8Array {
  const options = ["--stdout", "--check=crc32", "--lzma2=preset=9e,dict=2MiB,lc=4,pb=0"];
  return execFileSync(join(ensurePrefix("xz", ["xz"]), "bin", "xz"), [...options, WASM]);
}

/** The minifier leaves the insides of templates alone. In the page's they are HTML, whose indentation means nothing. */
const unindented: Plugin = {
  name: "unindented",
  setup(bundler) {
    const web = resolve("web");
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) =>
      path.startsWith(web) ? { contents: readFileSync(path, "utf8").replace(/^ +/gm, ""), loader: "ts" } : undefined,
    );
  },
};

/** A module as a function from what it imports to what it exports. */
async function asFunction(code: string): Promise<string> {
  const { code: body } = await transform(code, { ...SMALL, format: "cjs", supported: { "dynamic-import": false } });
  // Left as a call of `require`, it would send a user's bundler looking for the file.
  const linked = body.trim().replaceAll('require("./', 'imports("');
  return `function(imports,module={exports:{}}){${linked};return module.exports}`;
}

/** Runs the part called `entry`, and each other part when it is first imported. */
const START = "function(parts,entry){const ran={},imports=name=>ran[name]??=parts[name](imports);imports(entry)}";

/** The page and the worker, split so that the code they share (the engine's loader, above all) is there once. */
async function bundleParts() {
  const result = await build({
    ...SMALL,
    entryPoints: { page: "web/shell/main.ts", worker: "web/state/worker/main.ts" },
    bundle: true,
    splitting: true,
    format: "esm",
    outdir: "build/site",
    write: false,
    metafile: true,
    loader: { ".html": "text" },
    plugins: [
      styles,
      unindented,
      provide({
        "examples:lessons": { contents: JSON.stringify(readLessons()), loader: "json" },
        "built:compressed-wasm": { contents: compressedWasm(), loader: "binary" },
        // These two names belong to the function that `writeScript` puts around the parts.
        "built:worker": { contents: "export default workerSource", loader: "js" },
        "built:own-text": { contents: "export default () => '(' + mlpPlayground + ')();'", loader: "js" },
      }),
    ],
  });
  const parts = new Map<string, string>();
  for (const { path, text } of result.outputFiles) parts.set(basename(path), await asFunction(text));
  // esbuild has an entry point import every chunk that it needs, however indirectly.
  const imported = result.metafile.outputs["build/site/worker.js"]?.imports ?? [];
  const inWorker = ["worker.js", ...imported.map(({ path }) => basename(path))];
  return { parts, inWorker, files: bundledFiles(result) };
}

/** The same code in ASCII, with nothing that could end a script element. */
const inlinable = (code: string) => code.replace(/<(?=!--|\/script)|[\u0080-\uffff]/gi, unicodeEscape);

/** One named function that calls itself, so that it can give its own text. */
const writeScript = (body: string) => inlinable(`(function mlpPlayground(){"use strict";${body}})();\n`);

/** Returns the files that went into it. */
async function writeSideFile(name: SideFile): Promise<string[]> {
  const entryPoints = [SIDE_FILES[name]];
  const result = await build({ ...SMALL, entryPoints, bundle: true, globalName: "side", write: false, metafile: true });
  const files = bundledFiles(result);
  const code = `function(){${shortNotice(files, [])}${result.outputFiles[0]?.text}return side}`;
  writeFileSync(`dist/site/${name}`, inlinable(sideFileText(name, code)));
  return files;
}

/**
 * Writes the page's script, with the worker and the engine inside it, since a page opened from disk can fetch neither.
 * element.js is the same script as a module, for users' bundlers. Returns the files that went into them.
 */
export async function bundleSite(): Promise<string[]> {
  announce("Writing dist/site");
  const { parts, inWorker, files } = await bundleParts();
  // Brackets tell the browser to compile a function now, rather than to skim it first and read it again.
  const member = (name: string) => `"${name}":${name === "worker.js" ? parts.get(name) : `(${parts.get(name)})`}`;
  const table = (names: Iterable<string>) => `{${[...names].map(member)}}`;
  const notice = shortNotice(files);
  const withWorker = (source: string) =>
    writeScript(
      `${notice}const start=${START},parts=${table(parts.keys())},workerSource=${source};start(parts,"page.js")`,
    );

  mkdirSync("dist/site", { recursive: true });
  copyFileSync("web/index.html", "dist/site/index.html");
  const members = `${JSON.stringify(inWorker)}.map(name=>'"'+name+'":('+parts[name]+')')`;
  writeFileSync("dist/site/mlp-playground.js", withWorker(`"'use strict';("+start+")({"+${members}+"},'worker.js')"`));

  // A bundler may rewrite a function to call helpers outside it, which a worker made from its text would lack.
  const element = withWorker(JSON.stringify(`"use strict";(${START})(${table(inWorker)},"worker.js")`));
  writeFileSync("dist/package/element.js", `if (globalThis.customElements) ${element}export {};\n`);
  const inSideFiles = await Promise.all((Object.keys(SIDE_FILES) as SideFile[]).map(writeSideFile));
  return [...files, ...inSideFiles.flat()];
}
