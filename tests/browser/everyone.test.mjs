import assert from "node:assert/strict";
import { withActivation } from "../node/support.mjs";
import { assertAccessible } from "./accessible.mjs";
import { linkTo, pageTests, SITE } from "./support.mjs";

const pageTest = pageTests();
const FAILING = { ...withActivation("relu", [4, 4]), init: { kind: "zeros" } };

for (const colorScheme of ["light", "dark"]) {
  for (const width of [1280, 320]) {
    const screen = { colorScheme, viewport: { width, height: 720 } };
    const look = `${colorScheme} and ${width} px wide`;

    pageTest(
      `Train, its tools and its popovers pass axe, ${look}`,
      { url: linkTo(FAILING), ...screen },
      async (ui, page) => {
        await ui.steps(20);
        await ui.element.locator(".remedy").waitFor();
        await assertAccessible(page);
        for (const name of [
          /evidence and remedies/,
          "More training settings",
          /Activation of layer 1/,
          /Explain the network/,
        ]) {
          await ui.click(name);
          await assertAccessible(page, ":popover-open");
          await page.keyboard.press("Escape");
        }
        for (const name of ["Layer 2, unit 1", "Backpropagation", "Layers", "Hidden space"]) await ui.click(name);
        await page.evaluate(() => scrollTo(0, 0));
        await assertAccessible(page);
      },
    );

    pageTest(
      `Compare and its dialog pass axe, ${look}`,
      { url: `${linkTo({ goal: { trainLoss: 0.1 } })}&view=compare`, ...screen },
      async (ui, page) => {
        await assertAccessible(page);
        await ui.click("Learning rates");
        await ui.type("Seeds", "4");
        await ui.field("Against").selectOption("Optimizers");
        await ui.element.getByRole("heading", { name: /^Verdict ?80 runs/ }).waitFor();
        await assertAccessible(page);
        await ui.click("Edit variants");
        await assertAccessible(page, "dialog");
      },
    );
  }
}

pageTest(
  "the keyboard alone trains, inspects, rewinds and compares, with the focus in sight",
  { url: SITE },
  async (ui, page) => {
    const focused = () =>
      ui.element.evaluate(({ shadowRoot: { activeElement: one } }) => ({
        name: one?.ariaLabel ?? one?.textContent.trim(),
        outline: one && getComputedStyle(one).outlineStyle,
      }));
    /** Tabs to a stop, and goes on from there with arrow keys. */
    const reach = async (name, ...arrows) => {
      for (let tabs = 0; (await focused()).name !== name; tabs++) {
        assert.ok(tabs < 60, `Tab never reaches ${name}`);
        await page.keyboard.press("Tab");
      }
      for (const arrow of arrows) await page.keyboard.press(arrow);
    };
    const press = async (name, key = "Enter") => {
      await reach(name);
      assert.equal((await focused()).outline, "solid");
      await page.keyboard.press(key);
      await ui.settled();
    };
    await reach("Play", "ArrowRight");
    for (let count = 0; count < 3; count++) await press("Step");
    await press("Timeline", "ArrowLeft");
    assert.equal((await ui.metrics()).epoch, 2);
    await reach("Input x₁", "ArrowRight", ...Array(8).fill("ArrowUp"), "ArrowDown");
    await press("Layer 1, unit 2");
    await press("Bias slider", "End");
    assert.equal((await ui.experiment()).changes[0].change.weights[0].b[1], 5);
    await press("Close the inspector");
    assert.equal((await focused()).name, "Layer 1, unit 2");
    await reach("Train", "ArrowRight");
    await press("Compare");
    await press("Compare activations");
    assert.ok((await focused()).name, "the focus outlives its button");
    await ui.element.locator("button.run").first().waitFor();
  },
);
