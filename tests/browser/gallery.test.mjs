import assert from "node:assert/strict";
import { catalog } from "mlp-playground";
import { assertAccessible } from "./accessible.mjs";
import { linkValue, pageTests, SITE } from "./support.mjs";

const pageTest = pageTests();
const url = `${SITE}#view=activations`;
const { activations } = await catalog();

const sigmoid = (z) => 1 / (1 + Math.exp(-z));

/** Each row of the table under the plots, as [name, output, derivative]. */
async function readings(page) {
  const cells = await page.locator(".readings tr:has(td) > *").allInnerTexts();
  const texts = cells.map((text) => text.trim().replace("−", "-"));
  return Array.from({ length: texts.length / 3 }, (_, row) => texts.slice(3 * row, 3 * row + 3));
}

const slide = (page, name, value) => page.getByRole("slider", { name }).fill(String(value));
const strokes = async (page, plot) =>
  (await page.locator(`.${plot} .series-0 .line`).getAttribute("d")).split("M").length - 1;

pageTest("every activation of the catalog has its formula, words and sliders", { url }, async (ui, page) => {
  assert.equal(await page.locator(".cards button").count(), activations.length);
  for (const { label, helps, fails, picture, options, learned } of activations) {
    await ui.click(label);
    const details = page.getByRole("region", { name: label, exact: true });
    const text = await details.innerText();
    for (const words of [helps, fails, picture ?? ""]) assert.ok(text.includes(words), `${label}: ${words}`);
    assert.ok(
      await details
        .locator("math mi")
        .first()
        .evaluate((part) => part instanceof MathMLElement),
      label,
    );
    // Formula opens with an example that learns one name.
    const sliders = label === "Formula" ? 1 : options.length + learned.length;
    assert.equal(await details.locator(".knobs input").count(), sliders, label);
  }
});

pageTest("the readings are the textbook's, and follow the sliders", { url }, async (ui, page) => {
  const expect = async (name, ...numbers) =>
    assert.deepEqual(await readings(page), [[name, ...numbers.map((number) => number.toPrecision(3))]]);
  await slide(page, "Read at input", -1.5);
  await ui.click("Sigmoid");
  await slide(page, /^k:/, 2);
  await expect("Sigmoid, steepness 2", sigmoid(-3), 2 * sigmoid(-3) * sigmoid(3));
  await ui.click("PReLU");
  await slide(page, /learned/, -0.5);
  await expect("PReLU, slope -0.5", 0.75, -0.5);
  await ui.click("RBF");
  await expect("RBF", Math.exp(-2.25), 3 * Math.exp(-2.25));
  const [centre, corner] = [await ui.pixel(".pictures canvas", 0.5, 0.5), await ui.pixel(".pictures canvas", 0, 0)];
  assert.ok(centre[0] < 60 && corner[0] > 240, "a bump in the middle of a blank square");
  await ui.click("Softmax");
  const share = Math.exp(-1.5) / (Math.exp(-1.5) + 1 + Math.exp(-1));
  await expect("Softmax", share, share * (1 - share));
  await ui.click("Maxout");
  await slide(page, /^k:/, 5);
  assert.equal(await page.locator(".probed .other").count(), 5);

  await ui.click("Identity");
  const { width } = await page.locator(".probed.value").boundingBox();
  await page.locator(".probed.value").hover({ position: { x: 0.75 * width, y: 20 } });
  await expect("Identity", 2, 1);
});

pageTest("ReLU is unbroken until it has a threshold, and has no derivative at zero", { url }, async (_, page) => {
  await slide(page, "Read at input", 0);
  assert.deepEqual(await readings(page), [["ReLU", "0", "none; 0 is used"]]);
  assert.deepEqual([await strokes(page, "value"), await strokes(page, "slope")], [1, 2]);
  await slide(page, /^t:/, 0.7);
  assert.equal(await strokes(page, "value"), 2);
  assert.equal(await page.getByRole("img", { name: /^Output.*jumps from 0 to 0.700 at 0.7/ }).count(), 1);
});

pageTest("pinned curves stay on the plots until they are unpinned", { url }, async (ui, page) => {
  await ui.click("Pin to compare");
  await ui.click("Tanh");
  await ui.click("Pin to compare");
  await slide(page, /^k:/, 0.5);
  assert.deepEqual(await readings(page), [
    ["Tanh, steepness 0.5", "0.462", "0.393"],
    ["ReLU", "1.00", "1.00"],
    ["Tanh", "0.762", "0.420"],
  ]);
  await ui.click("Unpin ReLU");
  assert.equal(await page.locator(".probed.slope .line").count(), 2);
});

pageTest("Use in my network sets every hidden layer, with the option", { url }, async (ui, page) => {
  const before = await ui.experiment();
  await ui.click("Leaky ReLU");
  await slide(page, /^s:/, 0.2);
  await ui.click("Use in my network");
  const layers = before.layers.map(({ units }) => ({ units, activation: "leaky_relu", slope: 0.2, bias: true }));
  assert.deepEqual((await ui.experiment()).layers, layers);
  assert.ok(await ui.button("Play").isVisible());

  const bare = `${url}&experiment=${linkValue({ layers: [] })}`;
  await ui.goto(bare);
  await ui.click("Use in my network");
  assert.equal((await ui.experiment()).layers.length, 1);

  for (const link of [`${url}&lock=activation`, `${url}&hide=network`, `${bare}&lock=layers`]) {
    await page.goto("about:blank");
    await ui.goto(link);
    assert.deepEqual([await ui.button("Pin to compare").count(), await ui.button("Use in my network").count()], [1, 0]);
  }
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 320],
]) {
  const viewport = { width, height: 720 };
  pageTest(`it is accessible in ${colorScheme} at ${width} px`, { url, colorScheme, viewport }, async (ui, page) => {
    await ui.click("Pin to compare");
    await ui.click("RBF");
    await assertAccessible(page);
  });
}

pageTest("a formula has no option in it until that option is moved", { url }, async (ui, page) => {
  const formula = () => page.locator(".facts math").textContent();
  for (const [label, plain, slider, letter] of [
    ["ReLU", "max(0,z)", /^t:/, "t"],
    ["Sigmoid", "11+e−z", /^k:/, "k"],
    ["Tanh", "tanh(z)", /^k:/, "k"],
  ]) {
    await ui.click(label);
    assert.equal(await formula(), plain);
    await slide(page, slider, 0.5);
    await page.locator(".facts mi").getByText(letter, { exact: true }).first().waitFor();
  }
});

pageTest("the picker starts with the common activations, and has the rest a click away", {}, async (ui, page) => {
  const offered = () => page.locator(".activations button:visible").allInnerTexts();
  await ui.click("Activation of layer 1: Tanh");
  assert.deepEqual(await offered(), ["ReLU", "Leaky ReLU", "GELU", "Sigmoid", "Tanh", "Identity", "Formula"]);
  await page.getByText(/^\d+ more activations/).click();
  assert.equal((await offered()).length, activations.length);
  await ui.click("Mish");
  await page.keyboard.press("Escape");
  await ui.click("Activation of layer 1: Mish");
  assert.ok(await ui.button("Mish").isVisible());
  await assertAccessible(page);
});
