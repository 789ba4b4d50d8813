import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { writeLink } from "mlp-playground";
import { workspace } from "../node/command-support.mjs";
import { anchor, moodleText, oversized, PDF, zipOf } from "../node/downloads.mjs";
import { assertAccessible } from "./accessible.mjs";
import { pageTests, SITE } from "./support.mjs";
import { choose, downloadMarks, example, saved, sees, teach } from "./teacher.mjs";

const pageTest = pageTests();
const url = `${SITE}#view=mark`;
const challenge = example("right-features");
const using = (features, words) => ({ ...words, ...challenge.experiment, features });
const right = (words) => using(["x1^2", "x2^2"], words);
const linkTo = async (experiment) => `https://example.org/${await writeLink({ challenge, experiment })}`;

const MARKUP = '=1+1 <img src="https://example.org/x">';
const CLASS = zipOf({
  "Ada Lovelace_11_assignsubmission_file/a.json": right({ explanation: MARKUP }),
  "Bo Li_12_assignsubmission_file/b.json": using(["x1"]),
  "Cy_13_assignsubmission_file/scan.pdf": PDF,
  "Zoë 王_14_assignsubmission_onlinetext/onlinetext.html": moodleText(`<p>Mine: ${anchor(await linkTo(right()))}</p>`),
});
const TALLY = "4 students: 2 passed, 1 failed, 1 unreadable.";
const { start, path } = workspace({ after }, { "task.json": challenge });
writeFileSync(path("class.zip"), CLASS);

async function mark(ui, files, task = challenge) {
  await choose(ui, "Open a challenge…", { "task.json": task });
  await sees(ui, task.title);
  await choose(ui, "Choose files or a zip…", files);
}

async function drop(page, files) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await browser.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
}

const rowOf = (ui, student) =>
  ui.element.getByRole("row").filter({ has: ui.page.getByRole("rowheader", { name: student }) });

pageTest("Moodle's zip gives the sheet that the command gives, and students' text stays text", { url }, async (ui) => {
  await mark(ui, { "class.zip": CLASS });
  await sees(ui, TALLY);
  const ada = await rowOf(ui, "Ada Lovelace").innerText();
  assert.ok(ada.includes(MARKUP) && ada.includes("Identical to the answer of Zoë 王"), ada);
  assert.match(await rowOf(ui, "Cy").innerText(), /^[^%]*Unreadable[^%]*$/);
  const { name, bytes } = await saved(ui, "Download CSV");
  assert.match(name, /-marks\.csv$/);
  assert.equal(String(bytes), `\ufeff${(await start("check", "task.json", "class.zip", "--csv").ended).stdout}`);
});

pageTest("the gradebook outlives a student's run, Back, a reload and a slip", { url }, async (ui, page) => {
  await mark(ui, { "class.zip": CLASS });
  for (const back of [() => ui.click("Back to the marks"), () => page.goBack()]) {
    await sees(ui, TALLY);
    await ui.click("Open run of Bo Li");
    await page.waitForURL(/challenge=/);
    await ui.until(({ metrics }, epoch) => metrics?.epoch === epoch, challenge.epochs);
    assert.deepEqual((await ui.experiment()).features, ["x1"]);
    await back();
  }
  await page.waitForURL(/view=mark/);
  await page.reload();
  await sees(ui, TALLY);
  await choose(ui, "Choose files or a zip…", { "Bo Li_12_assignsubmission_file_next-week.json": right() });
  await sees(ui, "4 students: 3 passed, 1 unreadable.");
  await ui.click("Undo");
  await sees(ui, TALLY);
  for (const slip of ["Remove Cy", "Clear"]) {
    await ui.click(slip);
    assert.equal(await rowOf(ui, "Cy").count(), 0);
    await ui.click("Undo");
    await sees(ui, TALLY);
  }
});

pageTest("a folder, dropped files and pasted links add up, and a bad zip spoils none", { url }, async (ui, page) => {
  await ui.field("Or paste links, one on each line").fill(await linkTo());
  await ui.click("Mark these links");
  await sees(ui, challenge.title);

  for (const [student, answer] of Object.entries({ Ada: right(), Bo: using(["x2"]) })) {
    mkdirSync(path(`week/${student}`), { recursive: true });
    writeFileSync(path(`week/${student}/answer.json`), JSON.stringify(answer));
  }
  await choose(ui, "Choose a folder…", path("week"));
  await sees(ui, "2 students");
  await ui
    .field("Or paste links, one on each line")
    .fill(`Cy: ${await linkTo(right())}\n${await linkTo(right({ student: "Di" }))}`);
  await ui.click("Mark these links");
  await sees(ui, "4 students");

  mkdirSync(path("late"));
  writeFileSync(path("late/ed.json"), JSON.stringify(right()));
  writeFileSync(path("huge.zip"), oversized());
  await drop(page, [path("late"), path("huge.zip")]);
  await sees(ui, "6 students");
  assert.deepEqual(
    (await downloadMarks(ui)).map(({ student, result }) => `${student} ${result}`),
    ["Ada pass", "Bo fail", "Cy pass", "Di pass", "huge unreadable", "late pass"],
  );
});

const withoutHandles = {
  url: "http://localhost/index.html#view=mark",
  async prepare(page) {
    await page.addInitScript(() => delete DataTransferItem.prototype.getAsFileSystemHandle);
    await page.route("**/*", (route) =>
      route.fulfill({ path: fileURLToPath(new URL(basename(route.request().url()), SITE)) }),
    );
  },
};
pageTest("a dropped folder is read whole by a browser that has no file handles", withoutHandles, async (ui, page) => {
  mkdirSync(path("large/inner"), { recursive: true });
  for (let at = 0; at < 120; at++) writeFileSync(path(`large/inner/${at}.json`), JSON.stringify(right()));
  await choose(ui, "Open a challenge…", { "task.json": challenge });
  await sees(ui, challenge.title);
  await drop(page, [path("large")]);
  await sees(ui, "120 students: 120 passed.");
});

pageTest("marking shows its progress, can be cancelled, and starts anew for another challenge", { url }, async (ui) => {
  await mark(ui, { "class.zip": CLASS }, { ...challenge, title: "Endless", epochs: 1e6, atEnd: true });
  await ui.element.getByRole("progressbar", { name: "Students marked" }).waitFor();
  await sees(ui, "1 of 4");
  await ui.click("Cancel");
  await sees(ui, "4 students: 1 unreadable, 3 not marked yet.");
  await ui.workers(1);
  assert.ok(await ui.button("Download CSV").isDisabled());
  await ui.click("Mark the rest");
  await choose(ui, "Open a challenge…", { "task.json": challenge });
  await sees(ui, TALLY);
});

pageTest("answers are not marked by a challenge that a student brings", { url }, async (ui) => {
  await choose(ui, "Choose files or a zip…", { "ada.txt": await linkTo(right()) });
  await sees(ui, "First open the challenge that these are answers to.");
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 320],
]) {
  const screen = { url, colorScheme, viewport: { width, height: 720 } };
  pageTest(`the gradebook passes axe, ${colorScheme} and ${width} px wide`, screen, async (ui, page) => {
    await mark(ui, { "class.zip": CLASS });
    await sees(ui, TALLY);
    await assertAccessible(page);
  });
}

pageTest("an offer to undo waits in the view that it is about", {}, async (ui) => {
  await teach(ui, "Make a challenge");
  await ui.type("Title", "Week 1");
  await ui.click("New");
  await teach(ui, "Mark answers");
  assert.equal(await ui.button("Undo").count(), 0);
  await teach(ui, "Make a challenge");
  await ui.click("Undo");
  assert.equal(await ui.field("Title").inputValue(), "Week 1");
});
