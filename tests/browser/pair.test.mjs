import assert from "node:assert/strict";
import { createTrainer } from "../../dist/package/index.js";
import { assertAccessible } from "./accessible.mjs";
import { linkValue, pageTests, SITE } from "./support.mjs";

const pageTest = pageTests();
const PAIR = `${SITE}#view=pair`;
const side = (ui, name) => ui.element.getByRole("region", { name, exact: true });
const epochs = (ui) => ui.element.locator(".epoch").allInnerTexts();
const reached = (ui, epoch) =>
  ui.until((element, least) => {
    const shown = [...element.shadowRoot.querySelectorAll(".pair-view .epoch")];
    return shown.length === 2 && shown.every((one) => Number(one.textContent.replaceAll(",", "")) >= least);
  }, epoch);

pageTest("sigmoid and ReLU learn in step, and either opens in Train as it stands", {}, async (ui) => {
  await ui.steps(3);
  const own = [await ui.experiment(), await ui.metrics()];
  await ui.click("Side by side");
  await ui.click("Play");
  for (const epoch of [2, 6, 12]) {
    await reached(ui, epoch);
    assert.equal(new Set(await epochs(ui)).size, 1);
  }
  await ui.click("Pause");
  assert.match(
    await ui.element.locator(".loss [role=img]").getAttribute("aria-label"),
    /^Training loss is [\d.]+ with Sigmoid, and [\d.]+ with ReLU\.$/,
  );
  assert.deepEqual([await ui.experiment(), await ui.metrics()], own);

  await ui.click("Open in Train: ReLU");
  const metrics = await ui.metrics();
  const trainer = await createTrainer({ layers: own[0].layers.map(({ units }) => ({ units, activation: "relu" })) });
  trainer.train(metrics.epoch);
  assert.ok(metrics.epoch >= 12);
  assert.deepEqual(metrics, trainer.metrics());
  await ui.click("Undo");
  assert.deepEqual([await ui.experiment(), await ui.metrics()], own);
  await ui.click("Side by side");
  await reached(ui, metrics.epoch);
});

pageTest(
  "any setting can differ, and the choice outlasts a reload, Back and a visit to Train",
  { url: PAIR },
  async (ui, page) => {
    await ui.field("What differs").selectOption("learningRate");
    await ui.field("First").selectOption("As in Train");
    await ui.field("Second").selectOption("Type a number…");
    await ui.type("Second", "-1");
    assert.match(await ui.element.getByRole("alert").innerText(), /^That change was not made/);
    await ui.field("Second").selectOption("Type a number…");
    await ui.type("Second", "0.07");
    const typed = ui.element.getByRole("region", { name: /0\.07$/ });
    await typed.waitFor();
    await ui.click("Train");
    await ui.click("Side by side");
    await page.waitForURL(/pair=/);
    await page.reload();
    await typed.waitFor();
    await side(ui, "As in Train").waitFor();
    await ui.field("What differs").selectOption("activation");
    await side(ui, "ReLU").waitFor();
    await page.waitForTimeout(300);
    await page.goBack();
    await typed.waitFor();
  },
);

pageTest("every setting on offer can be chosen, or is refused with a reason", { url: PAIR }, async (ui) => {
  await reached(ui, 0);
  const names = await ui.field("What differs").evaluate(({ options }) => [...options].map(({ value }) => value));
  const refused = [];
  for (const name of names) {
    await ui.field("What differs").selectOption(name);
    if (await ui.element.getByRole("alert").count())
      refused.push([name, await ui.element.getByRole("alert").innerText()]);
    else assert.equal(new Set(await ui.element.locator(".result h2").allInnerTexts()).size, 2, name);
  }
  assert.ok(names.length > 15);
  assert.deepEqual(refused, []);
});

const goal = linkValue({ goal: { trainAccuracy: 0.99 } });
pageTest(
  "a side that meets the goal waits for the other, and both replay",
  { url: `${PAIR}&autoplay&experiment=${goal}` },
  async (ui) => {
    await ui.button("Replay").waitFor();
    const [sigmoid, relu] = (await epochs(ui)).map(Number);
    assert.ok(sigmoid > relu);
    await ui.speed("turbo");
    await ui.click("Replay");
    await ui.button("Replay").waitFor();
    assert.deepEqual((await epochs(ui)).map(Number), [sigmoid, relu]);
  },
);

const digits = linkValue({ data: { kind: "digits", count: 300, testCount: 100 }, layers: [{ units: 8 }] });
pageTest("digits show each side's mistakes", { url: `${PAIR}&experiment=${digits}` }, async (ui) => {
  await ui.click("Step");
  await reached(ui, 1);
  assert.equal(await ui.element.locator(".pair-wall canvas").count(), 32);
});

pageTest(
  "a locked setting is not on offer, and a hidden one is not named",
  { url: `${PAIR}&lock=activation&hide=optimizer` },
  async (ui) => {
    await reached(ui, 0);
    const menu = ui.field("What differs");
    assert.notEqual(await menu.inputValue(), "activation");
    assert.ok(await menu.locator("[value=activation]").evaluate(({ disabled }) => disabled));
    assert.equal(await menu.locator("[value=optimizer]").count(), 0);
  },
);

const teachers = linkValue({ factor: "activation", levels: ["sigmoid", "gelu"] });
pageTest(
  "a teacher's pair may vary what is locked, and stays out of Train",
  { url: `${SITE}#pair=${teachers}&lock=activation` },
  async (ui) => {
    assert.ok(await ui.field("First").isDisabled());
    await ui.click("Open in Train: GELU");
    assert.match(await ui.element.getByRole("alert").innerText(), /This exercise fixes/);
  },
);

for (const [link, reason] of [
  [`pair=${linkValue({ factor: "activation", levels: ["relu"] })}`, /a list of two levels/],
  [`pair=${linkValue({ factor: "colour", levels: [1, 2] })}`, /colour/],
  [`pair=${linkValue({ factor: "activation", levels: ["rleu", null] })}`, /rleu/],
  ["view=pair&lock=data+network+training", /fixes every setting/],
]) {
  pageTest(`a pair that cannot run says why: ${reason.source}`, { url: `${SITE}#${link}` }, async (ui) => {
    assert.match(await ui.element.getByRole("alert").innerText(), reason);
  });
}

pageTest("its workers end when the element is removed", { url: PAIR }, async (ui) => {
  await ui.click("Play");
  await ui.workers(3);
  await ui.element.evaluate((element) => element.remove());
  await ui.workers(0);
});

for (const colorScheme of ["light", "dark"]) {
  pageTest(
    `it passes axe at 320 px, ${colorScheme}`,
    { url: PAIR, colorScheme, viewport: { width: 320, height: 640 } },
    async (ui, page) => {
      await reached(ui, 0);
      await assertAccessible(page);
    },
  );
}
