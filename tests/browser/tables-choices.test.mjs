import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { TWO_TABLES } from "../node/workbooks.mjs";
import { assertAccessibleInBothThemes, pick, previewFile, summary, useTable } from "./own-data.mjs";
import { pageTests, SITE } from "./support.mjs";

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
    page.on("request", (request) => request.url().endsWith(SIDE_FILE) && requests.push(request));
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

test("a missing side file is named, and a packed page holds it only once it has been used", {}, async (ui, page) => {
  const folder = mkdtempSync(join(tmpdir(), "side-"));
  const open = (name) => ui.goto(pathToFileURL(join(folder, name)).href);
  const pack = async (name) => {
    await ui.click("Share");
    writeFileSync(join(folder, name), await download(ui, "Download HTML file"));
    await page.keyboard.press("Escape");
  };
  try {
    await pack("plain.html");
    await open("plain.html");
    await previewFile(ui, "survey.xlsx", TWO_TABLES);
    assert.match(await alert(ui), /needs the file mlp-playground-workbooks\.js\. Copy it .* beside this page\./);

    copyFileSync(new URL(SIDE_FILE, SITE), join(folder, SIDE_FILE));
    await ui.click("Another table");
    await pick(ui, "Choose a file", "survey.xlsx", TWO_TABLES);
    await useTable(ui);
    await pack("whole.html");
    rmSync(join(folder, SIDE_FILE));
    await open("whole.html");
    await previewFile(ui, "survey.xlsx", TWO_TABLES);
    assert.match(await summary(ui), /^4 rows/);
  } finally {
    rmSync(folder, { recursive: true });
  }
});
