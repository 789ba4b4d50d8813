import { hash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, relative, resolve } from "node:path";
import { minify } from "@swc/core";
import { type BuildOptions, build, type Metafile, type Plugin, transform } from "esbuild";
import { unicodeEscape } from "../bindings/src/cli/terminal.ts";
import { SIDE_FILES, sideFileText, WORKBOOKS } from "../bindings/src/pack/side-files.ts";
import { bundledFiles, provide } from "./bundle.ts";
import { Texts } from "./bundle-packed.ts";
import { readStyles } from "./bundle-styles.ts";
import { listLessons, moreLessons } from "./lessons.ts";
import { shortNotice } from "./licenses.ts";
import { announce, TaskError } from "./shell.ts";

/** Older than the oldest browsers that the page works in, so that these can read the script and say what they lack. */
const SYNTAX = ["safari15", "chrome91", "firefox90"];

const SMALL = { minify: true, target: SYNTAX, charset: "ascii", legalComments: "none" } satisfies BuildOptions;

/** These are needed while the engine starts, and to say that it cannot. */
const FIRST_STYLES = ["tokens.css", "shell.css"];

const PAGE = "web/shell/main.ts";

/** The side files that share the page's modules, with the module that each is built from. */
const PAGE_SIDE_FILES = Object.entries(SIDE_FILES).flatMap(([name, { module }]) =>
  name === WORKBOOKS ? [] : { name, module },
);

const pageSources = (texts: Texts): Plugin => ({
  name: "page sources",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const text = await readStyles(path);
      const canWait = !FIRST_STYLES.includes(basename(path));
      return {
        contents: canWait
          ? texts.textModule(relative(".", path), text)
          : `export default () => ${JSON.stringify(text)}`,
      };
    });
    bundler.onLoad({ filter: /help\.json$/ }, ({ path }) => ({
      contents: texts.jsonModule("help", JSON.parse(readFileSync(path, "utf8"))),
    }));
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      // The minifier leaves the insides of templates alone. In the page's they are HTML, whose indentation means nothing.
      const unindented = path.startsWith(resolve("web")) ? source.replace(/^ +/gm, "") : source;
      // esbuild makes a chunk for each set of entry points that share a module. If every side file imports the whole
      // page, the page stays one chunk, and its modules run in the order of their imports.
      const isSideFile = PAGE_SIDE_FILES.some(({ module }) => resolve(module) === path);
      return { contents: (isSideFile ? `import ${JSON.stringify(resolve(PAGE))};` : "") + unindented, loader: "ts" };
    });
  },
});

/** A second minifier saves another twentieth. `code` is a function, which must stay one. */
async function minified(code: string): Promise<string> {
  const options = { ecma: 2020, compress: { passes: 3 }, mangle: true, format: { asciiOnly: true } } as const;
  return (await minify(`part=${code}`, options)).code.replace(/^part=|;$/g, "");
}

/** A module as a function from what it imports to what it exports. */
async function asFunction(code: string): Promise<string> {
  const { code: body } = await transform(code.replaceAll('import("./', 'imports.later("'), { ...SMALL, format: "cjs" });
  // Left as a call of `require`, it would send a user's bundler looking for the file.
  const linked = body.trim().replaceAll('require("./', 'imports("');
  return minified(`function(imports,module={exports:{}}){${linked};return module.exports}`);
}

/** Runs the part called `entry`, and each other part when it is first imported. */
const START = "function(parts,entry){const ran={},imports=name=>ran[name]??=parts[name](imports);imports(entry)}";

interface Part {
  code: string;
  /** The names of all the parts that it needs, however indirectly. */
  needs: string[];
  /** The files that went into it. */
  files: string[];
}

/** The page, the worker and the side files, split so that the code they share is there once. */
async function bundleParts(texts: Texts): Promise<Map<string, Part>> {
  const { outputFiles, metafile } = await build({
    ...SMALL,
    entryPoints: [
      { out: "page", in: PAGE },
      { out: "worker", in: "web/state/worker/main.ts" },
      ...PAGE_SIDE_FILES.map(({ name, module }) => ({ out: basename(name, ".js"), in: module })),
    ],
    bundle: true,
    splitting: true,
    format: "esm",
    outdir: "build/site",
    write: false,
    metafile: true,
    loader: { ".html": "text" },
    plugins: [
      pageSources(texts),
      provide({
        "examples:lessons": { contents: texts.jsonModule("lessons", listLessons()), resolveDir: "." },
        "examples:more-lessons": moreLessons(),
        // These names belong to the functions that `writeScript` and `asFunction` put around the code.
        "built:worker": { contents: "export default workerSource", loader: "js" },
        "built:own-text": { contents: "export default () => '(' + mlpPlayground + ')();'", loader: "js" },
        "built:script": { contents: "export default { build, packed, parts, imports, bundled }", loader: "js" },
      }),
    ],
  });
  const outputOf = (name: string) => metafile.outputs[`build/site/${name}`] as Metafile["outputs"][string];
  const needsOf = (name: string) =>
    outputOf(name).imports.flatMap(({ kind, path }) => (kind === "import-statement" ? basename(path) : []));
  const parts = new Map<string, Part>();
  for (const { path, text } of outputFiles) {
    const name = basename(path);
    const output = outputOf(name);
    if (output.entryPoint && !["page.js", "worker.js", ...Object.keys(SIDE_FILES)].includes(name)) {
      throw new TaskError(`${output.entryPoint} is loaded by import(), so it needs a line in SIDE_FILES.`);
    }
    parts.set(name, {
      code: await asFunction(texts.fill(text, ["page.js", ...needsOf("page.js")].includes(name))),
      needs: needsOf(name),
      files: bundledFiles({ metafile: { inputs: {}, outputs: { output } } }),
    });
  }
  return parts;
}

/**
 * A worker has none of the page's modules, so the workbook reader is bundled alone. The page gets it as text, which a
 * user's bundler cannot rewrite to call helpers that the worker would lack.
 */
async function bundleWorkbooks(): Promise<Part> {
  const entryPoints = [SIDE_FILES[WORKBOOKS]?.module as string];
  const result = await build({ ...SMALL, entryPoints, bundle: true, globalName: "side", write: false, metafile: true });
  const text = sideFileText(WORKBOOKS, `function(){${result.outputFiles[0]?.text}return side}`);
  return { code: `function(){return${JSON.stringify(text)}}`, needs: [], files: bundledFiles(result) };
}

/** The same code in ASCII, with nothing that could end a script element. */
const inlinable = (code: string) => code.replace(/<(?=!--|\/script)|[\u0080-\uffff]/gi, unicodeEscape);

/** One named function that calls itself, so that it can give its own text. */
const writeScript = (body: string, bundled = "") =>
  inlinable(`(function mlpPlayground(bundled){"use strict";${body}})(${bundled});\n`);

/**
 * Writes the page's script, with the worker and the engine inside it, since a page opened from disk can fetch neither.
 * element.js is the same script as a module, for users' bundlers. Returns the files that went into them.
 */
export async function bundleSite(): Promise<string[]> {
  announce("Writing dist/site");
  const texts = new Texts();
  const parts = (await bundleParts(texts)).set(WORKBOOKS, await bundleWorkbooks());
  const part = (name: string) => parts.get(name) as Part;
  const withNeeds = (name: string) => [name, ...part(name).needs];
  const filesOf = (names: string[]) => names.flatMap((name) => part(name).files);
  // Brackets tell the browser to compile a function now, rather than to skim it first and read it again.
  const member = (name: string) => `"${name}":${name === "worker.js" ? part(name).code : `(${part(name).code})`}`;
  const table = (names: string[]) => `{${names.map(member)}}`;
  const packed = JSON.stringify(texts.packWithEngine());
  const build = JSON.stringify(hash("sha256", packed + table([...parts.keys()])).slice(0, 12));

  const inWorker = withNeeds("worker.js");
  const inScript = [...new Set([...withNeeds("page.js"), ...inWorker])];
  const notice = shortNotice(filesOf(inScript));
  const withWorker = (source: string) =>
    `${notice}const build=${build},packed=${packed},start=${START},parts=${table(inScript)},workerSource=${source};start(parts,"page.js")`;

  mkdirSync("dist/site", { recursive: true });
  copyFileSync("web/index.html", "dist/site/index.html");
  const members = `${JSON.stringify(inWorker)}.map(name=>'"'+name+'":('+parts[name]+')')`;
  const fromOwnText = `"'use strict';("+start+")({"+${members}+"},'worker.js')"`;
  writeFileSync("dist/site/mlp-playground.js", writeScript(withWorker(fromOwnText)));

  // A bundler may rewrite a function to call helpers outside it, which a worker made from its text would lack.
  const element = writeScript(
    withWorker(JSON.stringify(`"use strict";(${START})(${table(inWorker)},"worker.js")`)),
    `{${Object.keys(SIDE_FILES).map((name) => `"${name}":()=>import("../site/${name}")`)}}`,
  );
  writeFileSync("dist/package/element.js", `if (globalThis.customElements) ${element}export {};\n`);

  for (const [name, { module }] of Object.entries(SIDE_FILES)) {
    if (filesOf(inScript).includes(module)) throw new TaskError(`Only import() may load ${module}, a side file.`);
    const own = withNeeds(name).filter((other) => !inScript.includes(other));
    const code = `function(){"use strict";${shortNotice(filesOf(own), [])}return{build:${build},parts:${table(own)}}}`;
    writeFileSync(`dist/site/${name}`, inlinable(sideFileText(name, code)));
  }
  return filesOf([...parts.keys()]);
}
