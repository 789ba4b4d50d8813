import assert from "node:assert/strict";
import { after } from "../node/support.mjs";
import { assertAccessible } from "./accessible.mjs";
import { pageTests } from "./support.mjs";

const pageTest = pageTests();
const SMALL = {
  data: { kind: "digits", count: 2000, testCount: 500 },
  layers: [{ units: 32, activation: "relu" }],
  optimizer: { kind: "adam", learningRate: 0.01 },
  batchSize: 16,
};
const says = (ui, words) => ui.element.getByRole("img", { name: words }).waitFor({ state: "attached" });
const onWall = (ui) => ui.element.getByRole("group", { name: "Pictures" }).getByRole("button");

pageTest("Digits plays within an epoch, rests on Node's numbers, and gives the circle back", {}, async (ui) => {
  const before = await ui.experiment();
  await ui.click("Digits");
  assert.equal(await onWall(ui).count(), 40);
  assert.equal(await ui.element.locator(".decision").count(), 0);
  await ui.click("Play");
  await ui.element.locator(".epoch", { hasText: /^\d+\.\d\d$/ }).waitFor();
  await ui.click("Pause");
  const metrics = await ui.metrics();
  assert.deepEqual(metrics, await after(metrics.epoch, await ui.experiment()));
  assert.ok(metrics.testAccuracy > 0.85);
  await ui.click("Circle");
  assert.deepEqual(await ui.experiment(), before);
});

pageTest(
  "a picture from the wall, a cell or a cloud goes through the network",
  { experiment: SMALL },
  async (ui, page) => {
    await ui.steps(3);
    const [, actual, predicted] = /: (\d) taken for (\d)/.exec(await onWall(ui).nth(1).getAttribute("title"));
    await onWall(ui).first().press("ArrowRight");
    await page.keyboard.press("Enter");
    await says(ui, `For a picture labelled ${actual}, the network says ${predicted}`);
    await assertAccessible(page);

    await ui.click("Confusion");
    const cell = ui.element.getByRole("button", { name: new RegExp(`of \\d+ ${actual} taken for ${predicted}`) });
    await cell.click();
    await ui.settled();
    assert.equal(await onWall(ui).count(), Math.min(8, Number(await cell.textContent())));
    await ui.click("Layer 1, unit 2");
    await ui.element.getByRole("application", { name: /Its weights/ }).press("ArrowUp");
    await ui.field("Weight from pixel 14, 15").waitFor();
    await ui.click("Hidden space");
    await ui.element.locator(".clouds").hover();
    const [label] = (await ui.element.locator(".pointed").textContent()).trim();
    await says(ui, `For a picture labelled ${label}`);
    assert.equal(await ui.element.locator(".cloud").count(), 10);
    // Scrolled down, the toolbar lies over part of the diagram.
    await page.evaluate(() => scrollTo(0, 0));
    await assertAccessible(page);
  },
);

const PHONE = { experiment: SMALL, viewport: { width: 375, height: 700 }, colorScheme: "dark" };

pageTest("a digit drawn small in a corner, or by keyboard, is read", PHONE, async (ui, page) => {
  await ui.steps(4);
  await ui.click("Draw");
  const paper = ui.element.locator(".paper");
  await paper.scrollIntoViewIfNeeded();
  const { x, y } = await paper.boundingBox();
  await page.mouse.move(x + 10, y + 12);
  await page.mouse.down();
  await page.mouse.move(x + 40, y + 10);
  await page.mouse.move(x + 23, y + 50);
  await says(ui, "For your drawing, the network says 7");
  await page.mouse.up();
  for (const key of ["Delete", " ", "ArrowDown", "ArrowDown", "ArrowDown", " "]) await paper.press(key);
  await says(ui, "For your drawing, the network says 1");
  await assertAccessible(page);
});

pageTest(
  "a finger draws a digit, and does not scroll the page",
  { ...PHONE, hasTouch: true, isMobile: true },
  async (ui, page) => {
    await ui.steps(4);
    await ui.button("Draw").tap();
    const paper = ui.element.locator(".paper");
    await paper.scrollIntoViewIfNeeded();
    const box = await paper.boundingBox();
    const devtools = await page.context().newCDPSession(page);
    const touch = (type, ...points) =>
      devtools.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: points.map(([x, y]) => ({ x: box.x + x * box.width, y: box.y + y * box.height })),
      });
    await touch("touchStart", [0.5, 0.9]);
    for (const y of [0.7, 0.5, 0.3, 0.1]) await touch("touchMove", [0.5, y]);
    await touch("touchEnd");
    await says(ui, "For your drawing, the network says 1");
    assert.deepEqual(await paper.boundingBox(), box);
    await ui.button("Clear").tap();
    await touch("touchStart", [0.2, 0.2]);
    for (const point of [
      [0.5, 0.2],
      [0.8, 0.2],
      [0.6, 0.55],
      [0.45, 0.9],
    ])
      await touch("touchMove", point);
    await touch("touchEnd");
    await says(ui, "For your drawing, the network says 7");
  },
);

pageTest(
  "Backpropagation follows a weight that the picture changes, and writes on no tile",
  { experiment: SMALL },
  async (ui) => {
    await ui.click("Backpropagation");
    for (let stage = 0; stage < 5; stage++) await ui.click("Next");
    for (const picture of ["1", "2", "3"]) {
      await ui.type("Training picture", picture);
      assert.match(await ui.element.locator(".term", { hasText: "∂L/∂w" }).first().locator("b").innerText(), /[1-9]/);
    }
    assert.equal(await ui.element.locator(".diagram .figure").count(), 0);
    assert.ok((await ui.element.locator(".delta-dot").count()) > 10);
  },
);
