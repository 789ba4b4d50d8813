import { availableParallelism } from "node:os";
import { writeAnimation } from "./animation.ts";
import { ensureChromium, ensureFirefox, ensureWebKit } from "./browser.ts";
import { bundlePackage } from "./bundle-package.ts";
import { bundleSite } from "./bundle-site.ts";
import { checkCatalogPage, writeCatalogPage } from "./catalog-page.ts";
import { checkExperimentKeys } from "./check-keys.ts";
import { compile } from "./compile.ts";
import { writeCoreTypes } from "./core-types.ts";
import { writeDigits } from "./digits.ts";
import { writeDocPictures } from "./doc-pictures.ts";
import { fuzz } from "./fuzz.ts";
import { writeLicenses } from "./licenses.ts";
import { filesIn, format, lint } from "./lint.ts";
import { checkPackage } from "./package-check.ts";
import { checkPython, ensurePython } from "./python-check.ts";
import { writeSchema } from "./schema.ts";
import { announce, run, TaskError } from "./shell.ts";

/** The longest that one file of tests may take, so that a test which hangs fails. */
const TEST_FILE_MS = 600_000;

const [name = "", ...args] = process.argv.slice(2);

async function build(): Promise<void> {
  compile("wasm");
  writeCoreTypes();
  const inPackage = await bundlePackage();
  const inSite = await bundleSite();
  writeDigits();
  writeLicenses("dist/package", [...inPackage, ...inSite]);
  writeLicenses("dist/site", inSite);
  await writeSchema();
  await checkExperimentKeys();
}

async function start(): Promise<void> {
  await build();
  const port = process.env.PORT ? ["--port", process.env.PORT] : [];
  run(process.execPath, ["dist/package/cli.js", "serve", ...port, ...args]);
}

function testWithNode(folder: string, env: NodeJS.ProcessEnv = {}, files = /\.test\.mjs$/): void {
  announce(`Running ${folder}`);
  // Node would leave one core idle, although a browser test spends much of its time waiting.
  const limits = [`--test-timeout=${TEST_FILE_MS}`, `--test-concurrency=${availableParallelism()}`];
  run(process.execPath, ["--test", "--test-reporter=spec", ...limits, ...filesIn(folder, files)], env);
}

/** Runs the suites named on the command line, or all of them. */
async function test(): Promise<void> {
  const suites = ["core", "node", "browser"];
  const unknown = args.find((suite) => !suites.includes(suite));
  if (unknown) throw new TaskError(`There is no suite "${unknown}"; choose from ${suites.join(", ")}.`);
  const wanted = (suite: string) => args.length === 0 || args.includes(suite);

  if (wanted("core")) {
    compile("native");
    announce("Running tests/core under ASan and UBSan");
    run("build/native/tests/core/core_tests", [], {}, { timeout: TEST_FILE_MS });
    run("build/native/tests/core/xor_example", [], {}, { timeout: TEST_FILE_MS });
  }
  if (wanted("node") || wanted("browser")) await build();
  if (wanted("node")) {
    await checkCatalogPage();
    testWithNode("tests/node");
  }
  if (wanted("browser")) testWithNode("tests/browser", { CHROME_PATH: ensureChromium() });
}

async function bench(): Promise<void> {
  await build();
  compile("wasm", ["peak"]);
  run(process.execPath, ["tests/bench/main.mjs", ...args], {
    CHROME_PATH: ensureChromium(),
    ...((args.length === 0 || args.includes("digits")) && { PYTHON: ensurePython() }),
  });
}

async function checkFirefox(): Promise<void> {
  await build();
  testWithNode("tests/journeys", { FIREFOX_PATH: ensureFirefox() }, /^firefox\.test\.mjs$/);
}

async function checkWebKit(): Promise<void> {
  await build();
  ensureWebKit();
  testWithNode("tests/journeys", {}, /^webkit\.test\.mjs$/);
}

const tasks: Record<string, () => void | Promise<void>> = {
  build,
  prepare: build,
  start,
  test,
  bench,
  lint,
  format,
  docs: () => build().then(writeCatalogPage),
  "docs:animation": () => build().then(writeAnimation),
  "docs:pictures": () => build().then(writeDocPictures),
  "check:firefox": checkFirefox,
  "check:webkit": checkWebKit,
  "check:python": () => build().then(checkPython),
  "check:fuzz": () => fuzz(args),
  "check:package": checkPackage,
};

try {
  const task = tasks[name];
  if (!task) throw new TaskError(`There is no task "${name}"; choose from ${Object.keys(tasks).join(", ")}.`);
  await task();
} catch (error) {
  if (!(error instanceof TaskError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
