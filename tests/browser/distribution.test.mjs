import assert from "node:assert/strict";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { after as afterAll } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import { strFromU8, unzipSync } from "fflate";
import { compare } from "../../dist/package/index.js";
import { workspace } from "../node/command-support.mjs";
import { after, XOR } from "../node/support.mjs";
import { bundleExample } from "./bundled.mjs";
import { pageTests, SITE } from "./support.mjs";

const pageTest = pageTests();
const HOSTED = "http://localhost:1/courses/ml%20101/";

/** Answers for a static host with the site in a sub-folder, and nothing anywhere else. */
const host = (page) =>
  page.route("**/*", (route) => {
    const url = route.request().url();
    if (!url.startsWith(HOSTED)) return route.abort();
    return route.fulfill({ path: fileURLToPath(new URL(url.slice(HOSTED.length) || "index.html", SITE)) });
  });

pageTest("the site trains and links to itself from a sub-path", { url: HOSTED, prepare: host }, async (playground) => {
  await playground.steps(2);
  assert.deepEqual(await playground.metrics(), await after(2, {}));
  await playground.click("Share");
  await playground.page.waitForFunction(
    ([field, start]) => field.value.startsWith(start),
    [await playground.field("Link").elementHandle(), `${HOSTED}#experiment=`],
  );
});

// An old target and kept names both make the bundler call helpers of its own from inside our functions.
for (const options of [{}, { target: "es2020", keepNames: true }]) {
  pageTest(
    `examples/bundler trains, built with ${JSON.stringify(options)}`,
    { url: null },
    async (playground, page) => {
      const { path } = workspace({ after: afterAll });
      mkdirSync(path("node_modules"));
      symlinkSync(fileURLToPath(new URL("../..", import.meta.url)), path("node_modules/mlp-playground"));
      await playground.goto(await bundleExample(path(""), options));
      const { epoch } = await after(500, { data: { kind: "xor" }, goal: { testAccuracy: 0.9 } });
      await page.getByText(`Learned in ${epoch} epochs.`).waitFor();
    },
  );
}

pageTest("the API compares in a browser, which has none of Node's threads", { url: null }, async (_, page) => {
  const stdin = {
    contents: 'export * from "mlp-playground"',
    resolveDir: fileURLToPath(new URL("../..", import.meta.url)),
  };
  const { outputFiles } = await build({ stdin, bundle: true, globalName: "api", write: false });
  await page.addScriptTag({ content: outputFiles[0].text });
  const spec = { variants: [{}, { change: { l2: 0.01 } }], seeds: 10, epochs: 1500 };
  assert.deepEqual(await page.evaluate((given) => api.compare(given), spec), await compare(spec));
});

pageTest(
  "pack writes a page that trains, and the same page in a SCORM zip",
  { url: null },
  async (playground, page) => {
    const { run, path, read } = workspace({ after: afterAll }, { "xor.json": XOR });
    const heading = "</script><b>XOR</b> & 'more'";
    const options = ["--heading", heading, "--hide", "header,noise", "--lock", "data"];
    await run("pack", "xor.json", ...options);
    await run("pack", "xor.json", ...options, "--out", "course.zip");
    const zip = unzipSync(readFileSync(path("course.zip")));
    assert.deepEqual(Object.keys(zip), ["imsmanifest.xml", "index.html"]);
    assert.equal(strFromU8(zip["index.html"]), read("xor.html"));

    await playground.goto(pathToFileURL(path("xor.html")).href);
    await playground.steps(4);
    assert.deepEqual(await playground.metrics(), await after(4, XOR));
    assert.equal(await page.title(), heading);
    assert.equal(await playground.element.getAttribute("hide"), "header noise");
  },
);

pageTest(
  "a packed challenge is shared with the work on it, but set for a class without",
  { url: null },
  async (playground, page) => {
    const { run, path } = workspace({ after: afterAll });
    const file = new URL("../../examples/challenges/two-units.json", import.meta.url);
    const challenge = JSON.parse(readFileSync(file, "utf8"));
    await run("pack", fileURLToPath(file));
    await playground.goto(pathToFileURL(path("two-units.html")).href);
    assert.equal(await page.title(), challenge.title);
    const start = await playground.experiment();
    assert.deepEqual(
      start,
      await after(0, { ...challenge.experiment, goal: challenge.goal }, (trainer) => trainer.experiment()),
    );

    await playground.click("Share");
    const work = playground.field("With my changes to the challenge");
    assert.ok(await work.isChecked());
    await playground.click("Embed or customize");
    const preview = playground.element.locator("mlp-playground");
    assert.deepEqual(JSON.parse(await preview.getAttribute("challenge")), challenge);
    assert.equal(await preview.getAttribute("experiment"), null);
    await work.check();
    assert.deepEqual(JSON.parse(await preview.getAttribute("experiment")), start);
  },
);
