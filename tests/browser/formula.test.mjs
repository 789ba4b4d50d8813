import assert from "node:assert/strict";
import { after } from "../node/support.mjs";
import { assertAccessible } from "./accessible.mjs";
import { linkTo, pageTests } from "./support.mjs";

const pageTest = pageTests();
const FIELD = "Formula of z; a letter such as a is learned";
const SWISH = { activation: "formula", formula: "z * sigmoid(a * z)", learned: { a: 1 } };
const layersOf = async (ui) => (await ui.experiment()).layers;
const mathOf = (ui) => ui.element.locator("math").textContent();

pageTest("a formula is typed in a layer's menu, trains as under Node, and survives a reload", {}, async (ui, page) => {
  await ui.click("Activation of layer 1: Tanh");
  await ui.click("Formula");
  assert.equal(await ui.field(FIELD).inputValue(), "tanh(z)");

  await ui.field(FIELD).fill("z * sigmiod(z)");
  await ui.field(FIELD).press("Enter");
  assert.equal(await ui.element.locator("mark").textContent(), "sigmiod");
  assert.match(await ui.element.locator(".mistake").textContent(), /choose from abs, /);
  assert.equal((await layersOf(ui))[0].formula, "tanh(z)");
  await assertAccessible(page);

  await ui.field(FIELD).fill("z * sigmoid(beta * z)");
  await ui.field("beta starts at").waitFor();
  assert.equal(await mathOf(ui), "z·sigmoid(β·z)");
  await ui.field(FIELD).press("Enter");
  await ui.click("ReLU");
  await ui.click("Formula");
  await ui.click("z * sigmoid(beta * z)");
  await ui.field("beta starts at").fill("2");
  await ui.until(({ experiment }) => experiment.layers[0].learned?.beta === 2);
  await page.keyboard.press("Escape");
  const experiment = await ui.experiment();
  await page.reload();
  await ui.settled();
  assert.deepEqual(await ui.experiment(), experiment);
  await ui.steps(3);
  assert.deepEqual(await ui.metrics(), await after(3, experiment));
});

pageTest("the gallery follows the typing, and keeps the formula while another is on show", {}, async (ui, page) => {
  const readings = () => ui.element.locator(".readings td").allTextContents();
  await ui.click("Activations");
  await ui.click("PReLU");
  await ui.click("Edit as formula");
  assert.equal(await ui.field(FIELD).inputValue(), "max(z, 0) + slope * min(z, 0)");
  assert.equal(await ui.field("slope (learned)").inputValue(), "0.25");

  await ui.field(FIELD).fill("3 * log(z) + b");
  await ui.field("b (learned)").waitFor();
  assert.deepEqual(await readings(), ["1.00", "3.00"]);
  await ui.element.getByText("In places its value or derivative is not finite").waitFor();
  await assertAccessible(page);

  await ui.field(FIELD).fill("<img src=x>");
  assert.equal(await ui.element.locator(".mistake code").textContent(), "<img src=x>");
  assert.equal(await ui.button("Use in my network").getAttribute("aria-disabled"), "true");
  await ui.field(FIELD).fill("3 * log(z) + b");
  await ui.click("Tanh");
  await ui.click("Formula");
  await ui.click("Use in my network");
  assert.deepEqual(
    (await layersOf(ui)).map(({ learned }) => learned),
    [{ b: 1 }, { b: 1 }],
  );
  await ui.element.getByText("the formula 3 * log(z) + b in layer 1 gave a value").waitFor();
  await ui.click("Use Tanh");
  assert.deepEqual(
    (await layersOf(ui)).map(({ activation }) => activation),
    ["tanh", "tanh"],
  );
});

pageTest(
  "one click races a formula against the catalog, and leaves Train as it was",
  { experiment: { data: { count: 20 } } },
  async (ui) => {
    await ui.click("Activations");
    await ui.click("Formula");
    await ui.click("Race it");
    await ui.element.getByText(`8 “${SWISH.formula}”, 6 “${SWISH.formula}”`).first().waitFor();
    for (const name of ["Formula", "ReLU", "RBF"])
      await ui.element.getByRole("rowheader", { name, exact: true }).waitFor();
    assert.equal((await layersOf(ui))[0].activation, "tanh");
  },
);

pageTest(
  "the inspector sets a learned name by hand, and Backpropagation follows a formula",
  { experiment: { layers: [{ units: 2, ...SWISH }] } },
  async (ui) => {
    await ui.click("Layer 1, unit 2");
    await ui.type("a", "0.5");
    await ui.until(({ experiment }) => experiment.changes?.[0].change.weights[0].learned.a.join() === "1,0.5");
    await ui.click("Backpropagation");
    await ui.element.locator('[data-panel="step"]').waitFor();
  },
);

pageTest("data and a feature are typed, and what cannot be used says why", {}, async (ui, page) => {
  const mistake = () => ui.element.locator(".mistake").textContent();
  await ui.click("More training settings");
  await ui.click("Data from a formula");
  await ui.field("Formula of x1 and x2").fill("x1^2 < -1");
  await ui.element.getByText("only one class").waitFor();
  await assertAccessible(page);
  await ui.field("Formula of x1 and x2").fill("x2 > sin(x1)");
  await ui.click("Use this data");
  await ui.field("Noise").fill("0.1");
  await ui.until(({ experiment: { data } }) => data.formula === "x2 > sin(x1)" && data.noise === 0.1);

  await ui.click("Explain the data controls");
  await ui.click("A feature from a formula");
  await ui.field("Formula of the inputs").fill("log(x1)");
  await ui.click("Add this feature");
  assert.match(await mistake(), /log\(x1\) has no finite value at x1 = -/);
  await ui.field("Formula of the inputs").fill("x2 - sin(x1)");
  await ui.field("Formula of the inputs").press("Enter");
  await ui.until(({ experiment }) => experiment.features.join() === "x1,x2,x2 - sin(x1)");
  await ui.element.getByRole("group", { name: "Features" }).getByRole("button", { name: "x2 - sin(x1)" }).click();
  await ui.until(({ experiment }) => experiment.features.length === 2);

  await ui.click("Edit the data's formula");
  await ui.field("Formula of x1 and x2").fill("sin(3 * x1)");
  await ui.field("Formula of x1 and x2").press("Enter");
  await ui.until(({ experiment }) => experiment.output.activation === "identity" && experiment.features.length === 1);
  await page.goBack();
  await ui.until(({ experiment }) => experiment.data.formula === "x2 > sin(x1)");
});

const exercise = { data: { kind: "formula", formula: "x1 > x2" }, layers: [SWISH] };
pageTest("what is locked cannot be typed", { url: `${linkTo(exercise)}&lock=activation,data` }, async (ui) => {
  await ui.click(`Activation of layer 1: ${SWISH.formula}`);
  assert.ok(await ui.field(FIELD).isDisabled());
  await ui.page.keyboard.press("Escape");
  await ui.click("More training settings");
  for (const name of ["Data from a formula", "A feature from a formula", "Edit the data's formula", "Race it"])
    assert.equal(await ui.button(name).count(), 0, name);
});
