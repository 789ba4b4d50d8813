import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after as afterAll, before, test } from "node:test";
import { createTrainer, exportModel, readTable } from "mlp-playground";
import { linkTo, linkValue, SITE } from "../browser/support.mjs";
import { after } from "../node/support.mjs";
import { sameBits } from "./same-bits.mjs";
import { eventually, User } from "./user.mjs";

const MOONS = { data: { kind: "moons" }, seed: 4 };

/** Runs in the page. The shares of the main plot that are orange and blue, and its mean brightness. */
function plotColours() {
  const [canvas] = all(".result canvas.shading");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const sums = { orange: 0, blue: 0, brightness: 0 };
  for (let at = 0; at < data.length; at += 4) {
    sums.orange += data[at] > data[at + 2] + 30;
    sums.blue += data[at + 2] > data[at] + 30;
    sums.brightness += data[at + 1] / 255;
  }
  return Object.fromEntries(Object.entries(sums).map(([name, sum]) => [name, sum / (data.length / 4)]));
}

/** The system's theme, and then the other. */
const themes = (user) =>
  user.ask(() => (matchMedia("(prefers-color-scheme: dark)").matches ? ["dark", "light"] : ["light", "dark"]));

const seesPlot = (user, theme) =>
  eventually(async () => {
    const { orange, blue, brightness } = await user.ask(plotColours);
    assert.ok(orange > 0.1 && blue > 0.1, `${orange} is orange and ${blue} is blue`);
    assert.equal(brightness > 0.5 ? "light" : "dark", theme);
  });

const hasData = (user, kind) => eventually(async () => assert.equal((await user.experiment()).data.kind, kind));

/** Does something, and waits until the address has taken it in. */
async function changingAddress(user, act) {
  const address = () => user.ask(() => location.href);
  const earlier = await address();
  await act();
  await eventually(async () => assert.notEqual(await address(), earlier));
}

const JOURNEYS = {
  "every activation and optimizer gives Node's bits": sameBits,

  async "Play learns the circle, and the plots are coloured in both themes"(user) {
    await user.open();
    await user.click("Play");
    await eventually(async () => assert.ok((await user.metrics()).testAccuracy >= 0.95));
    await user.click("Pause");
    const metrics = await user.metrics();
    assert.deepEqual(metrics, await after(metrics.epoch, {}));
    await eventually(async () => assert.ok((await user.count(".chart canvas[width]")) > 0));
    const [first, other] = await themes(user);
    await seesPlot(user, first);
    for (const theme of [other, first]) {
      await user.click(`Use the ${theme} theme`);
      await seesPlot(user, theme);
    }
  },

  async "a changed setting survives a reload, and Back undoes it"(user) {
    await user.open(linkTo(MOONS));
    await changingAddress(user, () => user.click("Spiral"));
    await user.reload();
    await hasData(user, "spiral");
    await user.ask(() => history.back());
    await hasData(user, "moons");
  },

  async "a copied link opens the same experiment"(user) {
    await user.open(linkTo(MOONS));
    const shared = await user.experiment();
    await user.click("Share");
    await user.click("Copy link");
    await user.sees(/Copied\./);
    await user.open(await user.pasteElsewhere());
    assert.deepEqual(await user.experiment(), shared);
  },

  async "a popover chooses an activation, and Escape closes it, twice over"(user) {
    await user.open();
    for (const activation of ["Sigmoid", "GELU"]) {
      await user.click("Activation of layer 1: .*");
      await user.click(activation);
      assert.equal((await user.experiment()).layers[0].activation, activation.toLowerCase());
      await user.press("Escape");
      await eventually(async () => assert.equal(await user.count("dialog, [role=dialog]"), 0));
    }
  },

  async "the inspector sets a bias"(user) {
    await user.open();
    await user.click("Layer 2, unit 3");
    await user.type("Bias", "3");
    await user.click("Step");
    const trainer = await createTrainer({});
    trainer.edit({ layer: 1, unit: 2, name: "b", value: 3 });
    trainer.train(1);
    await eventually(async () => assert.deepEqual(await user.metrics(), trainer.metrics()));
  },

  async "the inspector opens in the place where a popover is open"(user, context) {
    await user.open();
    await user.click("Explain the network controls");
    if (await user.count("dialog")) return context.skip("Nothing behind a dialog can be used.");
    // With the keyboard, because a click would close the popover first.
    await user.ask(() => all('[aria-label="Layer 1, unit 1"]')[0].focus());
    await user.press("Enter");
    await eventually(async () => assert.equal(await user.count(".inspector"), 1));
  },

  async "Compare reaches a verdict"(user) {
    await user.open(linkTo({ data: { kind: "xor_table" } }));
    await user.click("Compare");
    await user.click("Widths");
    await user.sees(/Verdict\s*\d+ runs/i);
  },

  async "a lesson judges a prediction"(user) {
    await user.open(`${SITE}#lesson=circle`);
    for (const name of ["Three", "Next", "Play"]) await user.click(name);
    await seesPlot(user, (await themes(user))[0]);
    await user.click("Next");
    await user.sees(/You predicted: Three\s*Correct\./);
  },

  async "a challenge's Check fails a wrong answer and passes a right one"(user) {
    const file = new URL("../../examples/challenges/right-features.json", import.meta.url);
    await user.open(`${SITE}#challenge=${linkValue(JSON.parse(readFileSync(file)))}`);
    await user.click("Check");
    await user.sees(/Not yet/);
    for (const name of ["x₁²", "x₂²", "x₁", "x₂", "Check"]) await user.click(name);
    await user.sees(/Solved/);
  },

  async "Export copies a script"(user) {
    await user.open(linkTo(MOONS));
    await user.click("Export");
    await user.click("Copy");
    await user.sees(/Copied\./);
    const saved = await after(0, MOONS, (trainer) => trainer.save());
    assert.equal(await user.pasteElsewhere(), await exportModel(saved, "pytorch"));
  },

  async "Export copies a picture"(user, context) {
    await user.open();
    for (const name of ["Export", "Network", "Copy"]) await user.click(name);
    await user.sees(/Copied\./);
    if (user.driver.clipboardHoldsOnlyText) return context.diagnostic("This clipboard cannot give the picture back.");
    await user.pasteElsewhere();
    await eventually(async () => assert.ok(await user.ask(() => document.images[0].naturalWidth > 500)));
  },

  async "cells from the clipboard become the data"(user) {
    const cells = readFileSync(new URL("../node/tables/clean.csv", import.meta.url), "utf8").replaceAll(",", "\t");
    await user.open();
    await user.copy(cells);
    await user.click("Step");
    await user.press("Control", "v");
    await user.sees(/6 rows · 4 inputs · 2 classes/);
    await user.click("Use this table");
    await hasData(user, "table");
    assert.deepEqual((await user.experiment()).data.inputs, (await readTable(cells)).data.inputs);
  },
};

/** Makes a test of each of the main things that people do, in the browser that `launch` gives a driver for. */
export function journeyTests(browser, launch) {
  let user;
  before(async () => {
    user = new User(await launch());
  });
  afterAll(() => user?.driver.close());
  for (const [name, journey] of Object.entries(JOURNEYS)) {
    test(`${browser}: ${name}`, async (context) => {
      await journey(user, context);
      await user.assertNoFaults();
    });
  }
}
