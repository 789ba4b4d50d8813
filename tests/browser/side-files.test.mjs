import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import { workspace } from "../node/command-support.mjs";
import { after as trained } from "../node/support.mjs";
import { TWO_TABLES } from "../node/workbooks.mjs";
import { bundleExample } from "./bundled.mjs";
import { previewFile, useTable } from "./own-data.mjs";
import { linkValue, pageTests, SITE } from "./support.mjs";

const pageTest = pageTests();
const FILE = "mlp-playground-pictures.js";
const inputs = Array.from({ length: 40 }, (_, row) => Array.from({ length: 16 }, (_, at) => ((row * at) % 5) / 4));
const PICTURES = {
  data: { kind: "table", image: { width: 4, height: 4 }, inputs, targets: inputs.map((_, row) => row % 2) },
};
const siteText = (name) => readFileSync(new URL(name, SITE), "utf8");

/** A folder with the site's two files, and the address of a run of pictures in it. */
function bareSite() {
  const { path } = workspace({ after });
  for (const name of ["index.html", "mlp-playground.js"]) copyFileSync(new URL(name, SITE), path(name));
  return { path, url: `${pathToFileURL(path("index.html"))}#experiment=${linkValue(PICTURES)}` };
}

/** The wall is a grid only by the side file's own styles. */
async function showsWall(element) {
  const wall = element.locator(".picture-wall .pictures");
  assert.equal(await wall.evaluate((box) => getComputedStyle(box).display), "grid");
}

pageTest("a side file is asked for once, when it is first needed", { url: null }, async (ui, page) => {
  const requests = [];
  page.on("request", (request) => request.url().includes("mlp-playground-") && requests.push(request.url()));
  await ui.goto(SITE);
  await ui.steps(2);
  assert.deepEqual(requests, []);
  await ui.element.evaluate((element, experiment) => {
    element.after(Object.assign(document.createElement("mlp-playground"), { experiment }));
    element.experiment = experiment;
  }, PICTURES);
  await showsWall(ui.element);
  await page.locator("mlp-playground").last().scrollIntoViewIfNeeded();
  await showsWall(page.locator("mlp-playground").last());
  assert.equal(requests.length, 1);
});

pageTest("a file that is missing or of another build is named, and can be put right", { url: null }, async (ui) => {
  const { path, url } = bareSite();
  const alert = () => ui.element.getByRole("alert").innerText();
  await ui.goto(url);
  assert.match(await alert(), /^Showing pictures needs the file mlp-playground-pictures\.js\. Copy it .* beside mlp-/);

  writeFileSync(path(FILE), siteText(FILE).replace(/build:"\w+"/, 'build:"earlier"'));
  await ui.click("Try again");
  assert.match(await alert(), /pictures\.js, but that is from another build/);
  await ui.steps(2);
  assert.equal(await ui.element.locator(".picture-wall").count(), 0);

  writeFileSync(path(FILE), siteText(FILE));
  await ui.click("Try again");
  await showsWall(ui.element);
  assert.equal(await ui.element.getByRole("alert").count(), 0);
});

pageTest("a side file loads in a sandboxed frame, under the manual's policy", { url: null }, async (_, page) => {
  const [, policy] = readFileSync(new URL("../../docs/embedding.md", import.meta.url), "utf8").match(/```csp\n(.*)/);
  const frame = `<iframe sandbox="allow-scripts" width="1200" height="700" src="index.html#experiment=${linkValue(PICTURES)}">`;
  await page.route("http://localhost:1/**", (route) => {
    const name = new URL(route.request().url()).pathname.slice(1);
    if (!name) return route.fulfill({ contentType: "text/html", body: frame });
    return route.fulfill({ path: fileURLToPath(new URL(name, SITE)), headers: { "content-security-policy": policy } });
  });
  await page.goto("http://localhost:1/");
  await showsWall(page.frameLocator("iframe"));
});

pageTest(
  "a packed page holds the side files that it can use, and no others",
  { experiment: PICTURES },
  async (ui, page) => {
    const { run, path, read } = workspace({ after }, { "pictures.json": PICTURES, "plain.json": { seed: 2 } });
    const share = async (name) => {
      await ui.click("Share");
      const [download] = await Promise.all([page.waitForEvent("download"), ui.click("Download HTML file")]);
      await download.saveAs(path(name));
      await page.keyboard.press("Escape");
    };
    await share("shared-pictures.html");
    await ui.element.evaluate((element) => Object.assign(element, { experiment: {} }).ready);
    await share("shared-plain.html");
    await run("pack", "pictures.json");
    await run("pack", "plain.json");
    for (const name of ["plain.html", "shared-plain.html"]) {
      const holds = (file) => read(name).includes(`["mlp-playground-${file}.js"]=`);
      assert.deepEqual(
        ["pictures", "workbooks", "lesson-text", "teaching"].map(holds),
        [true, true, false, false],
        name,
      );
    }
    for (const name of ["pictures.html", "shared-pictures.html"]) {
      await ui.goto(pathToFileURL(path(name)).href);
      await showsWall(ui.element);
    }
  },
);

for (const options of [{}, { target: "es2020", keepNames: true }]) {
  pageTest(`a bundler takes the side files along, with ${JSON.stringify(options)}`, { url: null }, async (ui) => {
    const { path } = workspace({ after });
    mkdirSync(path("node_modules"));
    symlinkSync(fileURLToPath(new URL("../..", import.meta.url)), path("node_modules/mlp-playground"));
    await ui.goto(await bundleExample(path(""), options));
    await ui.element.evaluate((element, experiment) => Object.assign(element, { experiment }).ready, PICTURES);
    await showsWall(ui.element);
    await ui.element.evaluate((element) => element.removeAttribute("hide"));
    await previewFile(ui, "pets.xlsx", TWO_TABLES);
    assert.deepEqual((await useTable(ui)).classes, ["cat", "dog"]);
  });
}

pageTest("a bundler takes the digits along if they are imported", { url: null }, async (ui, page) => {
  const main = 'import "mlp-playground/element"; import "mlp-playground/digits";';
  const { path } = workspace({ after }, { "main.js": main });
  mkdirSync(path("node_modules"));
  symlinkSync(fileURLToPath(new URL("../..", import.meta.url)), path("node_modules/mlp-playground"));
  await build({ entryPoints: [path("main.js")], outdir: path("out"), bundle: true, splitting: true, format: "esm" });
  const experiment = { data: { kind: "digits", count: 200, testCount: 100 } };
  const body = `<script type="module" src="out/main.js"></script><mlp-playground experiment='${JSON.stringify(experiment)}'>`;
  const names = [];
  await page.route("http://localhost:1/**", (route) => {
    const name = new URL(route.request().url()).pathname.slice(1);
    names.push(name);
    return route.fulfill(name ? { path: path(name) } : { contentType: "text/html", body });
  });
  await ui.goto("http://localhost:1/");
  await ui.steps(1);
  assert.deepEqual(await ui.metrics(), await trained(1, experiment));
  assert.equal(names.filter((name) => name.includes("digits")).length, 2);
});
