// The list of courses, and the lessons that lie in its side file.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { COURSES, LESSONS } from "../lessons.mjs";
import { workspace } from "../node/command-support.mjs";
import { liveEpochIs } from "./lesson-support.mjs";
import { pageTests, SITE } from "./support.mjs";

const pageTest = pageTests();
const FILE = "mlp-playground-courses.js";
const COMMAND = fileURLToPath(new URL("../../dist/package/cli.js", import.meta.url));

/** What version 0.1.0 stored after a prediction in each of its lessons. */
const STORED =
  '{"version":1,"finished":["parabola","maxout","overfitting"],"invited":true,"places":{"one-neuron":{"step":5,"answers":{"3":1}},"linear":{"step":4,"answers":{"2":1}},"circle":{"step":5,"answers":{"3":1}},"parabola":{"step":4,"answers":{"2":1}},"xor":{"step":3,"answers":{"1":1}},"vanishing":{"step":5,"answers":{"3":1}},"dying-relu":{"step":5,"answers":{"3":1}},"maxout":{"step":2,"answers":{"0":1}},"unusual-units":{"step":2,"answers":{"0":1}},"fair-contest":{"step":2,"answers":{"0":1}},"output-and-loss":{"step":2,"answers":{"0":1}},"overfitting":{"step":2,"answers":{"0":1}}}}';
/** The step that it was left at, and the prediction. */
const LEFT_AT = {
  "one-neuron": [6, "Right"],
  linear: [5, "A few straight pieces"],
  circle: [6, "Only with a lucky seed"],
  parabola: [5, "A little"],
  xor: [4, "Sigmoid"],
  vanishing: [6, "No, it will learn"],
  "dying-relu": [6, "The slope"],
  maxout: [3, "Only from some starts"],
  "unusual-units": [3, "Two"],
  "fair-contest": [3, "Not yet"],
  "output-and-loss": [3, "Hardly at all"],
  overfitting: [3, "Fall, then level off"],
};

pageTest("each course lists its lessons, with a picture on every card", { url: null }, async (ui, page) => {
  const requests = [];
  page.on("request", (request) => requests.push(/mlp-playground-[\w-]+\.js/.exec(request.url())?.[0] ?? []));
  await ui.goto(`${SITE}#view=lessons`);
  assert.deepEqual(
    await page.locator(".contents h3").allInnerTexts(),
    COURSES.map(({ title }) => title),
  );
  const lists = await page.locator(".contents ol").evaluateAll((all) => all.map(({ children }) => children.length));
  assert.deepEqual(
    lists,
    COURSES.map(({ lessons }) => lessons.length),
  );
  assert.deepEqual(
    await page.locator(".contents .summary").allInnerTexts(),
    LESSONS.map(({ summary }) => summary),
  );

  // Blank pictures would all be the same.
  const pictures = () => page.locator(".contents canvas").evaluateAll((all) => all.map((one) => one.toDataURL()));
  await ui.until((element) => {
    const last = [...element.shadowRoot.querySelectorAll(".contents canvas")].at(-1);
    return last.getContext("2d").getImageData(0, 0, 50, 50).data.some(Boolean);
  });
  const light = await pictures();
  const blank = await page.evaluate(() =>
    Object.assign(document.createElement("canvas"), { width: 96, height: 96 }).toDataURL(),
  );
  assert.equal(new Set([...light, blank]).size, LESSONS.length + 1);
  await ui.click("Use the dark theme");
  assert.deepEqual(
    (await pictures()).filter((picture) => light.includes(picture)),
    [],
  );
  assert.deepEqual(requests.flat(), [FILE]);
});

const OLD_PROGRESS = {
  url: null,
  prepare: (page) =>
    page.addInitScript((stored) => {
      localStorage["mlp-playground.lessons"] ??= stored;
    }, STORED),
};
pageTest(
  "with the script alone, the lessons of version 0.1.0 resume where it left them",
  OLD_PROGRESS,
  async (ui, page) => {
    const { path } = workspace({ after });
    for (const name of ["index.html", "mlp-playground.js"]) copyFileSync(new URL(name, SITE), path(name));
    const site = pathToFileURL(path("index.html"));
    for (const [name, [step, prediction]] of Object.entries(LEFT_AT)) {
      await ui.goto(`${site}#view=lessons&lesson=${name}`);
      await page.getByText(`Step ${step} of`).waitFor();
      await page.getByText(`You predicted: ${prediction}`).waitFor();
      assert.equal(await page.locator(".notice.error").count(), 0, name);
    }
    await ui.click("All lessons");
    const finished = await page.locator(".done b").allInnerTexts();
    assert.deepEqual(
      finished.map((words) => words.replace(/^\d+ | Finished$/g, "")),
      ["A curve from corners", "Overfitting", "Maxout"],
    );
    assert.equal(await page.getByRole("alert").count(), 0);

    await ui.click(/Backpropagation/);
    assert.match(await page.getByRole("alert").innerText(), /This lesson needs the file mlp-playground-courses\.js/);
    copyFileSync(new URL(FILE, SITE), path(FILE));
    await ui.click("Try again");
    await page.getByText("Step 1 of").waitFor();
  },
);

pageTest(
  "a packed lesson of the side file holds all that it needs, and an exercise does not hold that file",
  { url: null },
  async (ui, page) => {
    const { path } = workspace({ after });
    const pack = (link, name) => {
      execFileSync(process.execPath, [COMMAND, "pack", `${SITE}#${link}`, "--hide", "header", "--out", path(name)]);
      return readFileSync(path(name), "utf8").includes("This network has no hidden layer");
    };
    assert.deepEqual([pack("lesson=digits", "digits.html"), pack("view=train", "train.html")], [true, false]);
    await ui.goto(pathToFileURL(path("digits.html")).href);
    await ui.click("Step 3: What happened");
    await liveEpochIs(ui, 10);
    await page.locator(".picture-wall").waitFor();
    assert.equal(await page.locator(".notice.error").count(), 0);
  },
);

pageTest(
  "the instructions for typing an activation can be followed",
  { url: `${SITE}#lesson=invent&step=2` },
  async (ui, page) => {
    await ui.click(/^Activation of layer 1/);
    await page.getByRole("textbox").fill("z^2");
    await page.keyboard.press("Enter");
    await page.keyboard.press("Escape");
    await ui.click("Play");
    await ui.until((element) => element.shadowRoot.querySelector("mlp-playground").metrics?.testAccuracy === 1);
  },
);
