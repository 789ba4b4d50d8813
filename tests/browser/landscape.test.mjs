import assert from "node:assert/strict";
import { after, XOR } from "../node/support.mjs";
import { assertAccessible } from "./accessible.mjs";
import { boxOf } from "./layout.mjs";
import { linkTo, linkValue, pageTests, SITE } from "./support.mjs";

const pageTest = pageTests();
const LINE = { data: { kind: "sine" }, layers: [] };
const opened = (experiment, landscape) =>
  `${linkTo(experiment)}&open=landscape${landscape ? `&landscape=${linkValue(landscape)}` : ""}`;

const says = (ui, text, part = ".note") =>
  ui.element.locator(`.landscape ${part}`, { hasText: text }).first().waitFor();
const across = (ui, text) => says(ui, text, ".axis-name.across");
const up = (ui, text) => says(ui, text, ".axis-name.up");
const handSet = async (ui) => (await ui.experiment()).changes?.at(-1).change.weights;

async function dragTo(ui, shareAcross, shareUp) {
  const [dot, area] = [await boxOf(ui, ".landscape .dot"), await boxOf(ui, ".landscape .area")];
  const { mouse } = ui.page;
  await mouse.move(dot.x + dot.width / 2, dot.y + dot.height / 2);
  await mouse.down();
  await mouse.move(area.x + shareAcross * area.width, area.y + (1 - shareUp) * area.height, { steps: 8 });
  await mouse.up();
  await ui.settled();
}

pageTest("the axes are picked on the diagram or in the menus, and a reload keeps them", {}, async (ui, page) => {
  await ui.click("Landscape");
  await across(ui, "Layer 1, unit 1: weight from x₁");
  await ui.click("Layer 2, unit 3");
  await across(ui, "Layer 2, unit 3: bias");
  const [from, to] = [await ui.button("Layer 2, unit 1").boundingBox(), await ui.button("Output").boundingBox()];
  await page.mouse.click((from.x + from.width + to.x) / 2, (from.y + from.height / 2 + to.y + to.height / 2) / 2);
  await up(ui, "Output: weight from unit 1");
  await ui.field("Parameter on y").selectOption({ label: "bias" });
  await ui.field("Unit on x").selectOption({ label: "Layer 1, unit 8" });
  await page.waitForURL(/landscape=/);
  await page.waitForTimeout(500);
  await page.reload();
  await across(ui, "Layer 1, unit 8: bias");
  await up(ui, "Output: bias");

  await ui.click("Remove a unit from layer 1");
  await says(ui, "This network lacks the parameters that were chosen.");
  await ui.click("Add a unit to layer 1");
  await across(ui, "Layer 1, unit 8: bias");
});

pageTest(
  "the network follows the dot, and Back undoes a whole drag",
  { url: opened(LINE, { x: [-2, 2], y: [-2, 2] }) },
  async (ui, page) => {
    await says(ui, "whole loss surface");
    const before = await ui.metrics();
    await dragTo(ui, 0.75, 0.25);
    const weights = await handSet(ui);
    assert.ok(Math.abs(weights[0].w[0][0] - 1) < 0.02 && Math.abs(weights[0].b[0] + 1) < 0.02, JSON.stringify(weights));
    const { trainLoss } = await after(0, { ...LINE, weights });
    assert.equal((await ui.metrics()).trainLoss, trainLoss);
    await says(ui, `The loss is ${trainLoss.toPrecision(3)} at the dot`);

    await page.keyboard.press("ArrowUp");
    await ui.settled();
    const [{ w, b }] = await handSet(ui);
    assert.deepEqual([w, Math.round(100 * (b[0] - weights[0].b[0]))], [weights[0].w, 10]);
    await page.waitForTimeout(500);
    await page.goBack();
    await ui.until((element, loss) => element.metrics?.trainLoss === loss, trainLoss);
    await page.goBack();
    await ui.until((element, loss) => element.metrics?.trainLoss === loss, before.trainLoss);
  },
);

pageTest("locked weights cannot be dragged", { url: `${opened(LINE)}&lock=weights` }, async (ui) => {
  await says(ui, "whole loss surface");
  await dragTo(ui, 0.75, 0.25);
  assert.equal(await handSet(ui), undefined);
});

pageTest("the race flies off at a high rate, and leaves the run alone", { url: opened(LINE) }, async (ui) => {
  const before = [await ui.metrics(), await ui.experiment()];
  await ui.click("Race");
  await says(ui, /SGD\s+0\.193/, ".racers");
  await ui.field("Race rate").press("End");
  await says(ui, /SGD\s+flew off/, ".racers");
  assert.deepEqual([await ui.metrics(), await ui.experiment()], before);
});

const RACE = { race: { learningRate: 0.1 } };

pageTest("a negative rate is refused, and the race stays as it was", { url: opened(LINE, RACE) }, async (ui, page) => {
  await says(ui, /SGD\s+0\.193/, ".racers");
  await ui.element.locator(".race .typable").click();
  await page.keyboard.type("-1\n");
  await ui.element.getByText("cannot be negative").waitFor();
  await page.reload();
  await says(ui, /SGD\s+0\.193/, ".racers");
});
pageTest("a race that a link opens is played from its start", { url: null }, async (_, page) => {
  await page.goto(opened(LINE, RACE));
  const after = (steps) => page.getByRole("list", { name: new RegExp(`after ${steps} steps`) }).waitFor();
  await after("[1-9]\\d?");
  await after("100");
});

pageTest("the map keeps up with Play, which gives the same run", { url: opened({}, { axes: "path" }) }, async (ui) => {
  await says(ui, "no path until it has trained");
  await ui.click("Play");
  await says(ui, /This plane holds \d+% of the run's path. It is a slice through 85 dimensions/);
  await ui.click("Two parameters");
  await says(ui, /held as they are at epoch [1-9]\d+\. They moved too/);
  await ui.click("Pause");
  const metrics = await ui.metrics();
  await says(ui, `at epoch ${metrics.epoch.toLocaleString("en")}.`);
  assert.deepEqual(metrics, await after(metrics.epoch, {}));
});

const STUCK = { ...XOR, seed: 2 };
pageTest("it says why a seed is stuck on XOR", { url: `${opened(STUCK, { axes: "path" })}&epoch=5000` }, async (ui) => {
  await says(ui, /The loss is 0\.1\d+ at the dot.* straight downhill lowers it by 0\.\d+%/);
});

const DIGITS = { data: { kind: "digits", count: 2000, testCount: 50 }, layers: [{ units: 32, activation: "relu" }] };
pageTest("on digits it says that it scores a sample", { url: opened(DIGITS) }, async (ui) => {
  await says(ui, /a sample of [2-9]\d\d of the 2,000 training pictures/);
});

pageTest("a bad choice is explained, and can be left", { url: opened({}, { x: [2, 1] }) }, async (ui) => {
  await says(ui, "expected two numbers, the lower one first");
  await ui.click("Fit");
  await says(ui, "at the dot");
});

const lesson = {
  experiment: LINE,
  steps: [
    { text: "One", open: ["landscape"], landscape: { race: { learningRate: 5 } } },
    { text: "Two" },
    {
      text: "Three",
      landscape: {
        axes: [
          { layer: 0, unit: 0, name: "b" },
          { layer: 0, unit: 0, name: "w", input: 0 },
        ],
      },
    },
  ],
};
pageTest(
  "a lesson's step opens it in a race, or on chosen axes",
  { url: `${SITE}#lesson=${linkValue(lesson)}` },
  async (ui) => {
    for (const _ of ["One", "Two"]) {
      await says(ui, /SGD\s+flew off/, ".racers");
      await ui.click("Next");
    }
    await across(ui, "Output: bias");
    assert.equal(await ui.element.locator(".racers").count(), 0);
  },
);

for (const [width, height, colorScheme] of [
  [1280, 720, "light"],
  [375, 700, "dark"],
  [320, 640, "light"],
]) {
  pageTest(
    `each mode fits and is accessible at ${width} px`,
    { url: `${opened({ seed: 2 })}&epoch=20`, viewport: { width, height }, colorScheme },
    async (ui, page) => {
      for (const [mode, text] of [
        ["Race", "The racers move"],
        ["Whole network", "This plane"],
        ["Two parameters", "All other"],
      ]) {
        await ui.click(mode);
        await says(ui, text);
        await assertAccessible(page);
        const overflow = await page.evaluate(() => {
          const panel = document.querySelector("mlp-playground").shadowRoot.querySelector(".landscape");
          const { scrollWidth, scrollHeight } = document.documentElement;
          return [
            scrollWidth - innerWidth,
            panel.scrollHeight - panel.clientHeight,
            innerWidth > 1000 ? scrollHeight - innerHeight : 0,
          ];
        });
        assert.deepEqual(overflow, [0, 0, 0], mode);
      }
    },
  );
}

pageTest("a look at the whole network does not carry one network's usual axes over to the digits", {}, async (ui) => {
  for (const name of ["Landscape", "Whole network", "Two parameters", "Landscape", "Digits", "Landscape"])
    await ui.click(name);
  await across(ui, /^Output/);
});

const STEEP = { ...LINE, optimizer: { kind: "sgd", learningRate: 1 } };

pageTest("a run that has flown off leaves its bowl on the map", { url: opened(STEEP) }, async (ui) => {
  await ui.steps(10);
  await says(ui, /The loss is .*e\d+ at the dot\. The lowest measured is 0\.\d+, at the ✕/);
});
