import assert from "node:assert/strict";
import { withActivation } from "../node/support.mjs";
import { assertInView, assertUncovered, boxOf, focusedName, overlap } from "./layout.mjs";
import { linkTo, pageTests, SITE } from "./support.mjs";

const pageTest = pageTests();
const PLOT = ".decision .area";
const LOSS = ".loss .chart > .over";

/** The names of all that the Tab key reaches, in order. */
async function tabStops(ui) {
  const names = [];
  for (;;) {
    await ui.page.keyboard.press("Tab");
    const name = await focusedName(ui);
    if (name === undefined || name === names[0]) return names;
    names.push(name);
  }
}

pageTest("the result and its curve are large, and the whole first screen needs no scrolling", {}, async (ui, page) => {
  const [plot, loss] = [await boxOf(ui, PLOT), await boxOf(ui, LOSS)];
  assert.ok(plot.width >= 340 && plot.height >= 340, JSON.stringify(plot));
  assert.ok(loss.width >= 300 && loss.height >= 110, JSON.stringify(loss));
  assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), 720);
  const outlet = await ui.button("Output").boundingBox();
  assert.ok(plot.x - (outlet.x + outlet.width) < 12, "the output stands against the plot");
});

for (const [name, experiment] of Object.entries({
  "the first screen": undefined,
  "a screen of digits": { data: { kind: "digits", count: 2000 }, ...withActivation("relu", [128]) },
})) {
  pageTest(`${name} has at most 40 Tab stops`, { experiment }, async (ui) => {
    const stops = await tabStops(ui);
    assert.ok(stops.includes("Play") && stops.length <= 40, `${stops.length}: ${stops.join(", ")}`);
  });
}

pageTest("arrow keys move within the data's tiles and within the diagram", {}, async (ui, page) => {
  const after = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    return focusedName(ui);
  };
  await ui.button("Circle").focus();
  assert.equal(await after("ArrowRight"), "XOR");
  assert.equal(await after("ArrowDown"), "Spiral");
  assert.equal(await after("Tab", "Shift+Tab"), "Spiral");
  await ui.button("Layer 1, unit 1").focus();
  assert.equal(await after("ArrowDown"), "Layer 1, unit 2");
  assert.match(await after("ArrowRight"), /^Layer 2/);
  assert.equal(await after("End"), "Output");
});

pageTest("a first visit is told what to do, until the notes are put away", {}, async (ui, page) => {
  await ui.element.getByText("Press Play, and watch the network learn to tell orange from blue.").waitFor();
  assert.match(await ui.status().innerText(), /54% right is only chance.*gets 50%/);
  const notes = ui.element.locator(".notes p, .boundary-note");
  assert.equal(await notes.count(), 3);
  assert.equal(await ui.element.locator(".leaders line").count(), 3);
  await ui.click("Got it");
  assert.equal(await notes.count(), 0);
  await page.reload();
  await ui.settled();
  assert.equal(await notes.count(), 0);
  await ui.click("Sine");
  await ui.element.getByText("learn to fit a curve to the points").waitFor();
});

pageTest(
  "the first visit's sentence names the button as it reads, and Play does not move",
  { experiment: { stop: { epochs: 20 } }, viewport: { width: 375, height: 667 } },
  async (ui) => {
    const button = ui.element.locator("button.play");
    const place = await button.boundingBox();
    await ui.speed(0.1);
    await ui.click("Play");
    assert.match(await ui.element.locator(".task-line p").innerText(), /^Watch the network learn/);
    assert.deepEqual(await button.boundingBox(), place);
    await ui.speed("turbo");
    await ui.element.getByText("Press Replay, and watch").waitFor();
    assert.deepEqual(await button.boundingBox(), place);
  },
);

pageTest(
  "the first visit's sentence does not promise that a diverged run will learn",
  { experiment: { data: { kind: "sine" }, layers: [], optimizer: { kind: "sgd", learningRate: 10 } } },
  async (ui) => {
    await ui.click("Play");
    await ui.element.getByText("This run has diverged.").waitFor();
  },
);

pageTest(
  "where guessing does better on the test points, the status also gives the level that is drawn",
  { experiment: { data: { kind: "xor" } } },
  async (ui) => assert.match(await ui.status().innerText(), /gets 57% \(5\d% of the training points\)/),
);

pageTest("a teacher's words take the place of the first visit's", { url: `${SITE}#heading=Week+1` }, async (ui) => {
  assert.equal(await ui.element.locator(".task-line, .notes, .boundary-note").count(), 0);
});

pageTest("pointing at a unit shows its output in the result's place", {}, async (ui, page) => {
  await ui.steps(30);
  await ui.button("Layer 1, unit 3").hover();
  await ui.element.getByText(/^Layer 1, unit 3: .* to /).waitFor();
  for (const [x, y] of [
    [0.15, 0.15],
    [0.85, 0.85],
  ]) {
    const [large, tile] = [await ui.pixel("canvas.large-unit", x, y), await ui.tilePixel("Layer 1, unit 3", x, y)];
    assert.ok(
      large.every((channel, at) => Math.abs(channel - tile[at]) < 30),
      `${large} and ${tile}`,
    );
  }
  await page.mouse.move(0, 0);
  await ui.element.locator("canvas.large-unit").waitFor({ state: "detached" });
});

pageTest("the focus returns to where it was after Escape and after Undo", {}, async (ui, page) => {
  await ui.button("Layer 2, unit 1").press("Enter");
  await ui.field("Bias slider").press("End");
  await ui.settled();
  await page.keyboard.press("Escape");
  await ui.element.locator(".inspector").waitFor({ state: "detached" });
  assert.equal(await focusedName(ui), "Layer 2, unit 1");

  await ui.button("Add a layer").press("Enter");
  await ui.button("Undo").press("Enter");
  await ui.settled();
  assert.equal((await ui.experiment()).layers.length, 2);
  assert.equal(await focusedName(ui), "Add a layer");
});

for (const widths of [Array(12).fill(8), [300, 64]]) {
  pageTest(
    `every unit of ${widths.join("-")} is in view`,
    { experiment: withActivation("tanh", widths) },
    async (ui) => {
      const units = await ui.element
        .locator(".diagram .unit")
        .evaluateAll((all) => all.map((unit) => unit.getBoundingClientRect().toJSON()));
      assert.equal(units.length, widths.reduce((sum, count) => sum + count) + 3);
      const { x, y, width, height } = await boxOf(ui, ".diagram");
      const isInside = ({ left, top, right, bottom }) =>
        left >= x - 1 && top >= y - 1 && right <= x + width + 1 && bottom <= y + height + 1;
      assert.deepEqual(
        units.filter((unit) => !isInside(unit)),
        [],
      );
      await assertInView(ui, ".diagram");
    },
  );
}

pageTest("each tool opens in view, beside the network and the result", {}, async (ui, page) => {
  await ui.steps(5);
  for (const opener of ["Layer 1, unit 1", "step", "layers", "space"]) {
    await ui.element.locator(`[data-tool="${opener}"], [aria-label="${opener}"]`).click();
    await ui.element.locator(".train-view [data-panel]").waitFor();
    for (const part of [".diagram", PLOT, LOSS, ".train-view [data-panel]"]) await assertInView(ui, part);
    await page.keyboard.press("Escape");
    await ui.element.locator(".train-view [data-panel]").waitFor({ state: "detached" });
  }
});

pageTest("no popover or notice covers the result or a control", {}, async (ui, page) => {
  for (const name of ["More training settings", /Activation of layer 1/, /Explain the data/, /Explain the result/]) {
    await ui.click(name);
    await assertUncovered(ui, ":popover-open");
    // The browser's own popover has a square black border.
    assert.equal(
      await ui.element.locator(":popover-open").evaluate((one) => getComputedStyle(one).borderTopWidth),
      "1px",
    );
    await page.keyboard.press("Escape");
  }
  await ui.type("Units in layer 1", "5000");
  await assertUncovered(ui, ".notice");
});

pageTest("a locked panel is one line, which opens", { url: `${SITE}#lock=data+training` }, async (ui) => {
  const lines = ui.element.locator(".folded > summary");
  const [training, data] = await lines.allInnerTexts();
  assert.match(training, /Locked: Adam/);
  assert.match(data, /Locked: Circle/);
  for (const line of await lines.all()) assert.ok((await line.boundingBox()).height < 32);
  await lines.last().click();
  assert.ok(await ui.button("Moons").isDisabled());
});

const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true };

pageTest(
  "on a phone the result and its diagnosis stay in view while any control is changed",
  { url: linkTo({ ...withActivation("relu", [4, 4]), init: { kind: "zeros" } }), ...PHONE },
  async (ui) => {
    await ui.steps(20);
    await ui.element.locator(".remedy").waitFor();
    for (const control of [ui.field("Units in layer 1"), ui.button("Moons"), ui.field("Learning rate")]) {
      await control.focus();
      for (const part of [PLOT, LOSS, ".status", ".play"]) await assertInView(ui, part);
      assert.ok(!overlap(await control.boundingBox(), await boxOf(ui, ".outcome")), "the control is in the open");
    }
    await ui.click("More training settings");
    assert.ok(!overlap(await boxOf(ui, ":popover-open"), await boxOf(ui, ".outcome")));
  },
);

pageTest("on a phone a view of the result that is too tall to stay is scrolled to", PHONE, async (ui) => {
  await ui.click(/^Digits/);
  await ui.element.getByText(/^Set to suit pictures: Hidden layers/).waitFor();
  await ui.field("Learning rate").focus();
  await ui.click("Confusion");
  await ui.element.locator(".confusion").waitFor();
  await ui.settled();
  await assertInView(ui, ".confusion");
});

pageTest("a tool replaces the one that lay in its place", {}, async (ui) => {
  const open = () => ui.element.locator("[data-panel]").evaluateAll((all) => all.map((one) => one.dataset.panel));
  for (const name of ["Layers", "Hidden space", "Backpropagation"]) await ui.click(name);
  assert.deepEqual(await open(), ["space", "step"]);
});

const DRAWN = {
  kind: "table",
  inputs: [
    [-2, 1],
    [3, 2],
    [0, -4],
  ],
  targets: [0, 1, 0],
  testFraction: 0,
};

pageTest("data that replaces a drawing can be undone", { experiment: { data: DRAWN } }, async (ui) => {
  await ui.click("Moons");
  await ui.element.getByText("Your own data is replaced.").waitFor();
  await ui.click("Undo");
  assert.deepEqual((await ui.experiment()).data.inputs, DRAWN.inputs);
});

const COLUMN = { viewport: { width: 900, height: 720 } };

pageTest("a low panel in a course page's column still has room for the plot", COLUMN, async (ui) => {
  await ui.element.evaluate((element) => element.style.setProperty("--mlp-height", "320px"));
  assert.equal((await boxOf(ui, ".result")).height, 320);
  assert.ok((await boxOf(ui, PLOT)).height > 100, JSON.stringify(await boxOf(ui, PLOT)));
});

for (const [hidden, left] of Object.entries({ result: ".network", network: ".result" })) {
  pageTest(
    `a hidden ${hidden} leaves its width to ${left}`,
    { url: `${SITE}#hide=${hidden}`, ...COLUMN },
    async (ui) => {
      assert.ok((await boxOf(ui, left)).width > 450);
    },
  );
}
