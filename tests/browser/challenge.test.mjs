import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { checkChallenge, fromPlaygroundLink, readLink } from "mlp-playground";
import { assertAccessible } from "./accessible.mjs";
import { linkValue, Playground, pageTests, SITE } from "./support.mjs";

const pageTest = pageTests();
const linkWith = (setup) =>
  `${SITE}#${new URLSearchParams(Object.entries(setup).map(([key, json]) => [key, linkValue(json)]))}`;
const example = (name) => JSON.parse(readFileSync(new URL(`../../examples/challenges/${name}.json`, import.meta.url)));
const FEATURES = example("right-features");
const url = linkWith({ challenge: FEATURES });

const panelOf = (page) => page.getByRole("region", { name: "Challenge" });
const verdict = (page, words) => panelOf(page).getByRole("status").filter({ hasText: words }).waitFor();
const marks = (page) =>
  panelOf(page)
    .getByRole("img")
    .evaluateAll((all) => all.map((mark) => mark.ariaLabel));

pageTest("a student fails, solves and hands in a challenge, and Node agrees", { url }, async (playground, page) => {
  assert.deepEqual((await playground.experiment()).layers, []);
  assert.ok(await playground.field("Noise").isDisabled());
  await playground.click("Check");
  await verdict(page, "Not yet");
  assert.deepEqual(await marks(page), ["met", "not met"]);

  for (const feature of ["x₁²", "x₂²"]) await playground.click(feature);
  assert.deepEqual(await marks(page), ["not met", "not checked yet"]);
  for (const feature of ["x₁", "x₂"]) await playground.click(feature);
  await playground.element.evaluate((element) => {
    element.addEventListener("graded", ({ detail }) => Object.assign(window, { grade: detail }));
  });
  await playground.click("Check");
  await verdict(page, "Solved");
  const grade = await page.evaluate(() => window.grade);

  await playground.click("Seed 3: met");
  assert.deepEqual({ seed: 3, met: true, ...(await playground.metrics()) }, grade.runs[2]);
  await verdict(page, "Solved");

  await playground.click("Hand in");
  const [file] = await Promise.all([page.waitForEvent("download"), playground.click("Save as a file")]);
  assert.deepEqual(await checkChallenge(FEATURES, JSON.parse(readFileSync(await file.path()))), grade);
  const link = await playground.field("Your answer as a link").inputValue();
  assert.deepEqual(await checkChallenge(FEATURES, link), grade);

  await page.keyboard.press("Escape");
  await playground.click("Start again");
  assert.deepEqual((await playground.experiment()).features, ["x1", "x2"]);
  await playground.click("Undo");
  assert.deepEqual((await playground.experiment()).features, ["x1^2", "x2^2"]);
});

pageTest("a student who opens the challenge again is offered their last answer", { url }, async (playground, page) => {
  await playground.click("x₁²");
  const again = new Playground(await page.context().newPage());
  await again.goto(url);
  assert.deepEqual((await again.experiment()).features, ["x1", "x2"]);
  await again.click("Open it");
  assert.deepEqual((await again.experiment()).features, ["x1", "x2", "x1^2"]);
  await again.page.waitForURL(/experiment=/);
  assert.equal(await again.button("Open it").count(), 0);
});

const mayCopy = { url, permissions: ["clipboard-read", "clipboard-write"] };
pageTest(
  "a student's name and words outlive a reload, and are in the copied link",
  mayCopy,
  async (playground, page) => {
    await playground.click("Hand in");
    await playground.type("Your name", "Zoë 王");
    await page.reload();
    await playground.click("Hand in");
    await playground.field("Why does your answer work?").fill("Squares.");
    await playground.click("Copy");
    await page.getByText("Copied.").waitFor();
    const { experiment } = (await readLink(await page.evaluate(() => navigator.clipboard.readText()))).setup;
    assert.deepEqual([experiment.student, experiment.explanation], ["Zoë 王", "Squares."]);
  },
);

const inputs = Array.from({ length: 300 }, (_, row) => [Math.sin(row), Math.cos(3 * row)]);
const data = { kind: "table", inputs, targets: inputs.map(([x]) => Number(x > 0)) };
for (const [first, challenge] of [
  ["Copy", FEATURES],
  ["Save as a file", { ...FEATURES, experiment: { data } }],
]) {
  const name = `Hand in offers "${first}" first for a ${challenge === FEATURES ? "short" : "long"} link`;
  pageTest(name, { url: linkWith({ challenge }) }, async (playground, page) => {
    await playground.click("Hand in");
    assert.equal(await page.locator(".hand-in button").first().innerText(), first);
  });
}

const byHand = { url: linkWith({ challenge: example("xor-by-hand") }) };
pageTest("XOR is built by hand, with no way to train", byHand, async (playground, page) => {
  assert.equal(await playground.button("Play").count(), 0);
  for (const [unit, numbers] of [
    ["Layer 1, unit 1", [-0.5, 1, 1]],
    ["Layer 1, unit 2", [-1.5, 1, 1]],
    ["Output", [-1, 2, -2]],
  ]) {
    await playground.click(unit);
    const fields = playground.element.getByRole("spinbutton", { name: /^(Bias|Weight from)/ });
    for (const [index, number] of numbers.entries()) {
      await fields.nth(index).fill(String(number));
      await page.keyboard.press("Enter");
      await playground.settled();
    }
  }
  await playground.click("Check");
  await verdict(page, "Solved");
});

const cheat = { ...FEATURES.experiment, data: { kind: "gauss" } };
const markup = { ...FEATURES, title: "<img src=x>" };
const tampered = linkWith({ challenge: markup, experiment: cheat });

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 320],
]) {
  const options = { url: tampered, colorScheme, viewport: { width, height: 720 } };
  pageTest(`a broken lock is named, accessibly, in ${colorScheme} at ${width}px`, options, async (playground, page) => {
    await playground.click("Check");
    await verdict(page, "Not yet");
    assert.match(await panelOf(page).innerText(), /^<img src=x>.*Locked settings must not change\s+changed: Data set/s);
    await playground.click("Hand in");
    await assertAccessible(page, ".challenge");
  });
}

const endless = { ...FEATURES, epochs: 1e6 };
pageTest(
  "a long check can be stopped, and leaves no worker",
  { url: linkWith({ challenge: endless }) },
  async (playground, page) => {
    const [worker] = await Promise.all([page.waitForEvent("worker"), playground.click("Check")]);
    await verdict(page, "Checking");
    await Promise.all([worker.waitForEvent("close"), playground.click("Stop")]);
    assert.deepEqual(await marks(page), ["met", "not checked yet"]);
    assert.equal(await page.getByRole("alert").count(), 0);
  },
);

pageTest(
  "a bad challenge says what is wrong with it",
  { url: linkWith({ challenge: { ...FEATURES, allow: ["colour"] } }) },
  async (_, page) => assert.match(await page.getByRole("alert").innerText(), /challenge\.allow\[0\]: unknown "colour"/),
);

const THEIRS = "https://playground.tensorflow.org/#dataset=xor&networkShape=3,0&noise=20&noise_hide=true&seed=0.5";
const translated = async () => (await fromPlaygroundLink(THEIRS)).experiment;

for (const hash of [new URL(THEIRS).hash, `#${THEIRS}`]) {
  pageTest(`the page opens ${hash.slice(0, 20)}…`, { url: SITE + hash }, async (playground, page) => {
    assert.deepEqual(await playground.experiment(), await translated());
    assert.equal(await playground.field("Noise").count(), 0);
    assert.equal(await playground.button("250 test").getAttribute("aria-pressed"), "false");
    assert.match(await page.getByRole("alert").innerText(), /networkShape is "3,0"/);
  });
}

pageTest("a pasted link opens, except in a field, and Back undoes it", {}, async (playground, page) => {
  const paste = (target, text) =>
    target.evaluate((element, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      return element.dispatchEvent(
        new ClipboardEvent("paste", { clipboardData, bubbles: true, composed: true, cancelable: true }),
      );
    }, text);
  assert.equal(await paste(playground.field("Units in layer 1"), THEIRS), true);
  assert.equal(await paste(page.locator("body"), "some words"), true);
  assert.equal(await paste(page.locator("body"), ` ${THEIRS}\n`), false);
  await page.waitForURL(/#.*experiment=/);
  assert.deepEqual(await playground.experiment(), await translated());
  await page.goBack();
  await playground.until((element) => element.experiment.data.kind === "circle");
});
