import assert from "node:assert/strict";
import { catalog } from "mlp-playground";
import { linkTo, pageTests, SITE } from "./support.mjs";

const pageTest = pageTests();

pageTest("layers, units and activations are chosen one by one, or all at once", {}, async (ui, page) => {
  const layers = async () => (await ui.experiment()).layers.map(({ units, activation }) => `${units} ${activation}`);
  await ui.click("Add a layer");
  await ui.click("Remove a unit from layer 1");
  await ui.field("Units in layer 3").fill("40");
  await ui.click("Activation of layer 2: Tanh");
  await ui.click("Leaky ReLU");
  await ui.field("Slope").fill("0.2");
  assert.deepEqual(await layers(), ["7 tanh", "6 leaky_relu", "40 tanh"]);
  assert.equal((await ui.experiment()).layers[1].slope, 0.2);
  await page.keyboard.press("Escape");
  await ui.click("Set all activations");
  await ui.click("GELU");
  assert.deepEqual(await layers(), ["7 gelu", "6 gelu", "40 gelu"]);
  await page.keyboard.press("Escape");
  for (let left = 3; left > 0; left--) await ui.click("Remove a layer");
  assert.equal(await ui.element.locator(".unit").count(), 3);
});

pageTest("a refused change is explained, and loses nothing", {}, async (ui, page) => {
  await ui.steps(2);
  await ui.field("Units in layer 1").fill("5000");
  await page.keyboard.press("Enter");
  assert.match(await ui.element.getByRole("alert").innerText(), /1,024/);
  assert.equal(await ui.field("Units in layer 1").inputValue(), "8");
  assert.equal((await ui.metrics()).epoch, 2);
});

pageTest(
  "every data set can follow any settings, and gets an output that suits it",
  { experiment: { goal: { testAccuracy: 0.99 }, features: ["x2", "x1*x2"] } },
  async (ui) => {
    for (const { name, label, classes } of (await catalog()).datasets) {
      await ui.click(label);
      await ui.steps(1);
      const { data, output } = await ui.experiment();
      assert.deepEqual([data.kind, output.activation], [name, ["identity", "", "sigmoid", "softmax"][classes]]);
      assert.equal(data.count, name === "xor_table" ? 4 : 500);
      assert.equal((await ui.metrics()).epoch, 1);
    }
  },
);

pageTest("the test share is the share that is kept for testing", {}, async (ui) => {
  await ui.field("Test share").fill("0.2");
  await ui.settled();
  assert.equal(await ui.field("Test share").getAttribute("aria-valuetext"), "20%");
  assert.match(await ui.element.locator(".legend").innerText(), /400 train\s+100 test/);
});

pageTest("Back undoes a change, and a whole drag of a slider is one change", {}, async (ui, page) => {
  await ui.click("Moons");
  await page.waitForURL(/#experiment=/);
  const moons = page.url();
  const box = await ui.field("Noise").boundingBox();
  await page.mouse.move(box.x + 7, box.y + 12);
  await page.mouse.down();
  await page.mouse.move(box.x + 120, box.y + 12, { steps: 8 });
  await page.mouse.up();
  await page.waitForURL((url) => url.href !== moons);
  assert.ok((await ui.experiment()).data.noise > 0.2);
  await page.goBack();
  await ui.until(({ experiment: { data } }) => data.kind === "moons" && data.noise === 0);
  await page.goBack();
  await ui.until(({ experiment }) => experiment.data.kind === "circle");
});

const good = linkTo({ seed: 123456 });
const DAMAGED = [
  ["cut short", good.slice(0, -6), /damaged/],
  ["with one letter changed", `${good.slice(0, -12)}${good.at(-12) === "A" ? "B" : "A"}${good.slice(-11)}`, /damaged/],
  ["that is not base64", `${SITE}#experiment=%%%`, /damaged/],
  [
    "with a bad setting",
    linkTo({ layers: [{ activation: "<img src=x>" }] }),
    /layers\[0\].activation: unknown "<img src=x>"/,
  ],
];
for (const [name, url, message] of DAMAGED) {
  pageTest(`a link ${name} gets a message and a working page`, { url }, async (ui) => {
    assert.match(await ui.element.getByRole("alert").innerText(), message);
    await ui.click("Step");
    assert.equal((await ui.metrics()).epoch, 1);
  });
}

pageTest("every control has an explanation", {}, async (ui) => {
  await ui.click("More training settings");
  const unexplained = await ui.element
    .locator("button, select, input")
    .evaluateAll((controls) =>
      controls.filter((one) => !one.closest("[title], [aria-describedby]")).map((one) => one.outerHTML),
    );
  assert.deepEqual(unexplained, []);
  await ui.page.keyboard.press("Escape");
  await ui.click("Explain the data controls");
  await ui.element.getByText("kept out of training, to see").waitFor();
});
