// Each tool in its place: whole, and with the network and the result still in sight.
import assert from "node:assert/strict";
import { withActivation } from "../node/support.mjs";
import { assertAccessible } from "./accessible.mjs";
import { pageTests } from "./support.mjs";

const pageTest = pageTests();
const inputs = Array.from({ length: 30 }, (_, row) => [1, 2, 3].map((column) => Math.sin(row * column)));
const inputNames = ["Sepal length", "Sepal width", "Petal length"];

const NETWORKS = {
  small: {},
  deep: { ...withActivation("relu", Array(8).fill(6)), l2: 0.001 },
  wide: withActivation("relu", [64, 32]),
  "1-D": { data: { kind: "sine" } },
  table: { data: { kind: "table", inputs, inputNames, targets: inputs.map((_, row) => row % 3) } },
  digits: { data: { kind: "digits", count: 200, testCount: 50 }, ...withActivation("relu", [32]) },
};

/** Those of the selectors whose element the window, or a box that scrolls, cuts off. */
const cutOff = (ui, ...selectors) =>
  ui.element.evaluate(async ({ shadowRoot }, all) => {
    const shareOf = (selector) =>
      new Promise((resolve) => {
        const observer = new IntersectionObserver(([entry]) => resolve(entry.intersectionRatio));
        observer.observe(shadowRoot.querySelector(selector));
      });
    const shares = await Promise.all(all.map(shareOf));
    return all.filter((_, at) => shares[at] < 0.99);
  }, selectors);

for (const [name, experiment] of Object.entries(NETWORKS)) {
  pageTest(`each tool fits beside a ${name} network and its result`, { experiment }, async (ui) => {
    await ui.steps(2);
    for (const [button, panel] of [
      ["Backpropagation", "step"],
      ["Layers", "layers"],
      ["Hidden space", "space"],
      ["Landscape", "landscape"],
      ["Layer 1, unit 1", "unit"],
    ]) {
      await ui.click(button);
      const own = `[data-panel=${panel}]`;
      await ui.element.locator(own).waitFor();
      assert.deepEqual(await cutOff(ui, own, ".diagram", ".result"), [], button);
      if (panel === "space") assert.ok((await ui.element.locator(`${own} .area`).boundingBox()).width >= 270);
      await ui.element.locator(`${own} [aria-label^=Close]`).click();
    }
  });
}

pageTest(
  "on a phone, Backpropagation's words, buttons and equations are in sight together",
  { viewport: { width: 375, height: 667 } },
  async (ui, page) => {
    await ui.click("Backpropagation");
    await ui.element.locator(".equations").waitFor();
    assert.deepEqual(await cutOff(ui, ".backpropagation", ".narration"), []);
    const diagram = await ui.element.locator(".diagram").boundingBox();
    assert.ok(diagram.y + diagram.height > 200, "most of the diagram is above them");
    const scrolled = await page.evaluate(() => scrollY);
    await ui.click("Next");
    assert.equal(await page.evaluate(() => scrollY), scrolled);
    assert.match(await ui.element.locator(".narration").innerText(), /^2\/9 · Forward to layer 1/);
    await page.evaluate(() => scrollTo(0, 0));
    await assertAccessible(page);
  },
);
