// What only a browser can show of the four rules of state. The rest is in tests/node/page.
import assert from "node:assert/strict";
import { after, XOR } from "../node/support.mjs";
import { linkTo, linkValue, Playground, pageTests, SITE } from "./support.mjs";

const pageTest = pageTests();

pageTest("a weight that is typed during play is set", {}, async (ui, page) => {
  await ui.click("Layer 1, unit 1");
  await ui.click("Play");
  await ui.until(({ metrics }) => metrics.epoch > 2);
  await ui.field("Bias").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("2.25", { delay: 60 });
  await page.keyboard.press("Enter");
  await ui.until(({ experiment }) => experiment.changes);
  const { changes } = await ui.experiment();
  assert.deepEqual([changes.length, changes[0].change.weights[0].b[0]], [1, 2.25]);
});

pageTest(
  "a reload and Back show weights set by hand, and leave the inspector open",
  { experiment: XOR },
  async (ui, page) => {
    await ui.steps(1);
    await ui.click("Layer 1, unit 1");
    await page.waitForURL(/open=unit/);
    const before = page.url();
    await ui.type("Bias", "4");
    const metrics = await ui.metrics();
    await page.waitForURL((url) => url.href !== before);
    await page.reload();
    await ui.settled();
    assert.deepEqual([await ui.metrics(), await ui.field("Bias").inputValue()], [metrics, "4"]);
    await ui.click("Close the inspector");
    await page.waitForURL((url) => !url.href.includes("open="));
    await page.goBack();
    await ui.until(({ experiment, metrics }) => !experiment.changes && metrics?.epoch === 1);
    assert.deepEqual([await ui.metrics(), await ui.field("Bias").count()], [await after(1, XOR), 0]);
  },
);

const distant = linkTo({ changes: [{ epoch: 1e9, change: { l2: 0.1 } }] });
pageTest("a long replay shows its progress, and can be cancelled", { url: null }, async (ui, page) => {
  await page.goto(distant);
  await ui.element.getByRole("progressbar", { name: "Epochs trained" }).waitFor();
  await ui.click("Cancel");
  await ui.element.getByText("a change ahead, at epoch 1,000,000,000").waitFor();
  assert.equal(await ui.element.getByRole("progressbar").count(), 0);
  assert.deepEqual([(await ui.metrics()).epoch > 0, (await ui.experiment()).changes.length], [true, 1]);
});

pageTest("the theme outlasts a reload", {}, async (ui, page) => {
  await ui.click("Use the dark theme");
  await page.reload();
  await ui.button("Use the light theme").waitFor();
});

pageTest("two tabs keep each other's place in the lessons", { url: `${SITE}#lesson=linear` }, async (ui, page) => {
  await ui.click("Next");
  const other = new Playground(await page.context().newPage());
  await other.goto(`${SITE}#lesson=circle`);
  await ui.click("Next");
  await other.click("Next");
  await page.reload();
  await ui.element.getByText("Step 3 of").waitFor();
});

pageTest(
  "a lesson cannot be opened in Train over hidden settings",
  { url: `${SITE}#lesson=linear` },
  async (ui, page) => {
    await ui.click("Next");
    await ui.button("Open in Train").waitFor();
    await ui.goto(`${SITE}#lesson=linear&hide=activation`);
    await page.reload();
    await ui.element.getByText("Step 2 of").waitFor();
    assert.equal(await ui.button("Open in Train").count(), 0);
  },
);

pageTest("PReLU starts with the slope that the gallery showed", { url: `${SITE}#view=activations` }, async (ui) => {
  await ui.click("PReLU");
  await ui.element.getByRole("slider", { name: /slope below zero/ }).fill("-0.5");
  await ui.click("Use in my network");
  await ui.click("Layer 1, unit 1");
  assert.equal(await ui.field("Slope").inputValue(), "-0.5");
});

const comparing = `${linkTo(XOR)}&compare=${linkValue({ factors: [{ name: "width" }], seeds: 2, epochs: 5 })}`;
pageTest("0 in Seeds is refused, and the field stays", { url: comparing }, async (ui) => {
  await ui.type("Seeds", "0");
  assert.match(await ui.element.getByRole("alert").innerText(), /Seeds: expected a whole number from 1/);
  assert.equal(await ui.field("Seeds").inputValue(), "2");
});

pageTest("a key that a control handles does not reach the page around it", {}, async (ui, page) => {
  await page.evaluate(() => {
    window.heard = [];
    document.addEventListener("keydown", ({ key }) => window.heard.push(key));
  });
  await ui.field("Noise").press("ArrowRight");
  await ui.field("Units in layer 1").press("5");
  await ui.button("Step").press("Space");
  await ui.button("More training settings").press("Enter");
  await page.keyboard.press("Escape");
  await ui.button("Step").press("ArrowLeft");
  await ui.button("More training settings").press("ArrowRight");
  assert.deepEqual(await page.evaluate(() => window.heard), ["ArrowRight"]);
});

pageTest("a link with an epoch and the default experiment opens at that epoch", { url: `${SITE}#epoch=20` }, (ui) =>
  ui.until((element) => element.metrics.epoch === 20),
);
