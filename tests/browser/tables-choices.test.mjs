import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { readTable } from "mlp-playground";
import { after } from "../node/support.mjs";
import { TWO_TABLES } from "../node/workbooks.mjs";
import { assertAccessibleInBothThemes, pick, previewFile, summary, useTable } from "./own-data.mjs";
import { linkTo, pageTests, SITE } from "./support.mjs";

const test = pageTests();
const SIDE_FILE = "mlp-playground-workbooks.js";
const csv = (header, count, row) => [header, ...Array.from({ length: count }, (_, at) => row(at))].join("\n");
const alert = (ui) => ui.element.getByRole("alert").innerText();
const shows = (ui, text) => ui.element.locator(".table-dialog").getByText(text).first().waitFor();

async function download(ui, button) {
  const [file] = await Promise.all([ui.page.waitForEvent("download"), ui.button(button).click()]);
  return readFileSync(await file.path());
}

test("numbers in doubt are shown both ways, and the message names the control", {}, async (ui, page) => {
  await previewFile(ui, "rents.tsv", "area\trent\n40\t480 €\n114\t1.388 €\n51\t642 €");
  assert.match(await alert(ui), /choose the decimal mark under “Decimal mark”\.$/);
  await shows(ui, "→ 1.388 or 1388");
  await assertAccessibleInBothThemes(page);
  await ui.field("Decimal mark").selectOption(",");
  await shows(ui, /^→ 1388$/);
  assert.deepEqual((await useTable(ui)).targets, [480, 1388, 642]);
});

test("merged spellings are named, and can be kept apart", {}, async (ui) => {
  await previewFile(
    ui,
    "pets.csv",
    csv("x,pet", 9, (at) => [at * 1.5, ["cat", "Cat", "dog"][at % 3]]),
  );
  await shows(ui, /"cat", "Cat" are merged/);
  await ui.field("Spellings").selectOption("keep");
  await shows(ui, /are kept apart/);
  assert.deepEqual((await useTable(ui)).classes, ["Cat", "cat", "dog"]);
});

test("typed cells are read, and are still there to be edited", {}, async (ui, page) => {
  await ui.click("Table");
  await ui.field("Paste cells").focus();
  await page.keyboard.type("mass,pet\n3.5,cat\n21,cat");
  await ui.click("Read these cells");
  assert.match(await alert(ui), /same in every row/);
  await ui.click("Edit the cells");
  await ui.field("Paste cells").press("ControlOrMeta+End");
  await page.keyboard.type("\n30,dog");
  await ui.click("Read these cells");
  assert.deepEqual((await useTable(ui)).inputs, [[3.5], [21], [30]]);
});

test(
  "a workbook's reader is loaded when needed, and its sheets can be chosen, after a reload too",
  {},
  async (ui, page) => {
    const requests = [];
    page.on("request", (request) => request.url().includes(SIDE_FILE) && requests.push(request));
    await previewFile(ui, "clean.csv");
    await useTable(ui);
    assert.equal(requests.length, 0);
    await previewFile(ui, "survey.xlsx", TWO_TABLES);
    assert.equal(await summary(ui), "4 rows · 1 input · 2 classes");
    await ui.field("Sheet").selectOption("Rents");
    await shows(ui, "3 rows");
    assert.deepEqual([(await useTable(ui)).targets, requests.length], [[934, 1.388, 642], 1]);
    await page.waitForFunction(() => sessionStorage.length >= 2);
    await page.reload();
    await ui.settled();
    await ui.click("Columns");
    await shows(ui, "3 rows");
    assert.equal(await ui.field("Sheet").inputValue(), "Rents");
  },
);

test("a missing side file is named, and a packed page holds it", {}, async (ui, page) => {
  const folder = mkdtempSync(join(tmpdir(), "side-"));
  const open = (name) => ui.goto(pathToFileURL(join(folder, name)).href);
  const pack = async (name) => {
    await ui.click("Share");
    writeFileSync(join(folder, name), await download(ui, "Download HTML file"));
    await page.keyboard.press("Escape");
  };
  try {
    for (const name of ["index.html", "mlp-playground.js"]) copyFileSync(new URL(name, SITE), join(folder, name));
    await open("index.html");
    await previewFile(ui, "survey.xlsx", TWO_TABLES);
    assert.match(await alert(ui), /needs the file mlp-playground-workbooks\.js\. Copy it .* beside mlp-playground\.js/);

    copyFileSync(new URL(SIDE_FILE, SITE), join(folder, SIDE_FILE));
    await ui.click("Another table");
    await pick(ui, "Choose a file", "survey.xlsx", TWO_TABLES);
    await useTable(ui);
    await ui.goto(SITE);
    await pack("whole.html");
    rmSync(join(folder, SIDE_FILE));
    await open("whole.html");
    await previewFile(ui, "survey.xlsx", TWO_TABLES);
    assert.match(await summary(ui), /^4 rows/);
  } finally {
    rmSync(folder, { recursive: true });
  }
});

const GAPPED = csv("mass,age,pet", 30, (at) => [at % 3 ? at * 1.5 : "", (at * 7) % 11, at % 2 ? "cat" : "dog"]);

test(
  "gaps are filled or dropped as chosen, and the page trains on them as Node does, after a reload too",
  {},
  async (ui, page) => {
    await previewFile(ui, "gaps.csv", GAPPED);
    await shows(ui, "Gaps are filled in 10 of 30 rows");
    await ui.field("Rows with gaps").selectOption("drop");
    await shows(ui, "10 rows dropped");
    await ui.field("Rows with gaps").selectOption("fill");
    await shows(ui, /^30 rows/);
    const { inputs } = (await readTable(GAPPED)).data;
    assert.deepEqual((await useTable(ui)).inputs, inputs);
    await page.waitForURL(/experiment=/);
    await page.reload();
    await ui.settled();
    await ui.steps(3);
    const experiment = await ui.experiment();
    assert.deepEqual(experiment.data.inputs, inputs);
    assert.equal((await ui.metrics()).trainLoss, (await after(3, experiment)).trainLoss);
  },
);

test("a table with gaps that is too large for a link is kept with them", {}, async (ui, page) => {
  const text = csv("a,b,y", 6000, (at) => [at % 3 ? Math.sin(at) : "", Math.cos(at), at % 2]);
  await previewFile(ui, "large.csv", text);
  await useTable(ui);
  await page.waitForURL(/#kept=/);
  await page.reload();
  await ui.settled();
  assert.deepEqual((await ui.experiment()).data.inputs, (await readTable(text)).data.inputs);
});

const OWN_SPLIT = csv("a,split,y", 20, (at) => [at * 1.5, ["train", "train", "test", "validation"][at % 4], at % 3]);

test("a file's own split takes the place of the test share, and can be turned off", {}, async (ui) => {
  await previewFile(ui, "clean.csv");
  await useTable(ui);
  await previewFile(ui, "own.csv", OWN_SPLIT);
  const own = await useTable(ui);
  assert.deepEqual([own.split.slice(1, 4), own.testFraction], [["train", "test", "validation"], 0.25]);
  await ui.click("Columns");
  await ui.field("Split as the file says").uncheck();
  await ui.element.getByText("The rows are split as").waitFor({ state: "detached" });
  const random = await useTable(ui);
  assert.deepEqual([random.split, random.testFraction], [undefined, 0.2]);
});

test("a locked test share holds against a file's own split", {
  url: `${linkTo({ data: { testFraction: 0.3 } })}&lock=testFraction`,
}, async (ui) => {
  await previewFile(ui, "own.csv", OWN_SPLIT);
  await summary(ui);
  assert.doesNotMatch(await ui.element.locator(".table-dialog").innerText(), /split as/i);
  const { split, testFraction } = await useTable(ui);
  assert.deepEqual([split, testFraction], [undefined, 0.3]);
});
