import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { compare, createTrainer, vary } from "../../dist/package/index.js";
import { XOR, XOR_RIVALS } from "../node/support.mjs";
import { linkTo, linkValue, pageTests } from "./support.mjs";

const pageTest = pageTests();
const PLAN = { variants: XOR_RIVALS, seeds: 20, epochs: 1000 };
const comparing = (plan, base = XOR) => `${linkTo(base)}&compare=${linkValue(plan)}`;
const finished = (ui, runs) =>
  ui.element.getByRole("heading", { name: new RegExp(`^Verdict ?${runs} runs`) }).waitFor();

async function downloaded(ui, page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), ui.click(name)]);
  return readFileSync(await file.path(), "utf8");
}

for (const workers of [1, 3]) {
  const prepare = (page) =>
    page.addInitScript((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), workers);
  pageTest(
    `with ${workers} workers, a comparison equals Node's`,
    { url: comparing(PLAN), prepare },
    async (ui, page) => {
      await finished(ui, 40);
      const expected = await compare({ base: XOR, ...PLAN });
      const { comparison: _, ...result } = JSON.parse(await downloaded(ui, page, "Download JSON"));
      assert.deepEqual(result, expected);
      assert.equal(await ui.status().innerText(), expected.verdict.sentence);
      const failures = expected.variants.flatMap(({ runs }) => runs).filter(({ status }) => status !== "converged");
      assert.equal(await ui.element.locator(".run.failed").count(), failures.length);
      const share = Math.round(100 * expected.variants[1].converged.share);
      assert.match(await ui.element.getByRole("row", { name: /^tanh/ }).innerText(), new RegExp(`^tanh\\s+${share}%`));
    },
  );
}

pageTest("a plot of the wall opens exactly its run, and the results wait", { url: comparing(PLAN) }, async (ui) => {
  await finished(ui, 40);
  await ui.element.getByRole("button", { name: /^tanh, seed 7:/ }).click();
  await ui.settled();
  const alone = await createTrainer({ ...XOR, ...XOR_RIVALS[1].change, seed: 7 });
  alone.train(1000);
  assert.deepEqual(await ui.metrics(), alone.metrics());
  await ui.click("Compare");
  await ui.element.getByRole("button", { name: /^sigmoid, seed 1:/ }).waitFor();
  await ui.element.getByText("Train holds another run now").waitFor();
});

pageTest("one click compares, a goal is offered, and the link repeats it", {}, async (ui, page) => {
  await ui.click("Compare");
  await ui.click("Widths");
  await finished(ui, 120);
  await ui.element.getByRole("columnheader", { name: /^Test loss/ }).waitFor();
  await ui.click("Aim for test accuracy 95%");
  await ui.element.getByRole("columnheader", { name: "Converged" }).waitFor();
  await finished(ui, 120);
  const sentence = await ui.status().innerText();
  await page.reload();
  await finished(ui, 120);
  assert.equal(await ui.status().innerText(), sentence);
  assert.deepEqual((await ui.experiment()).goal, { testAccuracy: 0.95 });
});

const factors = [{ name: "learningRate" }, { name: "activation", levels: ["Sigmoid", "Tanh"] }];
pageTest("a sweep is a heat map", { url: comparing({ factors, seeds: 10, epochs: 1000 }) }, async (ui) => {
  await finished(ui, 80);
  const { variants, grid } = await vary(XOR, factors);
  const expected = await compare({ base: XOR, variants, grid, seeds: 10, epochs: 1000 });
  assert.deepEqual(
    await ui.element.locator(".heat tbody td").allInnerTexts(),
    expected.variants.map(({ converged }) => `${Math.round(100 * converged.share)}%`),
  );
});

const endless = { variants: [{ name: "long" }], seeds: 20_000, epochs: 300 };
pageTest("Cancel keeps what has finished, and frees the workers", { url: comparing(endless, {}) }, async (ui, page) => {
  await ui.element.locator("button.run").first().waitFor();
  await ui.click("Cancel");
  const [, count] = /Stopped after ([\d,]+) of 20,000/.exec(await ui.element.locator(".verdict h2").innerText());
  const lines = (await downloaded(ui, page, "Download CSV")).trim().split("\n");
  assert.equal(lines.length - 1, Number(count.replace(",", "")));
  assert.equal(lines[0], "variant,seed,status,epoch,trainLoss,testLoss,trainAccuracy,testAccuracy");
  await ui.workers(1);
});

pageTest("variants are edited by hand, and their names stay text", { url: comparing(PLAN) }, async (ui, page) => {
  await finished(ui, 40);
  await ui.click("Edit variants");
  await ui.click("Add a variant");
  const third = ui.element.getByRole("group", { name: "Variant 3" });
  const type = async (label, text) => {
    await third.getByLabel(label).fill(text);
    await third.getByLabel(label).blur();
  };
  await type("Units", "0");
  assert.match(await ui.element.getByRole("alert").innerText(), /units/);
  await type("Units", "3, 2");
  await ui.element.getByRole("group", { name: "Variant 1" }).getByLabel("Activation").selectOption("ReLU");
  await page.keyboard.press("Escape");
  await ui.click("Edit variants");
  assert.equal(await ui.element.getByLabel("Name").first().inputValue(), "sigmoid, edited");
  await type("Name", "=<b>wide</b>");
  await ui.click("Compare these");
  await finished(ui, 60);
  assert.match(await ui.element.getByRole("row", { name: /^=<b>wide<\/b>/ }).innerText(), /\s20$/);
  assert.match(await downloaded(ui, page, "Download CSV"), /^"'=<b>wide<\/b>",1,/m);
});

pageTest("the page says that weights set by hand are dropped", { experiment: XOR }, async (ui) => {
  await ui.click("Layer 1, unit 1");
  await ui.type("Bias", "2");
  await ui.click("Compare");
  await ui.click("Compare activations");
  await ui.element.getByText("Weights set by hand are left out").waitFor();
});

pageTest(
  "a comparison that came with a lock says which runs do not open",
  { url: `${comparing(PLAN)}&lock=activation` },
  async (ui) => {
    await finished(ui, 40);
    await ui.element.getByText("This exercise fixes Activations, so runs that differ in that do not open.").waitFor();
    assert.ok(await ui.element.getByRole("button", { name: /^tanh, seed 2:/ }).isDisabled());
    await ui.element.getByRole("button", { name: /^sigmoid, seed 2:/ }).click();
    await ui.settled();
    assert.equal((await ui.experiment()).seed, 2);
  },
);

pageTest(
  "any number is varied with typed values, and charted along the x-axis",
  { experiment: { data: { count: 60 } } },
  async (ui, page) => {
    await ui.click("Compare");
    await ui.field("Another setting").selectOption("L2 penalty");
    await finished(ui, 150);
    await ui.type("Add values", "0.05 -1");
    assert.match(await ui.element.getByRole("alert").innerText(), /“L2 -1” cannot be run/);
    assert.equal(await ui.field("Add values").inputValue(), "0.05 -1");
    await ui.type("Add values", "0.05, 0.5");
    await finished(ui, 210);
    await page.reload();
    await finished(ui, 210);

    const base = await ui.experiment();
    const { variants } = await vary(base, [{ name: "l2", levels: [1] }]);
    const [{ testError }] = (await compare({ base, variants })).variants;
    const panel = ui.element.getByRole("region", { name: "Error by value" });
    const { width } = await panel.locator(".over").boundingBox();
    await panel.locator(".over").hover({ position: { x: width - 2, y: 20 } });
    await panel.getByText("At L2 1:").waitFor();
    assert.match(
      await panel.locator(".readings").innerText(),
      new RegExp(`Test ${Number((100 * testError.median).toPrecision(3))}%`),
    );
    await ui.element.getByRole("img", { name: /^Test loss/ }).waitFor();
  },
);

pageTest(
  "what is locked or hidden is not offered",
  { url: `${linkTo(XOR)}&lock=activation&hide=optimizer` },
  async (ui) => {
    await ui.click("Compare");
    assert.ok(await ui.button("Activations").last().isDisabled());
    assert.equal(await ui.button("Optimizers").count(), 0);
    await ui.click("Compare learning rates");
    await finished(ui, 120);
    await ui.element.getByRole("button", { name: /^rate 0.1, seed 2:/ }).click();
    await ui.settled();
    assert.equal((await ui.experiment()).optimizer.learningRate, 0.1);
  },
);

pageTest("a comparison past the limit is refused", { url: comparing({ ...PLAN, seeds: 20_000 }) }, async (ui) => {
  assert.match(await ui.element.getByRole("alert").innerText(), /40,000 runs; the limit is 20,000/);
  await ui.type("Seeds", "5");
  await finished(ui, 10);
});

const PHONE = { viewport: { width: 375, height: 640 }, reducedMotion: "reduce" };

pageTest(
  "on a phone, the results and an opened seed come into view",
  { ...PHONE, experiment: XOR },
  async (ui, page) => {
    const isInView = (selector) =>
      ui.until((element, wanted) => {
        const { top, bottom } = element.shadowRoot.querySelector(wanted)?.getBoundingClientRect() ?? {};
        return top >= 0 && bottom <= innerHeight;
      }, selector);
    await ui.element.getByRole("navigation").getByText("Compare").click();
    await ui.click("Widths");
    await isInView(".verdict .sentence");
    await page.locator("button.run").last().click();
    await isInView(".decision .area");
  },
);
