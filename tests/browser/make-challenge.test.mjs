import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import { checkChallenge, readLink, writeLink } from "mlp-playground";
import { assertAccessible } from "./accessible.mjs";
import { Playground, pageTests, SITE } from "./support.mjs";
import { choose, downloadMarks, example, saved, sees, teach } from "./teacher.mjs";

const pageTest = pageTests();
const WEAK = { experiment: { layers: [{ units: 1 }] } };

/** The playground inside the maker. */
const studentView = (page) => Object.assign(new Playground(page), { element: page.locator(".trial mlp-playground") });

async function solve(ui, student) {
  await student.type("Units in layer 1", "7");
  await sees(ui, "Your solution passes.");
}

async function handedOutLink(ui) {
  await ui.click("Hand out");
  await ui.until((element) => element.shadowRoot.querySelector("dialog textarea").value);
  return ui.field("Link").inputValue();
}

pageTest("the page alone leads from a run to a class's marks", WEAK, async (ui, page) => {
  await teach(ui, "Make a challenge");
  await ui.type("Title", "Enclose <the> circle");
  await ui.type("Hidden units", "7");
  await sees(ui, "The starting point does not pass.");
  await solve(ui, studentView(page));
  await ui.click("Hand out");
  await ui.click("HTML file");
  const { name, bytes } = await saved(ui, "Download HTML file");
  assert.equal(name, "enclose-the-circle.html");
  await page.keyboard.press("Escape");

  const folder = mkdtempSync(join(tmpdir(), "challenge-"));
  const answers = {};
  try {
    writeFileSync(join(folder, name), bytes);
    for (const [who, units] of Object.entries({ "Ada Lovelace": 5, "Bo Li": 8 })) {
      const student = new Playground(await page.context().newPage());
      await student.goto(pathToFileURL(join(folder, name)).href);
      assert.equal((await student.experiment()).layers[0].units, 1);
      assert.equal(await student.button("Teach").count(), 0);
      await student.type("Units in layer 1", String(units));
      await student.click("Hand in");
      await student.type("Your name", who);
      await student.type("Why does your answer work?", `${units} lines close a shape.`);
      const file = await saved(student, "Save as a file");
      answers[file.name] = file.bytes;
      await student.page.close();
    }
  } finally {
    rmSync(folder, { recursive: true });
  }

  await teach(ui, "Mark answers");
  await choose(ui, "Choose files or a zip…", answers);
  await sees(ui, "2 students: 1 passed, 1 failed.");
  assert.deepEqual(
    (await downloadMarks(ui)).map(({ reason: _, ...row }) => Object.values(row)),
    [
      ["Ada Lovelace", "ada-lovelace-answer.json", "pass", "1", "5 lines close a shape."],
      ["Bo Li", "bo-li-answer.json", "fail", "0", "8 lines close a shape."],
    ],
  );
});

pageTest(
  "the draft and its solution survive a reload, and the solution is in nothing handed out",
  WEAK,
  async (ui, page) => {
    await ui.steps(3);
    await ui.field("Learning rate").selectOption("0.01");
    await teach(ui, "Make a challenge");
    await solve(ui, studentView(page));
    await ui.type("Instructions", "Close the shape.");
    await ui.type("Epochs", "400");
    await sees(ui, "Your solution passes.");
    await page.reload();
    await sees(ui, "Your solution passes.");
    assert.equal(await ui.field("Instructions").inputValue(), "Close the shape.");
    assert.equal((await studentView(page).experiment()).layers[0].units, 7);

    const challenge = JSON.parse((await saved(ui, "Save as a file")).bytes);
    const { layers, optimizer, changes } = challenge.experiment;
    assert.deepEqual([layers[0].units, optimizer.learningRate, changes, challenge.epochs], [1, 0.01, undefined, 400]);
    assert.deepEqual((await readLink(await handedOutLink(ui))).setup, { challenge });
    await ui.click("Iframe");
    assert.deepEqual((await readLink(/src="(.*?)"/.exec(await ui.field("Iframe").inputValue())[1])).setup, {
      challenge,
    });
    await ui.click("SCORM");
    const zip = (await saved(ui, "Download SCORM zip")).bytes;
    const element = /<mlp-playground standalone[^>]*/.exec(Buffer.from(unzipSync(zip)["index.html"]))[0];
    assert.deepEqual(
      element.match(/\s\w+=/g).map((name) => name.trim()),
      ["challenge="],
    );

    await page.keyboard.press("Escape");
    await ui.click("New");
    await choose(ui, "Open a challenge…", { "task.zip": zip });
    await sees(ui, "You have not solved it yet.");
    await sees(ui, "Opened task.zip.");
    assert.equal(await ui.field("Epochs").inputValue(), "400");
  },
);

pageTest("a run that passes already is said to, and becomes the solution once it is weakened", {}, async (ui, page) => {
  await teach(ui, "Make a challenge");
  await sees(ui, "The starting point already passes");
  await studentView(page).type("Units in layer 1", "1");
  await sees(ui, "Your solution does not pass.");
  await ui.click("Make these settings the starting point");
  await sees(ui, "The starting point does not pass.");
  await sees(ui, "Your solution passes.");
  await ui.click("Undo");
  await sees(ui, "The starting point already passes");
});

pageTest("rules that the core refuses are named, kept, and cannot be handed out", WEAK, async (ui) => {
  await teach(ui, "Make a challenge");
  await ui.type("To pass on", "9");
  await sees(ui, /^Seeds to pass on: expected/);
  assert.ok(await ui.button("Hand out").isDisabled());
  await ui.type("To pass on", "5");
  await sees(ui, "The starting point does not pass.");
  assert.ok(await ui.button("Hand out").isEnabled());
});

const inputs = Array.from({ length: 200 }, (_, row) => [Math.sin(row), Math.cos(3 * row)]);
const table = { kind: "table", inputs, targets: inputs.map(([x, y]) => Number(x * x + y * y > 1)) };

for (const data of [{ kind: "circle" }, table]) {
  const options = { experiment: { ...WEAK.experiment, data } };
  pageTest(`the test rows of a ${data.kind} stay out of sight until Check`, options, async (ui, page) => {
    await teach(ui, "Make a challenge");
    await ui.element.getByRole("spinbutton", { name: "At least, %" }).fill("85");
    await solve(ui, studentView(page));
    await ui.field("Keep the test rows out of sight").check();
    await sees(ui, "The test rows are out of sight.");
    await sees(ui, "Your solution passes.");
    const link = await handedOutLink(ui);
    const { challenge } = (await readLink(link)).setup;

    const student = new Playground(await page.context().newPage());
    await student.goto(link);
    await student.type("Units in layer 1", "7");
    await student.steps(3);
    await student.page.reload();
    await student.steps(3);
    const { testLoss, testAccuracy } = await student.metrics();
    assert.deepEqual([testLoss, testAccuracy], [null, null]);
    assert.equal(await student.element.getByRole("button", { name: /^\d+ test$/ }).count(), 0);
    await student.click("Check");
    await sees(student, /Seed 1 was checked on them\. .*test accuracy \d/);
    await sees(student, /^Solved$/);
    await student.click("Seed 2: met");
    assert.equal((await student.metrics()).testLoss, null);
    await student.click("Hand in");
    const answer = JSON.parse((await saved(student, "Save as a file")).bytes);
    assert.equal(answer.data.targets, undefined);
    assert.equal((await checkChallenge(challenge, answer)).passed, true);
  });
}

pageTest("each example opens as a draft that grades as it does", {}, async (ui) => {
  await teach(ui, "Make a challenge");
  for (const name of ["right-features", "two-units", "xor-by-hand"]) {
    await choose(ui, "Open a challenge…", { [`${name}.json`]: example(name) });
    await sees(ui, `Opened ${name}.json.`);
    const draft = JSON.parse((await saved(ui, "Save as a file")).bytes);
    const solution = example(`solutions/${name}`);
    assert.deepEqual(await checkChallenge(draft, solution), await checkChallenge(example(name), solution));
  }
});

const forStudents = { url: SITE + (await writeLink({ hide: ["views"] })) };
pageTest("a page that hides the other views has no Teach", forStudents, async (ui) => {
  assert.equal(await ui.button("Teach").count(), 0);
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 320],
]) {
  const screen = { ...WEAK, colorScheme, viewport: { width, height: 720 } };
  pageTest(`the maker and Hand out pass axe, ${colorScheme} and ${width} px wide`, screen, async (ui, page) => {
    await teach(ui, "Make a challenge");
    await sees(ui, "The starting point does not pass.");
    await assertAccessible(page);
    await ui.click("Hand out");
    await assertAccessible(page, "dialog");
  });
}

pageTest("two tabs edit one draft, and neither undoes the other's work", WEAK, async (ui, page) => {
  await teach(ui, "Make a challenge");
  await ui.type("Title", "First");
  const other = new Playground(await page.context().newPage());
  await other.goto(page.url());
  await other.type("Instructions", "From the other tab.");
  await sees(ui, "From the other tab.");
  await solve(ui, studentView(page));
  await sees(other, "Your solution passes.");
  const { title, instructions } = JSON.parse((await saved(ui, "Save as a file")).bytes);
  assert.deepEqual([title, instructions], ["First", "From the other tab."]);
});

pageTest("a challenge that was handed out can be marked by after the next is begun", WEAK, async (ui, page) => {
  await teach(ui, "Make a challenge");
  await ui.type("Title", "Week 1");
  await handedOutLink(ui);
  await page.keyboard.press("Escape");
  await ui.click("New");
  await ui.type("Title", "Week 2");
  await teach(ui, "Mark answers");
  await page.waitForURL(/view=mark/);
  await page.reload();
  await ui.field("Earlier challenges").selectOption({ index: 1 });
  await choose(ui, "Choose files or a zip…", { "ada.json": { layers: [{ units: 7 }] } });
  await sees(ui, "1 student: 1 passed.");
  await ui.click("Clear");
  assert.match(await ui.element.getByRole("region", { name: "The challenge" }).locator("b").innerText(), /Week 1/);
});

pageTest("a draft whose rules are refused is kept for later, but is not offered for marking", WEAK, async (ui) => {
  const earlier = () => ui.field("Earlier challenges").locator("option").allInnerTexts();
  await teach(ui, "Make a challenge");
  await ui.type("Title", "Whole");
  await ui.click("New");
  await ui.type("Title", "Unfinished");
  await ui.type("To pass on", "9");
  await ui.click("New");
  assert.match(`${await earlier()}`, /Unfinished.*Whole/);
  await teach(ui, "Mark answers");
  await sees(ui, "Or paste links, one on each line");
  assert.match(`${await earlier()}`, /^Earlier challenges,Whole/);
});

const LARGE = { experiment: { data: { kind: "sine", count: 50_000 }, layers: [{ units: 64 }, { units: 64 }] } };

pageTest("a large run begins with a budget that can be checked, and a goal that suits it", LARGE, async (ui) => {
  await teach(ui, "Make a challenge");
  const { goal, epochs, seeds } = JSON.parse((await saved(ui, "Save as a file")).bytes);
  assert.deepEqual([goal, epochs, seeds], [{ testLoss: 0.01 }, 5, 1]);
});
