import assert from "node:assert/strict";
import { catalog, writeLink } from "mlp-playground";
import { OWN_LESSON } from "../lessons.mjs";
import { assertAccessible } from "./accessible.mjs";
import { liveEpochIs, liveOf } from "./lesson-support.mjs";
import { pageTests, SITE } from "./support.mjs";

const pageTest = pageTests();
const at = async (lesson, step) => ({ url: SITE + (await writeLink({ lesson, step })) });

pageTest("a teacher's lesson asks, stops, points and sets a challenge", await at(OWN_LESSON), async (ui, page) => {
  assert.equal(await page.locator(".guide h2").innerText(), OWN_LESSON.title);
  await ui.click("A line");
  assert.match(await page.locator(".feedback").innerText(), /Not quite\.\s+Each unit bends/);

  await ui.click("Next");
  assert.deepEqual(await page.locator("[data-lit]").allInnerTexts(), ["Play"]);
  await ui.speed("turbo");
  await ui.click("Play");
  await liveEpochIs(ui, 12);
  await ui.click("Play");
  await ui.until((element) => element.shadowRoot.querySelector("mlp-playground").metrics.epoch > 12);

  await ui.click("Next");
  await page.locator(".words li math").waitFor();
  assert.equal(await page.locator(".tex").evaluate((formula) => getComputedStyle(formula).display), "inline");
  assert.equal(await page.locator("[data-lit]").count(), 0);
  await assertAccessible(page);

  await ui.click("Next");
  await ui.button("Check").waitFor();
  assert.equal(await ui.button("Hand in").count(), 0);
  for (const name of ["x₁²", "x₂²", "x₁", "x₂", "Check"]) await ui.click(name);
  await page.getByText("Your best score here is 100%.").waitFor();
  await page.reload();
  await page.getByText("Your best score here is 100%.").waitFor();
  assert.deepEqual(await liveOf(page).evaluate((live) => live.ready.then(() => live.experiment.features)), [
    "x1^2",
    "x2^2",
  ]);
});

pageTest("a step that follows a stop opens at that epoch", await at(OWN_LESSON, 3), (ui) => liveEpochIs(ui, 12));

const names = (await catalog()).controls.filter(({ name, parent }) => ![name, parent].includes("header"));
const pointed = names.map(({ name }) => name).filter((name) => !/^(comparePlan|units([2-9]|\d\d))$/.test(name));
const everyControl = {
  experiment: { optimizer: { kind: "adam" } },
  steps: pointed.map((name) => ({ point: [name] })),
};
pageTest("whatever a step points at is lit up", await at(everyControl), async (ui, page) => {
  const dark = [];
  for (const name of pointed) {
    await liveOf(page).evaluate((live) => live.ready);
    if ((await page.locator("[data-lit]:visible").count()) === 0) dark.push(name);
    await ui.click(/^(Next|Finish)$/);
  }
  assert.deepEqual(dark, []);
});

const MARKUP = [
  "<img src=https://example.com/a.png onerror=alert(1)> <script>alert(1)</script>",
  "![picture](https://example.com/b.png) [run](javascript:alert(1)) [data](data:text/html,x)",
  "$\\href{javascript:alert(1)}{x}$ $\\includegraphics{https://example.com/c.png}$ $\\frac{1$",
  "It costs $5 or $6. 这是*「重点」*内容, 2 * 3 * 4 and [a *good* link](https://example.com/?a=1&b=2).",
  "اضغط على *تشغيل* ثم $w_1 x$.",
];
pageTest("a step's text runs nothing and fetches nothing", await at({ steps: [{ text: MARKUP }] }), async (_, page) => {
  const words = page.locator(".words");
  await words.locator("math").first().waitFor();
  assert.equal(await words.locator("img, script, [onerror], [src], mglyph").count(), 0);
  assert.deepEqual(await words.locator("[href]").evaluateAll((all) => all.map((one) => one.getAttribute("href"))), [
    "https://example.com/a.png",
    "https://example.com/b.png",
    "https://example.com/?a=1&b=2",
  ]);
  assert.deepEqual(await words.locator("b").allInnerTexts(), ["「重点」", "good", "تشغيل"]);
  for (const kept of [MARKUP[0], "$5 or $6", "2 * 3 * 4", "\\frac{1"]) {
    assert.ok((await words.innerText()).includes(kept), kept);
  }
  const directions = await words.locator("p").evaluateAll((all) => all.map((one) => getComputedStyle(one).direction));
  assert.deepEqual(directions, ["ltr", "ltr", "ltr", "ltr", "rtl"]);
});

pageTest("a lesson opens from a file, and a bad file changes nothing", {}, async (ui, page) => {
  await ui.click("Lessons");
  const choose = async (lesson) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), ui.click("Open a lesson file")]);
    await chooser.setFiles({ name: "l.json", mimeType: "text/plain", buffer: Buffer.from(JSON.stringify(lesson)) });
  };
  await choose({ steps: [{ stopAt: "soon" }] });
  await page.getByText(/l\.json could not be opened: lesson\.steps\[0\]\.stopAt/).waitFor();
  await choose(OWN_LESSON);
  await ui.click("Next");
  await page.waitForURL(/step=2/);
  await page.reload();
  await page.getByText("Step 2 of 5").waitFor();
});

pageTest("the element takes a lesson and its step as attributes", {}, async (ui, page) => {
  await page.locator("main").evaluate((main, lesson) => {
    main.innerHTML = '<mlp-playground step="5" hide="header"></mlp-playground>';
    main.firstChild.setAttribute("lesson", lesson);
  }, JSON.stringify(OWN_LESSON));
  await page.getByRole("heading", { name: "Well done" }).waitFor();
  await ui.element.evaluate((element) => element.setAttribute("lesson", '{"steps": 1}'));
  await page.getByText(/lesson was refused: lesson\.steps/).waitFor();
  await ui.element.evaluate((element) => element.setAttribute("lesson", "xor"));
  await page.getByText("Step 1 of").waitFor();
});
