import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { readLink, writeLink } from "mlp-playground";
import { LESSONS, OWN_LESSON } from "../lessons.mjs";
import { after as trained } from "../node/support.mjs";
import { assertAccessible } from "./accessible.mjs";
import { liveEpochIs, liveOf } from "./lesson-support.mjs";
import { pageTests, SITE } from "./support.mjs";
import { choose, saved, sees, teach } from "./teacher.mjs";

const pageTest = pageTests();
const folder = mkdtempSync(join(tmpdir(), "lessons-"));
after(() => rmSync(folder, { recursive: true }));

const EDITOR = { url: `${SITE}#view=write` };
const stageOf = (page) => page.locator(".editor-stage mlp-playground");
const onStage = (page) => stageOf(page).evaluate((stage) => stage.ready.then(() => stage.experiment));
const draftOf = async (ui) => JSON.parse((await saved(ui, "Save file")).bytes);
const stepButton = (page, number) => page.locator(".step-head > :first-child").nth(number - 1);
const textsOf = async (ui) => (await draftOf(ui)).steps.map(({ text }) => text);

async function addStep(ui, words, kind) {
  await ui.click("Add as a step");
  if (kind) await ui.field("Kind of step").selectOption({ label: kind });
  await ui.field("Words").fill(words);
}

async function openFile(ui, name, contents) {
  await ui.click("Drafts");
  await choose(ui, "Open a file", { [name]: contents });
}

/** Waits until the browser has stored a draft with these words. */
async function isStored(page, words) {
  const holds = async (wanted) => {
    const result = (request) => new Promise((done) => request.addEventListener("success", () => done(request.result)));
    const database = await result(indexedDB.open("mlp-playground-drafts"));
    const drafts = await result(database.transaction("lessons").objectStore("lessons").getAll());
    return JSON.stringify(drafts).includes(wanted);
  };
  while (!(await page.evaluate(holds, words))) await page.waitForTimeout(50);
}

pageTest("a step takes the map that is set up in the scene's Landscape", EDITOR, async (ui, page) => {
  const field = page.getByRole("group", { name: "Landscape shows" });
  await addStep(ui, "Look.");
  assert.equal(await field.count(), 0);
  await ui.field("Tools that are open").selectOption("landscape");
  await field.getByText("The loss over the first two parameters.").waitFor();
  await ui.click("Race");
  await ui.field("Race rate").press("End");
  await ui.click("Use the map on show");
  await field.getByText("A race at a rate of 100").waitFor();
  assert.deepEqual((await draftOf(ui)).steps[0].landscape, { race: { learningRate: 100 } });
  await assertAccessible(page);
  await ui.click("Undo the last change");
  await field.getByText("The loss over the first two parameters.").waitFor();
});

pageTest("a new teacher writes a lesson, previews it, and hands it out as one file", {}, async (ui, page) => {
  await teach(ui, "Write a lesson");
  await ui.field("Title").fill("Ein <Kreis>");
  await ui.click("Add a unit to layer 1");
  const scene = await onStage(page);
  await addStep(ui, "Will $x_1^2 + x_2^2$ be learned?", "Predict");
  await page.locator(".as-seen math").waitFor();
  await page.getByRole("textbox", { name: "Choice A" }).fill("Yes");
  await page.getByRole("textbox", { name: "Choice B" }).fill("No");
  await ui.field("Right").first().check();
  await ui.field("Feedback").last().fill("It *is* learned.");
  await addStep(ui, "Press Play.");
  await ui.type("Play stops at epoch", "9");
  await ui.field("Point at").selectOption("play");
  await ui.field("More controls for students").selectOption("learningRate");
  await addStep(ui, "There.", "What happened");

  await stepButton(page, 1).click();
  for (const name of ["Preview", "No", "Next", "Play"]) await ui.click(name);
  await liveEpochIs(ui, 9);
  await ui.click("Back to the editor");
  assert.deepEqual(await onStage(page), scene);

  await ui.click("Hand out");
  await ui.click("HTML file");
  const { name, bytes } = await saved(ui, "Download HTML file");
  assert.equal(name, "ein-kreis.html");
  writeFileSync(join(folder, name), bytes);
  await ui.goto(pathToFileURL(join(folder, name)).href);
  await page.locator(".words math").waitFor();
  assert.equal(await ui.button(/Teach|Edit a copy|All lessons|Share/).count(), 0);
  for (const step of ["No", "Next"]) await ui.click(step);
  await ui.field("Learning rate").waitFor();
  assert.deepEqual(await page.locator("[data-lit]").allInnerTexts(), ["Play"]);
  await ui.click("Next");
  await liveEpochIs(ui, 9);
  assert.match(await page.locator(".feedback").innerText(), /Not quite\.\s+It is learned\./);
  assert.deepEqual(await liveOf(page).evaluate((live) => live.experiment), scene);
});

pageTest("steps keep their scenes when moved, and a draft outlives a reload", EDITOR, async (ui, page) => {
  await addStep(ui, "one");
  await ui.click("New seed");
  await addStep(ui, "two");
  await ui.click("Move this step up");
  const seeds = ({ experiment, steps }) =>
    steps.map((step) => `${step.text} ${step.experiment.seed ?? experiment.seed}`);
  assert.deepEqual(seeds(await draftOf(ui)), ["two 2", "one 1"]);
  await ui.click("Delete this step");
  assert.deepEqual(await textsOf(ui), ["one"]);
  await ui.click("Undo");

  // A scene that is in no step yet is work too.
  await ui.click("Remove a layer");
  const [draft, scene] = [await draftOf(ui), await onStage(page)];
  await isStored(page, '"stage":{');
  await page.reload();
  await ui.field("Words").waitFor();
  assert.deepEqual([await draftOf(ui), await onStage(page)], [draft, scene]);
  await stepButton(page, 2).click();
  await ui.click("Bring it back");
  await ui.click("Use in step 2");
  assert.deepEqual((await draftOf(ui)).steps[1].experiment.layers, scene.layers);
});

pageTest("a refused change and a bad file leave the draft as it was", EDITOR, async (ui, page) => {
  await addStep(ui, "mine");
  const draft = await draftOf(ui);
  await ui.type("Play stops at epoch", "0");
  await sees(ui, /That change was not made: expected a whole number/);
  for (const [contents, reason] of [
    [{ steps: [{ kind: "quiz" }] }, /steps\[0\]\.kind/],
    [{ seed: 3 }, /holds no lesson/],
    ['{"steps": [', /not JSON/],
  ]) {
    await openFile(ui, "bad.json", contents);
    await page.locator("dialog").getByText(reason).waitFor();
    await page.keyboard.press("Escape");
  }
  assert.deepEqual(await draftOf(ui), draft);
});

pageTest("a lesson comes back from each form that it was handed out in", EDITOR, async (ui, page) => {
  await addStep(ui, "an earlier draft");
  await openFile(ui, "own.json", OWN_LESSON);
  await sees(ui, "Well done");
  const draft = await draftOf(ui);
  await ui.click("Hand out");
  await page.waitForFunction((field) => field.value, await page.locator(".share-handover textarea").elementHandle());
  const link = await page.locator(".share-handover textarea").inputValue();
  assert.deepEqual((await readLink(link)).setup.lesson, draft);
  await ui.click("SCORM");
  const zip = await saved(ui, "Download SCORM zip");
  await ui.click("HTML file");
  const html = await saved(ui, "Download HTML file");
  await page.keyboard.press("Escape");

  for (const { name, bytes } of [zip, html, { name: "link.txt", bytes: link }]) {
    await ui.field("Title").fill(`Changed before ${name}`);
    await openFile(ui, name, bytes);
    await page.locator("dialog").waitFor({ state: "detached" });
    assert.deepEqual(await draftOf(ui), draft);
  }
  await ui.click("Drafts");
  await page.locator("dialog li button", { hasText: "Untitled lesson" }).click();
  await page.locator("dialog").waitFor({ state: "detached" });
  assert.deepEqual(await textsOf(ui), ["an earlier draft"]);
});

/** What a student gets at each step, however the file says it. */
async function asPlayed({ experiment, steps }) {
  const played = [];
  let scene;
  for (const { kind, text, choices, epoch, still, ...step } of steps) {
    scene = step.experiment ? step : { ...scene, ...step };
    const start = await trained(0, { ...experiment, ...scene.experiment }, (trainer) => trainer.experiment());
    const { compare, controls = [], open = [] } = scene;
    const words = [text].flat().join("\n\n");
    played.push([kind, words, choices, epoch, still, !!step.experiment, start, compare, controls, open]);
  }
  return played;
}

pageTest(
  "a copy of each built-in lesson is the same lesson",
  { url: `${SITE}#lesson=xor&step=2` },
  async (ui, page) => {
    await ui.click("Edit a copy");
    await page.getByRole("group", { name: "Step 2" }).waitFor();
    for (const lesson of LESSONS) {
      await ui.click("Drafts");
      await ui.field("Copy a built-in lesson").selectOption(lesson.name);
      await page.locator("dialog").waitFor({ state: "detached" });
      assert.deepEqual(await asPlayed(await draftOf(ui)), await asPlayed(lesson), lesson.name);
      assert.deepEqual(await page.locator(".notice").allInnerTexts(), [], lesson.name);
    }
  },
);

pageTest("a step becomes a challenge that can be solved in the preview", EDITOR, async (ui, page) => {
  await addStep(ui, "Solve it.");
  await ui.type("Opens trained to epoch", "5");
  await ui.field("Kind of step").selectOption("challenge");
  assert.equal((await draftOf(ui)).steps[0].epoch, undefined);
  await ui.type("Seeds", "2");
  await ui.type("At least, %", "60");
  const { goal, seeds, experiment } = (await draftOf(ui)).steps[0].challenge;
  assert.deepEqual([goal, seeds, experiment], [{ testAccuracy: 0.6 }, 2, await onStage(page)]);
  await sees(ui, "The starting point already passes,");
  for (const name of ["Preview", "Check"]) await ui.click(name);
  await sees(ui, "Your best score here is 100%.");
  await ui.click("Finish");
  await ui.field("Kind of step").selectOption("read");
  assert.equal((await draftOf(ui)).steps[0].challenge, undefined);
});

pageTest("a star between numbers is a times sign, and a stop before the opening is explained", EDITOR, async (ui) => {
  await addStep(ui, "*Now* 2*3*4 and w_1*x_1 + w_2*x_2.");
  const seen = ui.element.getByRole("group", { name: "As students see it" });
  await ui.type("Play stops at epoch", "7");
  // What is being typed outlasts a drawing of the page.
  await ui.field("Opens trained to epoch").fill("20");
  await ui.button("Step").dispatchEvent("click");
  await ui.button("Opens trained to epoch: use 1").waitFor();
  await ui.field("Opens trained to epoch").blur();
  await sees(ui, "the step would open at epoch 20, after Play stops at 7");
  assert.equal(await seen.innerText(), "Now 2*3*4 and w_1*x_1 + w_2*x_2.");
  assert.deepEqual(await seen.locator("b").allInnerTexts(), ["Now"]);
});

pageTest("a comparison becomes a step once it has something to compare", EDITOR, async (ui, page) => {
  for (const name of ["Comparison", "Add as a step"]) await ui.click(name);
  await sees(ui, "Choose what to compare first.");
  assert.equal(await page.locator(".step-form").count(), 0);
  await ui.click("Optimizers");
  await ui.type("Seeds", "2");
  await ui.type("Epochs", "3");
  await addStep(ui, "Which is faster?");
  await ui.click("Preview");
  await liveOf(page)
    .getByText(/over 2 seeds/)
    .first()
    .waitFor();
});

pageTest("two tabs that change one draft lose neither version", EDITOR, async (ui, page) => {
  await addStep(ui, "first");
  await isStored(page, "first");
  const other = await page.context().newPage();
  await other.goto(EDITOR.url);
  await other.getByLabel("Words", { exact: true }).fill("from the other tab");
  await isStored(other, "from the other tab");
  await page.bringToFront();
  await ui.field("Words").fill("from this tab");
  await sees(ui, /changed in another tab too/);
  await isStored(page, "from this tab");
  await isStored(page, "from the other tab");
});

const withoutStorage = (page) =>
  page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("Storage is off.", "SecurityError");
    };
  });
pageTest("a browser that keeps no drafts says so", { ...EDITOR, prepare: withoutStorage }, async (ui) => {
  await addStep(ui, "unkept");
  await sees(ui, /will not keep the draft/);
  assert.deepEqual(await textsOf(ui), ["unkept"]);
});

for (const [colorScheme, width] of [
  ["light", 320],
  ["dark", 1280],
]) {
  const options = { url: SITE + (await writeLink({ view: "write" })), colorScheme, viewport: { width, height: 720 } };
  pageTest(`the editor is accessible in ${colorScheme} at ${width} px`, options, async (ui, page) => {
    await openFile(ui, "own.json", OWN_LESSON);
    await sees(ui, "Well done");
    for (const number of [1, 2, 4]) {
      await stepButton(page, number).click();
      await onStage(page);
      await assertAccessible(page);
    }
    await ui.click("Drafts");
    await page.locator("dialog li").waitFor();
    await assertAccessible(page);
  });
}
