import assert from "node:assert/strict";
import { assertAccessibleInBothThemes } from "./own-data.mjs";
import { pageTests, SITE } from "./support.mjs";

const test = pageTests();
const dataOf = async (ui) => (await ui.settled().then(ui.experiment)).data;
const ticksOf = (ui) =>
  ui.element
    .locator(".result .ticks span")
    .evaluateAll((all) => all.map((tick) => tick.style.cssText + tick.textContent));

/** The pixel at shares of the plot, from its bottom left. */
async function pixelAt(ui, [across, up]) {
  const { x, y, width, height } = await ui.element.locator(".paper").boundingBox();
  return [x + across * width, y + (1 - up) * height];
}

async function stroke(ui, from, to = from) {
  const { mouse } = ui.page;
  await mouse.move(...(await pixelAt(ui, from)));
  await mouse.down();
  await mouse.move(...(await pixelAt(ui, to)));
  await mouse.up();
  return dataOf(ui);
}

/** To within about a pixel. */
function assertNear(actual, expected, tolerance = 0.06) {
  const isNear = expected.every((value, at) => Math.abs(actual[at] - value) <= tolerance);
  assert.ok(isNear, `${actual} is not near ${expected}`);
}

test("points of any class are drawn from nothing, on axes that stay, and travel in the link", {}, async (ui, page) => {
  await ui.click("Draw");
  const ticks = await ticksOf(ui);
  await ui.click("Clear");
  await ui.element.getByText("Click or drag to add points.").waitFor();
  await stroke(ui, [0.25, 0.75]);
  await ui.click("Class 1");
  await stroke(ui, [0.75, 0.75]);
  await ui.click("Add a class");
  const data = await stroke(ui, [0.5, 0.25]);
  assertNear(data.inputs.flat(), [-3, 3, 3, 3, 0, -3]);
  assert.deepEqual([data.targets, data.testFraction, data.standardize], [[0, 1, 2], 0, false]);
  assert.deepEqual(await ticksOf(ui), ticks);
  await ui.steps(40);
  assert.equal((await ui.metrics()).trainAccuracy, 1);
  await assertAccessibleInBothThemes(page);
  await page.reload();
  assert.deepEqual(await dataOf(ui), data);
  assert.deepEqual(await ticksOf(ui), ticks);
});

test("a built-in set is sprayed on and erased, and undo goes all the way back", {}, async (ui, page) => {
  const circle = await dataOf(ui);
  await ui.click("Draw");
  await ui.click("Spray");
  const sprayed = await stroke(ui, [0.1, 0.9]);
  assert.equal(sprayed.inputs.length, 505);
  for (const point of sprayed.inputs.slice(500)) assertNear(point, [-4.8, 4.8], 1.05);

  await ui.click("Erase");
  const erased = await stroke(ui, [0.3, 0.5], [0.7, 0.5]);
  const isUnder =
    (reach) =>
    ([x, y]) =>
      Math.abs(x) < 2.3 && Math.abs(y) < reach;
  const isFar = ([, y]) => Math.abs(y) > 0.8;
  assert.ok(sprayed.inputs.some(isUnder(0.6)) && !erased.inputs.some(isUnder(0.6)));
  assert.deepEqual(erased.inputs.filter(isFar), sprayed.inputs.filter(isFar));

  await ui.click("Undo");
  assert.deepEqual(await dataOf(ui), sprayed);
  await page.keyboard.press("ControlOrMeta+z");
  assert.deepEqual(await dataOf(ui), circle);
  await ui.click("Redo");
  assert.deepEqual(await dataOf(ui), sprayed);
});

test("erasing the last point empties the plot, and undo brings it back", {}, async (ui) => {
  await ui.click("Draw");
  await ui.click("Clear");
  await stroke(ui, [0.5, 0.5]);
  await ui.click("Erase");
  await stroke(ui, [0.5, 0.5]);
  await ui.element.getByRole("heading", { name: "Draw 0 points" }).waitFor();
  await ui.click("Undo");
  await ui.element.getByRole("heading", { name: "Draw 1 point" }).waitFor();
});

test("the keyboard draws, and gets its focus back", {}, async (ui, page) => {
  await ui.button("Draw").press("Enter");
  await ui.button("Clear").press("Enter");
  await ui.element.getByRole("application").focus();
  for (const key of ["Enter", "ArrowRight", "ArrowRight", "Shift+ArrowUp", "1", "Space"])
    await page.keyboard.press(key);
  const { inputs, targets } = await dataOf(ui);
  assert.deepEqual(
    [inputs.flat(), targets],
    [
      [0, 0, 1.2, 0.12],
      [0, 1],
    ],
  );
  await page.keyboard.press("Escape");
  assert.equal(await ui.element.evaluate(({ shadowRoot }) => shadowRoot.activeElement.textContent.trim()), "Draw");
});

const PHONE = { hasTouch: true, viewport: { width: 320, height: 640 }, experiment: { data: { kind: "sine" } } };

test("a finger draws a curve without scrolling the page", PHONE, async (ui, page) => {
  await ui.button("Draw").tap();
  await ui.button("Clear").tap();
  const scroll = () => page.evaluate(() => [scrollY, document.documentElement.scrollWidth]);
  const [top] = await scroll();
  const devtools = await page.context().newCDPSession(page);
  for (const [type, spot] of [
    ["touchStart", [0.1, 0.1]],
    ["touchMove", [0.5, 0.5]],
    ["touchMove", [0.9, 0.9]],
    ["touchEnd"],
  ]) {
    const [x, y] = spot ? await pixelAt(ui, spot) : [];
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints: spot ? [{ x, y }] : [] });
  }
  await ui.until((element) => element.experiment.data.kind === "table");
  const { task, inputs, targets, bounds } = await dataOf(ui);
  assert.deepEqual([task, inputs.length, await scroll()], ["regression", 29, [top, 320]]);
  // The plot's diagonal, whose height has a quarter of the target's range to spare at each end.
  const [[left, right], [low, high]] = bounds;
  const heights = inputs.map(([x]) => low + (high - low) * (1.5 * ((x - left) / (right - left)) - 0.25));
  assertNear(targets, heights);
});

test("on a field of numbers, a slider gives new points their value", {
  experiment: { data: { kind: "plane" } },
}, async (ui) => {
  await ui.click("Draw");
  await ui.field("Value").fill("0");
  const { targets, bounds } = await stroke(ui, [0.9, 0.9]);
  assertNear([targets.length, targets.at(-1)], [501, bounds[2][0]], 0.001);
});

const WIDE = {
  kind: "table",
  inputs: [
    [1, 2, 3],
    [4, 5, 7],
  ],
  targets: [0.5, 2],
};

test("a table that cannot be drawn on is kept until the first point", { experiment: { data: WIDE } }, async (ui) => {
  await ui.click("Draw");
  await ui.element.getByText("the earlier data and its run are kept").waitFor();
  assert.deepEqual((await dataOf(ui)).inputs, WIDE.inputs);
  const { inputs, testFraction, standardize } = await stroke(ui, [0.75, 0.5]);
  assertNear(inputs.flat(), [3, 0]);
  assert.deepEqual([testFraction, standardize], [0, false]);
  await ui.click("Undo");
  await ui.click("Cancel");
  assert.deepEqual((await dataOf(ui)).inputs, WIDE.inputs);
});

const heading = (ui, name) => ui.element.getByRole("heading", { name, exact: true }).waitFor();

test("Draw leaves a trained table's run alone, and says why the plot is empty", {
  experiment: { data: WIDE },
}, async (ui) => {
  await ui.steps(3);
  await ui.click("Draw");
  assert.equal((await ui.metrics()).epoch, 3);
  await ui.element.getByText("This table has 3 inputs, and a drawing has at most 2.").waitFor();
  await ui.click("Cancel");
  assert.equal((await ui.metrics()).epoch, 3);
});

test("a cleared plot stays empty until the user takes that back, and the run waits under it", {}, async (ui, page) => {
  await ui.steps(3);
  await ui.click("Draw");
  await ui.click("Clear");
  assert.equal(await ui.button("Done").count(), 0);
  for (const name of ["Play", "Step"]) await ui.button(name).click({ force: true });
  await ui.settled();
  await heading(ui, "Draw 0 points");
  assert.equal((await ui.metrics()).epoch, 3);
  await assertAccessibleInBothThemes(page);
  await ui.click("Undo");
  await heading(ui, "Draw 500 points");
  assert.equal((await ui.metrics()).epoch, 3);

  await ui.click("Redo");
  await ui.click("Circle");
  await heading(ui, "Draw 500 points");
  await ui.click("Play");
  await ui.click("Clear");
  await ui.button("Play").waitFor();
  await page.keyboard.press("Escape");
  await ui.element
    .getByRole("alert")
    .getByText("There was too little to train on, so the earlier data stays.")
    .waitFor();
});

test("a data tile and Back are steps to undo, and lose no stroke", {}, async (ui, page) => {
  await ui.click("Draw");
  await ui.click("Clear");
  const first = await stroke(ui, [0.25, 0.75]);
  await page.waitForURL(/experiment=/);
  const address = page.url();
  const second = await stroke(ui, [0.75, 0.75]);
  await page.waitForURL((url) => url.href !== address);
  await page.goBack();
  await heading(ui, "Draw 1 point");
  await ui.click("Undo");
  assert.deepEqual(await dataOf(ui), second);

  await ui.click("Spiral");
  await ui.click("Undo");
  assert.deepEqual(await dataOf(ui), second);
  await ui.click("Redo");
  assert.equal((await dataOf(ui)).kind, "spiral");
  await ui.click("Undo");
  await ui.click("Undo");
  assert.deepEqual(await dataOf(ui), first);
});

test("Ctrl+Z undoes a stroke wherever the focus is, except in a field or a dialog", {}, async (ui, page) => {
  await ui.click("Draw");
  for (const across of [0.1, 0.2, 0.3]) await stroke(ui, [across, 0.9]);
  const countAfterUndo = () =>
    page.keyboard.press("ControlOrMeta+z").then(async () => (await dataOf(ui)).targets.length);
  await ui.click("Play");
  assert.equal(await countAfterUndo(), 502);
  await ui.element.evaluate(({ shadowRoot }) => shadowRoot.activeElement.blur());
  assert.equal(await countAfterUndo(), 501);
  await ui.click("Share");
  assert.equal(await countAfterUndo(), 501);
  await page.keyboard.press("Escape");
  await ui.element.locator("input:read-write:visible").first().focus();
  assert.equal(await countAfterUndo(), 501);
});

test("the page says that a drawing has no test rows, and Undo keeps a share chosen since", {}, async (ui) => {
  await ui.click("Draw");
  await stroke(ui, [0.1, 0.9]);
  await ui.element.getByRole("alert").getByText("The test share is now 0").waitFor();
  await stroke(ui, [0.2, 0.9]);
  await ui.field("Test share").fill("0.3");
  await ui.click("Undo");
  const { targets, testFraction } = await dataOf(ui);
  assert.deepEqual([targets.length, testFraction], [501, 0.3]);
});

test("a class that the new data lacks is not drawn with", {}, async (ui) => {
  await ui.click("Draw");
  for (const across of [0.1, 0.2, 0.3]) {
    await ui.click("Add a class");
    await stroke(ui, [across, 0.9]);
  }
  await ui.click("Moons");
  assert.equal((await stroke(ui, [0.1, 0.9])).targets.at(-1), 2);
});

test("a drawing starts from nothing under a locked test share, and Undo returns to a locked set", {
  url: `${SITE}#lock=dataset,testFraction`,
}, async (ui) => {
  const circle = await dataOf(ui);
  await ui.click("Draw");
  await ui.click("Clear");
  await stroke(ui, [0.25, 0.75]);
  await heading(ui, "Draw 1 point");
  const { targets, testFraction } = await stroke(ui, [0.75, 0.75]);
  assert.deepEqual([targets.length, testFraction], [2, 0.5]);
  for (let step = 0; step < 3; step++) await ui.click("Undo");
  assert.deepEqual(await dataOf(ui), circle);
});

test("an empty plot does not hold up Play on a page that allows no drawing", {}, async (ui, page) => {
  await ui.click("Draw");
  await ui.click("Clear");
  await page.goto(`${SITE}#lock=ownData`);
  await heading(ui, "Result");
  assert.ok(await ui.button("Play").isEnabled());
});

test("Undo brings back the features and the weights that a drawing set aside", {
  experiment: { data: WIDE, features: ["x3"], layers: [], weights: [{ w: [[0.5]], b: [0.25] }] },
}, async (ui) => {
  const before = await ui.experiment();
  await ui.click("Draw");
  await stroke(ui, [0.5, 0.5]);
  await ui.element
    .getByRole("alert")
    .getByText(/alters Features.*weights.*test share is now 0/)
    .waitFor();
  await ui.element.locator(".result").getByRole("button", { name: "Undo" }).click();
  assert.deepEqual(await ui.experiment(), before);
});
