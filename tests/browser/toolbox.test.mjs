// Norms, dropout, skips, schedules and early stopping, as a student sets and sees them.
import assert from "node:assert/strict";
import { after } from "../node/support.mjs";
import { linkTo, pageTests, SITE } from "./support.mjs";

const test = pageTests();
const openLayer = (playground, number) =>
  playground.element.getByRole("button", { name: new RegExp(`^Activation of layer ${number}`) }).click();
const choose = async (playground, name, value) => {
  await playground.field(name).selectOption(value);
  await playground.settled();
};
const typeInMenu = async (playground, page, name, text, key = "Enter") => {
  await playground.field(name).selectOption({ label: "Type a number…" });
  await page.keyboard.type(text);
  await page.keyboard.press(key);
  await playground.settled();
};

test(
  "any number can be typed into a menu or a slider, and a bad one is refused by name",
  {},
  async (playground, page) => {
    await playground.steps(2);
    await typeInMenu(playground, page, "Learning rate", "0.0007");
    await typeInMenu(playground, page, "Batch size", "99", "Escape");
    assert.deepEqual((await playground.experiment()).changes, [
      { epoch: 2, change: { optimizer: { kind: "adam", learningRate: 0.0007 } } },
    ]);
    assert.equal(await playground.field("Learning rate").inputValue(), "0.0007");
    assert.ok(await playground.field("Batch size").evaluate((menu) => menu.matches("select:focus")));

    await typeInMenu(playground, page, "Batch size", "2.5");
    await playground.element.getByText(/Batch size: expected a whole number/).waitFor();
    assert.equal(await playground.field("Batch size").inputValue(), "10");

    await playground.field("Noise").press("Enter");
    await page.keyboard.type("12.5\n");
    await playground.element.locator(".typable", { hasText: "500" }).click();
    await page.keyboard.type("5001\n");
    await playground.settled();
    const { noise, count } = (await playground.experiment()).data;
    assert.deepEqual([noise, count], [0.125, 5001]);
  },
);

test(
  "a skip gives way to other widths, says so, and comes back, through a reload",
  { experiment: { layers: [{ units: 4 }, { units: 4 }] } },
  async (playground, page) => {
    await openLayer(playground, 2);
    await playground.field("Skip connection").check();
    await choose(playground, "Normalization", "layer");
    await playground.click("ReLU");
    await page.keyboard.press("Escape");
    const chosen = (await playground.experiment()).layers[1];
    assert.deepEqual([chosen.residual, chosen.norm, chosen.activation], [true, "layer", "relu"]);
    await playground.click("Add a unit to layer 1");
    await playground.element.getByText(/also alters Skip connections/).waitFor();
    await page.waitForURL(/aside=/);
    await page.reload();
    await playground.settled();
    assert.equal((await playground.experiment()).layers[1].residual, undefined);
    await playground.click("Remove a unit from layer 1");
    assert.deepEqual((await playground.experiment()).layers[1], chosen);
  },
);

test("one menu gives every layer batch norm", {}, async (playground) => {
  await playground.click("Set all activations");
  await choose(playground, "Normalization", "batch");
  assert.deepEqual(
    (await playground.experiment()).layers.map(({ norm }) => norm),
    ["batch", "batch"],
  );
});

const DROPPING = { layers: [{ units: 8, dropout: 0.5 }] };
test("the step-by-step view covers the units that dropout switches off", {
  url: `${linkTo(DROPPING)}&open=step`,
}, async (playground) => {
  const covers = playground.element.locator(".dropped");
  assert.equal(await covers.count(), 0);
  await playground.click("Next");
  const { mask } = await after(0, DROPPING, (trainer) => trainer.explainStep().layers[0]);
  assert.equal(await covers.count(), mask.filter((factor) => factor === 0).length);
  const tile = await playground.button(`Layer 1, unit ${mask.indexOf(0) + 1}`).boundingBox();
  const cover = await covers.first().boundingBox();
  for (const side of ["x", "y", "width"]) assert.ok(Math.abs(cover[side] - tile[side]) < 3, side);
});

test(
  "early stopping needs a validation share, and then ends the run at Node's best weights",
  { experiment: { data: { noise: 0.5, count: 200 } } },
  async (playground, page) => {
    await playground.click("More training settings");
    assert.ok(await playground.field("Patience, epochs").isDisabled());
    await playground.field("Validation share").fill("0.2");
    await playground.settled();
    await choose(playground, "Patience, epochs", "10");
    await choose(playground, "Schedule", "step");
    await page.keyboard.press("Escape");
    await playground.click("Play");
    await playground.until((element) => element.metrics.status === "stopped");
    assert.deepEqual(await playground.metrics(), await after(1e4, await playground.experiment()));
    assert.match(await playground.status().innerText(), /Stopped early.* back (to|at) epoch \d+/);
    assert.match(await playground.element.locator(".curve.loss .values").innerText(), /train.*validation.*test.*rate/s);
  },
);

test(
  "a lock on a basic setting covers the advanced ones beside it, unless the list names some",
  { url: `${SITE}#lock=activation` },
  async (playground, page) => {
    await openLayer(playground, 1);
    assert.ok(await playground.field("Dropout").isDisabled());
    await page.goto("about:blank");
    await playground.goto(`${SITE}#lock=activation+norm`);
    await openLayer(playground, 1);
    assert.deepEqual(
      [await playground.field("Dropout").isDisabled(), await playground.field("Normalization").isDisabled()],
      [false, true],
    );
  },
);
