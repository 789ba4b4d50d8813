import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { transform } from "esbuild";
import { tsImport } from "tsx/esm/api";
import { NEEDED_BROWSERS, OLDEST_BROWSERS, scriptFeatures, styleFeatures, withOnlyFeaturesOf } from "./compat.mjs";
import { pageTests, SITE } from "./support.mjs";

const pageTest = pageTests();
const SCRIPT = readFileSync(new URL("mlp-playground.js", SITE), "utf8");
const SIDE_FILES = readdirSync(new URL(".", SITE))
  .filter((name) => /^mlp-playground-(?!digits)/.test(name))
  .map((name) => readFileSync(new URL(name, SITE), "utf8"));

/** Styles that one of the oldest browsers lacks, and that the page can do without. */
const OPTIONAL_STYLES = [
  /^(position-area|position-try-fallbacks)/, // A popover is in the middle of the screen instead.
  /^justify-content: safe$/, // Only a legend that overflows is placed differently.
  /^overflow-anchor/, // It switches off something that Safari does not do.
  /^scrollbar-width/,
  /^font-family: math$/, // It follows a list of fonts.
  /^user-select$/, // The build adds Safari's prefix.
  /^:-(moz|webkit)-/, // Each engine has its own names for the parts of a field.
];

/** The libraries and esbuild's helpers use these only where they exist. */
const GUARDED = ["Error.captureStackTrace", "Symbol.dispose", "Uint8Array.fromBase64", "Window.setImmediate"];

/** markdown-it has a method of its own by this name. */
const NAMESAKES = ["GPUCanvasContext.configure"];

/** Of the thousand interfaces, those whose methods this page might call. The others' names are too like our own. */
const LIKELY_OWNER =
  /^(HTML\w*|Element|Node|Document|ShadowRoot|Window|Navigator|Blob|File|Response|URL\w*|\w*Canvas\w*|Clipboard\w*|Abort\w*|\w*Array|ArrayBuffer|String|Set|Map|WeakMap|Promise|Iterator)$/;

/** Judged by names alone. In our own source, `lib` in tsconfig.json holds the language's features by their types. */
function tooNewIn(script) {
  const features = scriptFeatures(OLDEST_BROWSERS);
  const oldNames = new Set(features.flatMap(({ name, isPresent }) => (isPresent ? name : [])));
  // The dots of a spread are no member's.
  const calls = new Set(script.match(/(?<=[^.]\.)\w+(?=(\?\.)?\()/g));
  const paths = new Set(script.match(/\b[A-Z]\w+\.\w+/g));
  const globals = new Set(script.match(/(?<![.\w#])(\w*[A-Z]\w*(?=[(.]\w|\()|(?<=new )\w+)/g));
  const isUsed = ({ owner, name }) =>
    paths.has(`${owner}.${name}`) ||
    (owner === "Window" && globals.has(name)) ||
    (LIKELY_OWNER.test(owner) && calls.has(name) && !oldNames.has(name));
  const used = features.filter((feature) => !feature.isPresent && isUsed(feature));
  return [...new Set(used.map(({ owner, name }) => `${owner}.${name}`))].sort();
}

function tooNewStylesIn(sheet) {
  const used = styleFeatures(OLDEST_BROWSERS).filter(({ isPresent, pattern }) => !isPresent && sheet.match(pattern));
  return used.map(({ name }) => name).filter((name) => !OPTIONAL_STYLES.some((optional) => optional.test(name)));
}

test("the script, with its libraries, calls nothing that the oldest browsers lack", () => {
  assert.deepEqual(tooNewIn("Object.groupBy(a);a.checkVisibility();requestIdleCallback(a);new Highlight;a.at(0)"), [
    "Element.checkVisibility",
    "Map.groupBy",
    "Object.groupBy",
    "Window.Highlight",
    "Window.requestIdleCallback",
  ]);
  assert.deepEqual(
    tooNewIn(SCRIPT + SIDE_FILES.join("")).filter((name) => ![...GUARDED, ...NAMESAKES].includes(name)),
    [],
  );
});

pageTest("the styles need nothing that the oldest browsers lack", {}, async (ui) => {
  assert.deepEqual(tooNewStylesIn("a{field-sizing:content;& b{color:light-dark(red,blue)}}"), [
    "field-sizing",
    "field-sizing: content",
    "nesting",
    "light-dark()",
  ]);
  assert.deepEqual(tooNewStylesIn(await ui.element.evaluate((element) => element.constructor.styles.cssText)), []);
  // Those of the features are packed, or lie in side files.
  const { readStyles } = await tsImport("../../scripts/bundle-styles.ts", import.meta.url);
  const features = fileURLToPath(new URL("../../web/features/", import.meta.url));
  for (const name of readdirSync(features, { recursive: true }).filter((file) => file.endsWith(".css"))) {
    assert.deepEqual(tooNewStylesIn(await readStyles(features + name)), [], name);
  }
});

test("Safari 15 can read the script, and so can say that it is too old", async () => {
  const rewritten = async (target) => (await transform(SCRIPT, { target, minifyWhitespace: true })).code;
  assert.ok((await rewritten("safari15")) === (await rewritten("esnext")));
});

for (const [name, version, lacking] of [
  ["safari", "15.6", /DecompressionStream, OffscreenCanvas, color-mix\(\)\./],
  ["safari", "16.3", /DecompressionStream, OffscreenCanvas\./],
  ["chrome", "110", /color-mix\(\)\./],
  ["firefox", "115", /:has\(\)\./],
]) {
  const prepare = (page) => page.addInitScript(withOnlyFeaturesOf({ [name]: version }));
  pageTest(`${name} ${version} is told what it lacks, and what to use`, { url: "", prepare }, async (ui, page) => {
    await page.goto(SITE);
    const message = await ui.element.getByRole("alert").innerText();
    assert.match(message, lacking);
    assert.ok(message.includes(NEEDED_BROWSERS), message);
  });
}

pageTest("the page names the browsers if its script does not run, and only then", {}, async (_ui, page) => {
  assert.ok(await page.getByText(NEEDED_BROWSERS).isHidden());
  await page.route("**/mlp-playground.js", (route) => route.abort());
  await page.reload();
  assert.ok(await page.getByText(NEEDED_BROWSERS).isVisible());
});

pageTest("so does the element that Share writes", {}, async (ui, page) => {
  await ui.click("Share");
  await ui.click("Embed or customize");
  await ui.click("Element");
  const body = await ui.element.locator("textarea[readonly]").inputValue();
  const host = new URL("host.html", SITE).href;
  await page.route(host, (route) => route.fulfill({ contentType: "text/html", body }));
  await ui.goto(host);
  const shownText = () => page.locator("body").innerText();
  assert.ok(!(await shownText()).includes(NEEDED_BROWSERS));
  await page.route("**/mlp-playground.js", (route) => route.abort());
  await page.reload();
  assert.ok((await shownText()).includes(NEEDED_BROWSERS));
});

test("the README names the oldest browsers", () => {
  const readme = readFileSync(new URL("../../README.md", import.meta.url), "utf8");
  assert.ok(readme.replaceAll("\n", " ").includes(NEEDED_BROWSERS));
});

const prepare = (page) => page.addInitScript(() => Object.defineProperty(navigator, "language", { value: "C" }));
pageTest("the curves are drawn when the browser's language is no language tag", { prepare }, async (ui) => {
  await ui.steps(2);
  await ui.element.locator(".chart canvas[width]").first().waitFor();
});
