import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import jsQR from "jsqr";
import { workspace } from "../node/command-support.mjs";
import { assertAccessible } from "./accessible.mjs";
import { linkValue, pageTests, SITE } from "./support.mjs";

const pageTest = pageTests();
const HALL = { viewport: { width: 1920, height: 1080 } };
const POLICY = /```csp\n(.*)\n```/.exec(readFileSync(new URL("../../docs/embedding.md", import.meta.url), "utf8"))[1];

/** A stand-in for a web server, at an address that the page takes for a public one. The browser stays offline. */
const SERVER = "http://localhost.test/";
function served(path, course = "") {
  const prepare = (page) =>
    page.route(`${SERVER}**`, (route) => {
      const name = new URL(route.request().url()).pathname.slice(1);
      if (name) return route.fulfill({ path: new URL(name, SITE).pathname });
      const body = `<!doctype html>${course}<script src="mlp-playground.js"></script>`;
      return route.fulfill({ contentType: "text/html", body, headers: { "content-security-policy": POLICY } });
    });
  return { url: SERVER + path, prepare, offline: true, ...HALL };
}

async function press(ui, key) {
  await ui.page.keyboard.press(key);
  await ui.settled();
}

async function begin(ui) {
  await ui.page.keyboard.press("p");
  await ui.button("Leave").waitFor();
}

const ended = (ui) => ui.button("Leave").waitFor({ state: "detached" });

/** Notes the size on the screen of the last text that each canvas was given. */
const watchCanvases = (page) =>
  page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.fillText = function (...given) {
      const { a, b } = this.getTransform();
      const share = (Number(/([\d.]+)px/.exec(this.font)[1]) * Math.hypot(a, b)) / this.canvas.width;
      this.canvas.smallestType = Math.min(this.canvas.smallestType ?? 1, share);
      return fillText.apply(this, given);
    };
    const { clearRect } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.clearRect = function (...given) {
      this.canvas.smallestType = undefined;
      return clearRect.apply(this, given);
    };
  });

/** Every text in sight with its size on the screen: in HTML, in SVG, in fields, and on canvases. */
function typeSizes(host) {
  const found = [];
  const visit = (element, scale) => {
    const style = getComputedStyle(element);
    if (style.display === "none") return;
    // What lies above the page is out of reach of its transform.
    const around = element.matches("dialog, [popover]") ? 1 : scale;
    const own =
      around * Number(style.zoom) * Math.hypot(new DOMMatrix(style.transform).a, new DOMMatrix(style.transform).b);
    const words = [...element.childNodes].flatMap((node) => (node.nodeType === 3 ? node.data.trim() : [])).join("");
    const size = Number.parseFloat(style.fontSize) * (element.getScreenCTM?.()?.a ?? own);
    if (words || element.matches("select, textarea, [type=text], [type=number]")) found.push([words, size]);
    const { width } = element.getBoundingClientRect();
    if (element.smallestType) found.push(["canvas", element.smallestType * width, element.width / width]);
    for (const child of (element.shadowRoot ?? element).children) if (!child.matches("option")) visit(child, own);
  };
  visit(host, 1);
  return found;
}

async function assertLegible(ui, where) {
  await ui.page.evaluate(() => new Promise((done) => setTimeout(() => requestAnimationFrame(done), 200)));
  const sizes = await ui.element.evaluate(typeSizes);
  assert.ok(sizes.length > 5, where);
  assert.deepEqual(
    sizes.filter(([, size, sharpness = 1]) => size < 20 || sharpness < 0.98),
    [],
    where,
  );
  return sizes;
}

pageTest("no type is under 20 px at 1920×1080, in any view", { ...HALL, prepare: watchCanvases }, async (ui) => {
  await ui.steps(3);
  assert.ok((await ui.element.evaluate(typeSizes)).some(([words, size]) => words === "canvas" && size < 12));
  await begin(ui);
  assert.ok((await assertLegible(ui, "Train")).some(([words]) => words === "canvas"));
  assert.equal(await ui.element.locator(".app").evaluate((app) => app.scrollHeight - app.clientHeight), 0);
  for (const tool of await ui.element.locator("[data-tool]").all()) {
    await tool.click();
    await ui.settled();
    await assertLegible(ui, await tool.innerText());
    await tool.click();
  }
  for (const name of ["Keys", "Fill the screen"]) {
    await ui.click(name);
    await assertLegible(ui, name);
    await press(ui, "Escape");
  }
  for (const view of ["Compare", "Side by side", "Activations", "Lessons"]) {
    await ui.click(view);
    await assertLegible(ui, view);
  }
});

const digits = { data: { kind: "digits", count: 300, testCount: 100 }, layers: [{ units: 8 }] };
pageTest(
  "digits are legible, and the result and the network fill the screen",
  { ...HALL, experiment: digits, prepare: watchCanvases },
  async (ui) => {
    await begin(ui);
    await ui.steps(1);
    await assertLegible(ui, "digits");
    const panels = ui.element.locator(".panel:visible");
    const count = await panels.count();
    for (const [key, name] of [
      ["1", "Result"],
      ["2", "Network"],
    ]) {
      await press(ui, key);
      const { width, height } = await panels.boundingBox();
      assert.ok(width > 1900 && height > 1000, `${key}: ${width}×${height}`);
      assert.equal(await panels.getAttribute("aria-label"), name);
      await assertLegible(ui, name);
    }
    await press(ui, "0");
    assert.equal(await panels.count(), count);
  },
);

pageTest("Space plays whatever has the focus, and leaving keeps the run and the address", {}, async (ui, page) => {
  const before = [await ui.experiment(), page.url()];
  await ui.click("Present (P)");
  await ui.click("Step");
  await ui.click("Fill the screen");
  await ui.element.getByRole("button", { name: /^Network/ }).click();
  await press(ui, "Space");
  await ui.until((element) => element.metrics.epoch > 3);
  await press(ui, "Space");
  await press(ui, "Escape");
  await ui.button("Reset").focus();
  await press(ui, "Space");
  await ui.button("Pause").waitFor();
  await press(ui, "Space");
  const metrics = await ui.metrics();
  assert.ok(metrics.epoch > 3);
  await press(ui, "Escape");
  await ended(ui);
  assert.deepEqual([await ui.experiment(), page.url(), await ui.metrics()], [...before, metrics]);
  assert.ok(await ui.button("Present (P)").evaluate((button) => button.matches(":focus")));
  assert.equal(await page.evaluate(() => document.fullscreenElement), null);

  await begin(ui);
  await press(ui, "1");
  // This is what Escape does in a browser that has the whole screen.
  await page.evaluate(() => document.exitFullscreen());
  await ui.button("Reset").waitFor();
  await press(ui, "f");
  await page.waitForFunction(() => document.fullscreenElement);
  await page.evaluate(() => document.exitFullscreen());
  await ended(ui);
});

const widthOf = async (ui, selector) => (await ui.element.locator(selector).first().boundingBox()).width;

/** The boxes of the layout that hold more than they show. */
const cutOff = (ui) =>
  ui.element
    .locator(".app, .side, .dock, .result > .heading")
    .evaluateAll((boxes) =>
      boxes
        .filter((box) => box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 8)
        .map(
          (box) => `${box.className} ${box.scrollWidth}×${box.scrollHeight} in ${box.clientWidth}×${box.clientHeight}`,
        ),
    );

pageTest("the plot is large, and the settings come back whole", HALL, async (ui) => {
  assert.equal(await ui.button("Present (P)").innerText(), "Present");
  await begin(ui);
  assert.ok((await widthOf(ui, ".result .area")) >= 560);
  assert.ok((await widthOf(ui, ".loss .chart")) >= 800);
  assert.equal(await ui.element.locator(".data, .training").filter({ visible: true }).count(), 0);
  await ui.click("Settings");
  assert.equal(await ui.element.locator(".data, .training").filter({ visible: true }).count(), 2);
  assert.deepEqual(await cutOff(ui), []);
});

pageTest("Backpropagation has its numbers and its equations in sight, and follows a clicker", HALL, async (ui) => {
  await begin(ui);
  await ui.click("Backpropagation");
  for (let stage = 1; stage <= 9; stage++) {
    assert.match(await ui.element.locator(".narration").innerText(), new RegExp(`^${stage}/9`));
    assert.deepEqual(await cutOff(ui), []);
    if (stage < 9) await press(ui, "PageDown");
  }
  assert.equal(await ui.element.locator(".equations p:visible").count(), 3);
  assert.ok((await ui.element.locator(".diagram .figure:visible").count()) >= 2 + 8 + 6 + 1);
});

for (const place of ["circle&step=2", "circle&step=5", "vanishing&step=6", "one-neuron&step=2"]) {
  pageTest(`a lesson fits the screen: ${place}`, { ...HALL, url: `${SITE}#lesson=${place}` }, async (ui) => {
    await begin(ui);
    await ui.element.locator("mlp-playground").evaluate((element) => element.ready);
    assert.deepEqual(await cutOff(ui), []);
    if (place === "circle&step=2") assert.ok((await widthOf(ui, ".result .area")) >= 560);
  });
}

pageTest("a panel keeps its key, and its picture grows with the screen", HALL, async (ui) => {
  await begin(ui);
  for (const [key, picture, open] of [
    ["5", ".field-of-unit .area", () => ui.element.locator(".unit").nth(3).click()],
    ["4", ".hidden-space canvas", () => ui.click("Hidden space")],
    ["3", ".measures .chart", () => ui.click("Layers")],
    ["2", ".diagram"],
    ["1", ".result .area"],
  ]) {
    await open?.();
    const before = await widthOf(ui, picture);
    await press(ui, key);
    assert.ok((await widthOf(ui, picture)) > 1.5 * before, picture);
    await press(ui, "0");
  }
});

pageTest("Escape closes one thing at a time, wherever the focus is", HALL, async (ui) => {
  await begin(ui);
  await ui.click("Layers");
  await ui.element.locator(".unit").nth(3).click();
  await ui.click("Settings");
  await press(ui, "1");
  await press(ui, "q");
  for (const nearest of [".lecture-code", "[data-fill=panel]", ".inspector", ".layer-health", ".data:visible"]) {
    await ui.element.locator(nearest).waitFor({ state: "attached" });
    await press(ui, "Escape");
    assert.equal(await ui.element.locator(nearest).count(), 0, nearest);
  }
  await press(ui, "s");
  await ui.click("Draw");
  await ui.element.locator(".easel").waitFor();
  await press(ui, "Escape");
  assert.equal(await ui.element.locator(".easel").count(), 0);
  await press(ui, "Escape");
  assert.equal(await ui.button("Leave").count(), 1);
  await press(ui, "Escape");
  await ended(ui);
});

pageTest("a panel that goes away gives the screen back", { url: `${SITE}#open=layers` }, async (ui) => {
  await begin(ui);
  await ui.click("Fill the screen");
  await ui.element
    .locator(".lecture-panels")
    .getByRole("button", { name: /^Layers/ })
    .click();
  await ui.click("Close the layers");
  await ui.button("Reset").waitFor();
});

pageTest(
  "a clicker steps through a lesson",
  { ...HALL, url: `${SITE}#lesson=vanishing`, prepare: watchCanvases },
  async (ui) => {
    const step = async () => Number(/Step (\d+) of/.exec(await ui.element.locator(".words h3").innerText())[1]);
    await begin(ui);
    await press(ui, "PageUp");
    const count = await ui.element.locator(".steps button").count();
    let plays = 0;
    for (let at = 1; at <= count; at++) {
      assert.equal(await step(), at);
      const inner = ui.element.locator("mlp-playground");
      await inner.evaluate((element) => element.ready);
      await assertLegible(ui, `step ${at}`);
      if (await ui.button("Play").count()) {
        const { epoch } = await inner.evaluate((element) => element.metrics);
        await press(ui, "Space");
        await ui.until(
          (element, from) => element.shadowRoot.querySelector("mlp-playground").metrics.epoch > from,
          epoch,
        );
        plays++;
      }
      await press(ui, "PageDown");
    }
    assert.ok(plays > 0);
    await press(ui, "PageUp");
    assert.equal(await step(), count - 1);
    await press(ui, "1");
    assert.ok((await ui.element.locator(".panel:visible").boundingBox()).width > 1900);
  },
);

/** What a camera reads from the screen. */
async function scan(ui) {
  await ui.element.getByRole("img", { name: "QR code" }).waitFor();
  const shot = await ui.page.screenshot({ clip: await ui.element.locator(".lecture-code svg").boundingBox() });
  const { pixels, side } = await ui.page.evaluate(async (bytes) => {
    const picture = await createImageBitmap(new Blob([Uint8Array.from(atob(bytes), (one) => one.charCodeAt(0))]));
    const pen = new OffscreenCanvas(480, 480).getContext("2d");
    pen.drawImage(picture, 0, 0, 480, 480);
    return { pixels: pen.getImageData(0, 0, 480, 480).data, side: 480 };
  }, shot.toString("base64"));
  return jsQR(Uint8ClampedArray.from(Object.values(pixels)), side, side).data;
}

pageTest(
  "the QR code opens the run on show",
  { ...served("index.html#lock=noise"), colorScheme: "dark" },
  async (ui, page) => {
    await ui.click("Add a layer");
    await ui.steps(7);
    const shown = [await ui.experiment(), await ui.metrics()];
    await begin(ui);
    await press(ui, "q");
    const link = await scan(ui);
    await assertLegible(ui, "the code");
    assert.match(link, /lock=noise/);
    await page.goto("about:blank");
    await ui.goto(link);
    assert.deepEqual([await ui.experiment(), await ui.metrics()], shown);
  },
);

async function whyNoCode(ui) {
  await begin(ui);
  await ui.click("QR code");
  const words = await ui.element.locator(".lecture-code").innerText();
  assert.equal(await ui.element.locator(".lecture-code svg").count(), 0);
  return words;
}

pageTest("a page on a disk says why it has no code", {}, async (ui) => {
  assert.match(await whyNoCode(ui), /is a file on this computer, which phones cannot open/);
});

const inputs = Array.from({ length: 300 }, (_, row) => [Math.sin(row), Math.cos(row)]);
const table = linkValue({ data: { kind: "table", inputs, targets: inputs.map((_, row) => row % 2) } });
pageTest("a link that no code holds is said to be too long", served(`index.html#experiment=${table}`), async (ui) => {
  assert.match(await whyNoCode(ui), /too long: a code holds at most 2,953 characters/);
});

const COURSE = `${"<p>Words</p>".repeat(60)}<mlp-playground lock="play"></mlp-playground><mlp-playground hide="present"></mlp-playground>`;
pageTest(
  "an element takes the screen only for its own key, and gives it back",
  served("#week-2", COURSE),
  async (ui, page) => {
    await page.evaluate(() => {
      window.heard = [];
      addEventListener("keydown", ({ key }) => window.heard.push(key));
    });
    await press(ui, "p");
    await page.locator("mlp-playground").last().getByRole("button", { name: "Step", exact: true }).press("p");
    assert.equal(await page.getByRole("button", { name: "Present (P)" }).count(), 1);
    await ui.button("Reset").focus();
    const scrolled = await page.evaluate(() => scrollY);
    await begin(ui);
    const { x, y, width, height } = await ui.element.locator(".app").boundingBox();
    assert.deepEqual([x, y, width, height].map(Math.round), [0, 0, 1920, 1080]);
    await assertLegible(ui, "an element");
    await press(ui, "Space");
    assert.equal(await ui.button("Pause").count(), 0, "Play is locked");
    await press(ui, "PageDown");
    await press(ui, "q");
    assert.equal(await scan(ui), `${SERVER}#week-2`);
    await press(ui, "p");
    await ended(ui);
    await page.waitForFunction(() => !document.fullscreenElement);
    assert.deepEqual(await page.evaluate(() => [scrollY, window.heard]), [scrolled, ["p", "p"]]);
  },
);

pageTest(
  "P in a lesson's playground presents the whole lesson",
  { url: `${SITE}#lesson=vanishing&step=2` },
  async (ui) => {
    await ui.button("Play").focus();
    await begin(ui);
    assert.equal(await ui.element.evaluate((element) => document.fullscreenElement === element), true);
    assert.ok(await ui.element.evaluate((element) => element.hasAttribute("lecture")));
  },
);

const FRAME = '<iframe sandbox="allow-scripts" src="index.html" width="1400" height="800"></iframe>';
pageTest("a frame that may not have the screen is filled", { ...served(""), url: null }, async (_, page) => {
  await page.route(SERVER, (route) => route.fulfill({ contentType: "text/html", body: FRAME }));
  await page.goto(SERVER);
  const frame = page.frameLocator("iframe");
  await frame.getByRole("button", { name: "Present (P)" }).click();
  await frame.getByRole("button", { name: "Leave" }).waitFor();
  const { width, height } = await frame.locator(".app").boundingBox();
  assert.deepEqual([width, height].map(Math.round), [1400, 800]);
  await page.keyboard.press("Escape");
  await frame.getByRole("button", { name: "Share" }).waitFor();
});

for (const colorScheme of ["light", "dark"]) {
  pageTest(
    `the lecture layout passes axe at 320 px, ${colorScheme}`,
    { colorScheme, viewport: { width: 320, height: 640 } },
    async (ui, page) => {
      await begin(ui);
      await assertAccessible(page);
      await press(ui, "q");
      await assertAccessible(page);
    },
  );
}

pageTest("without its file, Present names it and leaves the page as it was", { url: null }, async (ui, page) => {
  const { path } = workspace({ after });
  for (const name of ["index.html", "mlp-playground.js"]) copyFileSync(new URL(name, SITE), path(name));
  await ui.goto(pathToFileURL(path("index.html")).href);
  await press(ui, "p");
  assert.match(await ui.element.getByRole("alert").innerText(), /^Present needs the file mlp-playground-present\.js/);
  await page.waitForFunction(() => !document.fullscreenElement);
});

pageTest("a packed page can be presented, side by side too", { url: null }, async (ui) => {
  const { path, run } = workspace({ after }, { "run.json": { data: { kind: "xor" } } });
  await run("pack", "run.json", "--out", "run.html");
  await ui.goto(pathToFileURL(path("run.html")).href);
  await begin(ui);
  await ui.click("Side by side");
  await ui.element.getByRole("region", { name: "ReLU" }).waitFor();
});
