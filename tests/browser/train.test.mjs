import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { catalog } from "mlp-playground";
import { after } from "../node/support.mjs";
import { pageTests, SITE } from "./support.mjs";

const pageTest = pageTests();

test("the site is at most 500 KB gzipped", () => {
  const size = (name) => gzipSync(readFileSync(new URL(name, SITE))).length;
  assert.ok(size("index.html") + size("mlp-playground.js") <= 500_000);
});

pageTest(
  "opened from disk, one click learns the circle, with Node's numbers and no other request",
  { url: "" },
  async (ui, page) => {
    const requests = [];
    page.on(
      "request",
      (request) => request.url().startsWith("file:") && requests.push(request.url().split("/").at(-1)),
    );
    await ui.goto(SITE);
    await ui.click("Play");
    await ui.until((element) => element.metrics.testAccuracy >= 0.95);
    await ui.click("Pause");
    const metrics = await ui.metrics();
    assert.deepEqual(metrics, await after(metrics.epoch, {}));
    assert.deepEqual(requests, ["index.html", "mlp-playground.js"]);
  },
);

pageTest("every activation gives Node's bits", {}, async (ui) => {
  for (const { name } of (await catalog()).activations) {
    const experiment = { data: { kind: "blobs" }, layers: [{ units: 5, activation: name }], batchSize: 83 };
    await ui.element.evaluate((element, given) => Object.assign(element, { experiment: given }).ready, experiment);
    await ui.steps(5);
    assert.deepEqual(await ui.metrics(), await after(5, experiment), name);
  }
});

pageTest("Reset gives the same run again, and New seed another", {}, async (ui) => {
  await ui.steps(3);
  const first = await ui.metrics();
  await ui.click("Reset");
  assert.equal((await ui.metrics()).epoch, 0);
  for (let step = 0; step < 3; step++) await ui.click("Step");
  assert.deepEqual(await ui.metrics(), first);
  await ui.click("New seed");
  await ui.steps(3);
  assert.notEqual((await ui.metrics()).trainLoss, first.trainLoss);
});

pageTest("a change of rate joins the run, the link replays it, and Reset starts from it", {}, async (ui, page) => {
  await ui.steps(4);
  await ui.field("Learning rate").selectOption("0.1");
  await ui.steps(3);
  const metrics = await ui.metrics();
  const optimizer = { kind: "adam", learningRate: 0.1 };
  assert.deepEqual((await ui.experiment()).changes, [{ epoch: 4, change: { optimizer } }]);

  await page.waitForURL(/#experiment=/);
  await page.reload();
  await ui.settled();
  assert.equal((await ui.metrics()).epoch, 4);
  await ui.steps(3);
  assert.deepEqual(await ui.metrics(), metrics);
  assert.equal(await ui.field("Learning rate").inputValue(), "0.1");

  await ui.click("Reset");
  const { changes, optimizer: after } = await ui.experiment();
  assert.deepEqual([changes, after], [undefined, optimizer]);
});

pageTest("a speed in epochs a second is never exceeded, however far the run has come", {}, async (ui) => {
  await ui.steps(300);
  await ui.field("Speed").selectOption({ label: "10 epochs/s at most" });
  const seconds = await ui.element.evaluate(async (element) => {
    const start = performance.now();
    element.play();
    while (element.metrics.epoch < 315) await new Promise(requestAnimationFrame);
    return (performance.now() - start) / 1000;
  });
  assert.ok(seconds >= 1.5, `15 epochs took ${seconds} s`);
});

pageTest("Turbo pauses once where the loss levels off, and changes no bit", {}, async (ui) => {
  await ui.speed("turbo");
  await ui.click("Play");
  await ui.status().getByText("levelled off at a good fit").waitFor();
  await ui.button("Play").waitFor();
  const metrics = await ui.metrics();
  assert.deepEqual(metrics, await after(metrics.epoch, {}));
  await ui.click("Play");
  await ui.until((element, epoch) => element.metrics.epoch > 20 * epoch, metrics.epoch);
});

pageTest("a goal ends the run, with an event", { experiment: { goal: { testAccuracy: 0.9 } } }, async (ui) => {
  const detail = await ui.element.evaluate(
    (element) =>
      new Promise((resolve) => {
        element.addEventListener("converged", (event) => resolve(event.detail));
        element.play();
      }),
  );
  assert.deepEqual(detail, await after(1000, await ui.experiment()));
  await ui.status().getByText(`Converged: the goal was met at epoch ${detail.epoch}`).waitFor();
});

const doomed = { data: { kind: "plane" }, optimizer: { kind: "sgd", learningRate: 3 } };
pageTest(
  "a diverged run says why, shows no NaN, and starts again with a lower rate",
  { experiment: doomed },
  async (ui) => {
    await ui.click("Play");
    await ui
      .status()
      .getByText(/epoch \d+.*learning rate/)
      .waitFor();
    await ui.click("Log scale");
    assert.doesNotMatch(await ui.element.evaluate((element) => element.shadowRoot.innerHTML), /NaN|Infinity/);
    await ui.field("Learning rate").selectOption("0.03");
    await ui.steps(2);
    assert.deepEqual([(await ui.metrics()).epoch, (await ui.metrics()).status], [2, "training"]);
  },
);

pageTest("off screen it rests, and it goes on when it is back", {}, async (ui, page) => {
  await ui.click("Play");
  await ui.until((element) => element.metrics.epoch > 0);
  await ui.element.evaluate((element) => element.style.setProperty("margin-top", "3000px"));
  await page.evaluate(() => scrollTo(0, 0));
  await page.waitForTimeout(400);
  const { epoch } = await ui.metrics();
  await page.waitForTimeout(600);
  assert.equal((await ui.metrics()).epoch, epoch);
  await ui.element.scrollIntoViewIfNeeded();
  await ui.until((element, before) => element.metrics.epoch > before, epoch);
});
