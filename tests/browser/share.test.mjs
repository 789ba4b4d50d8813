import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after as afterAll } from "node:test";
import { pathToFileURL } from "node:url";
import { inflateSync } from "node:zlib";
import { strFromU8, unzipSync } from "fflate";
import { after, range } from "../node/support.mjs";
import { assertAccessible } from "./accessible.mjs";
import { Playground, pageTests, SITE } from "./support.mjs";

const pageTest = pageTests();
const folder = mkdtempSync(join(tmpdir(), "mlp-share-"));
afterAll(() => rmSync(folder, { recursive: true }));

const HEADING = `</title></script><img src=x onerror="throw 1"> 'a' &amp; $& <!-- ]]> é😀 src="mlp-playground.js">`;
const INSTRUCTIONS = `First line\n"><script>throw 2</script>`;
const experiment = { seed: 5, data: { kind: "xor" } };
const permissions = ["clipboard-read", "clipboard-write"];
const SCRIPT = readFileSync(new URL("mlp-playground.js", SITE), "utf8");

function pageOf(name, text) {
  writeFileSync(join(folder, name), text);
  return pathToFileURL(join(folder, name)).href;
}

async function copied(playground, button = "Copy") {
  await playground.click(button);
  await playground.element.getByText("Copied.").waitFor();
  return playground.page.evaluate(() => navigator.clipboard.readText());
}

async function downloaded(playground, button) {
  const [download] = await Promise.all([playground.page.waitForEvent("download"), playground.button(button).click()]);
  return readFileSync(await download.path());
}

async function customize(playground) {
  await playground.click("Share");
  await playground.click("Embed or customize");
  await playground.field("Heading").fill(HEADING);
  await playground.field("Instructions").fill(INSTRUCTIONS);
  await playground.field("Show: all of Header").uncheck();
  await playground.field("May change: all of Data").uncheck();
}

/** What `customize` asked for, as a student gets it. */
async function assertExercise(element) {
  await element.evaluate((one) => one.step());
  assert.deepEqual(await element.evaluate((one) => one.metrics), await after(1, experiment));
  assert.equal(await element.locator(".brief h2").textContent(), HEADING);
  assert.equal(await element.locator(".brief p").textContent(), INSTRUCTIONS);
  assert.equal(await element.locator("nav").count(), 0);
}

pageTest(
  "a student gets a link with two key presses, and a warning on a disk",
  { experiment, permissions },
  async (playground, page) => {
    await playground.button("Share").press("Enter");
    await playground.element.getByText("will not work for others").waitFor();
    await page.keyboard.press("Enter");
    await playground.element.getByText("Copied.").waitFor();
    const link = await page.evaluate(() => navigator.clipboard.readText());
    const shared = await playground.experiment();
    await page.goto("about:blank");
    await playground.goto(link);
    assert.deepEqual(await playground.experiment(), shared);
  },
);

pageTest("a link can carry the trained weights", { experiment, permissions }, async (playground, page) => {
  await playground.steps(6);
  await playground.click("Share");
  const field = playground.field("Link");
  const recipe = await copied(playground, "Copy link");
  await playground.element.getByLabel("With the weights").check();
  while ((await field.inputValue()) === recipe) await page.waitForTimeout(20);
  const link = await copied(playground, "Copy link");
  await page.goto("about:blank");
  await playground.goto(link);
  assert.deepEqual(await playground.metrics(), { ...(await after(6, experiment)), epoch: 0 });
});

pageTest(
  "ticks become the fewest names, in the preview and not in the teacher's page",
  {},
  async (playground, page) => {
    await customize(playground);
    const preview = playground.element.locator("mlp-playground");
    const lists = async () => [await preview.getAttribute("hide"), await preview.getAttribute("lock")];
    assert.deepEqual(await lists(), ["header", "data"]);
    await playground.element.locator(".share-settings summary", { hasText: "Data" }).click();
    await playground.field("May change: Noise").check();
    await playground.field("May change: all of Toolbar").uncheck();
    assert.deepEqual(await lists(), ["header", "dataset ownData count testFraction validationFraction features seed"]);
    await playground.click("Everything");
    assert.deepEqual(await lists(), [null, null]);
    assert.equal(await preview.locator(".brief h2").textContent(), HEADING);
    await page.keyboard.press("Escape");
    await preview.waitFor({ state: "detached" });
    assert.equal(await playground.element.locator(".brief").count(), 0);
  },
);

pageTest(
  "the iframe and the element snippets give the exercise",
  { experiment, permissions },
  async (playground, page) => {
    await customize(playground);
    await playground.click("Iframe");
    const iframe = await copied(playground);
    await playground.click("Element");
    const element = await copied(playground);
    assert.equal(String(await downloaded(playground, "Download the script")), SCRIPT.trim());

    await page.goto(pageOf("iframe.html", `<meta charset="utf-8">${iframe}`));
    assert.equal(await page.locator("iframe").getAttribute("title"), HEADING);
    await assertExercise(page.frameLocator("iframe").locator("mlp-playground"));
    pageOf("mlp-playground.js", SCRIPT);
    await playground.goto(pageOf("element.html", `<meta charset="utf-8">${element}`));
    assert.equal(await playground.element.getAttribute("lock"), "data");
    await assertExercise(playground.element);
  },
);

pageTest("the HTML file needs no other, and is the page of the SCORM zip", { experiment }, async (playground, page) => {
  await customize(playground);
  await playground.click("HTML file");
  const file = String(await downloaded(playground, "Download HTML file"));
  await playground.click("SCORM");
  const zip = unzipSync(await downloaded(playground, "Download SCORM zip"));
  assert.equal(strFromU8(zip["index.html"]), file);
  const manifest = await page.evaluate((text) => {
    const xml = new DOMParser().parseFromString(text, "application/xml");
    const resource = xml.querySelector(
      `resource[identifier="${xml.querySelector("item").getAttribute("identifierref")}"]`,
    );
    const type = resource.getAttributeNS("http://www.adlnet.org/xsd/adlcp_rootv1p2", "scormtype");
    return [
      xml.querySelector("parsererror"),
      xml.querySelector("item title").textContent,
      resource.getAttribute("href"),
      type,
    ];
  }, strFromU8(zip["imsmanifest.xml"]));
  assert.deepEqual(manifest, [null, HEADING, "index.html", "sco"]);

  const requests = [];
  page.on("request", (request) => request.url().startsWith("file:") && requests.push(request.url()));
  await playground.goto(pageOf("packed.html", file));
  assert.equal(await page.title(), HEADING);
  await assertExercise(playground.element);
  assert.equal(requests.length, 1);
});

pageTest("a table too large for a link goes in a file, which can be packed again", {}, async (playground, page) => {
  const inputs = range(6000).map((row) => [Math.sin(row), Math.cos(row * 1.7)]);
  const data = { kind: "table", inputs, targets: inputs.map(([x]) => Number(x > 0)) };
  await playground.element.evaluate((element, table) => {
    element.experiment = { data: table };
  }, data);
  const pack = async (from) => {
    await from.click("Share");
    await from.element.getByRole("dialog").getByText("too large for a link").waitFor();
    return String(await downloaded(from, "Download HTML file"));
  };
  const first = await pack(playground);
  const packed = new Playground(await page.context().newPage());
  await packed.goto(pageOf("large.html", first));
  assert.deepEqual((await packed.experiment()).data.inputs, inputs);
  assert.equal(await pack(packed), first);
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 320],
]) {
  pageTest(
    `the dialog passes axe, ${colorScheme} and ${width} px wide`,
    { colorScheme, viewport: { width, height: 720 } },
    async (playground, page) => {
      const dialog = playground.element.getByRole("dialog", { name: "Share and embed" });
      for (const button of ["Share", "Embed or customize"]) {
        await playground.click(button);
        await assertAccessible(page, "dialog");
        assert.ok(await dialog.evaluate((element) => element.scrollWidth <= element.clientWidth));
      }
    },
  );
}

pageTest(
  "the choices outlast closing the dialog, follow the page's network, and can be cleared",
  { experiment, permissions },
  async (playground, page) => {
    await customize(playground);
    await page.keyboard.press("Escape");
    await playground.click("New seed");
    await playground.click("Share");
    assert.equal(await playground.field("Heading").inputValue(), HEADING);
    assert.equal(await playground.field("Instructions").inputValue(), INSTRUCTIONS);
    const link = new URLSearchParams((await copied(playground, "Copy link")).split("#")[1]);
    assert.deepEqual([link.get("hide"), link.get("lock")], ["header", "data"]);
    assert.equal(JSON.parse(inflateSync(Buffer.from(link.get("experiment"), "base64url"))).seed, 6);
    await playground.click("Clear these choices");
    await page.keyboard.press("Escape");
    await playground.click("Share");
    assert.doesNotMatch(await copied(playground, "Copy link"), /heading=|hide=|lock=/);
  },
);
