import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createTrainer, readLink, readTable, suggestExperiment } from "mlp-playground";
import {
  assertAccessibleInBothThemes,
  CLIPBOARD,
  drop,
  fixture,
  paste,
  previewFile,
  summary,
  useTable,
} from "./own-data.mjs";
import { linkTo, Playground, pageTests, SITE } from "./support.mjs";

const test = pageTests();
const PETS = fixture("clean.csv").toString();
const inNode = async (source, options) => (await suggestExperiment((await readTable(source, options)).data)).data;
const dialogs = (ui) => ui.element.locator("dialog").count();

test("the browser reads Windows-1252 and UTF-16 as Node does", {}, async (ui) => {
  // Every byte that Windows-1252 and Latin-1 disagree on.
  const high = Array.from({ length: 32 }, (_, at) => 0x80 + at);
  const bytes = Buffer.from([0x61, ...high, ...Buffer.from(",y\n1.5,p\n2.5,q\n")]);
  await previewFile(ui, "high.csv", bytes);
  const data = await useTable(ui);
  assert.deepEqual(data, await inNode(bytes));
  assert.equal(
    data.inputNames[0],
    await ui.page.evaluate((codes) => new TextDecoder("windows-1252").decode(new Uint8Array(codes)), [0x61, ...high]),
  );
  await previewFile(ui, "same-utf-16be.csv");
  assert.deepEqual(await useTable(ui), await inNode(PETS));
});

test("a file that is not Unicode offers other encodings, and Columns keeps the choice", {}, async (ui) => {
  const bytes = Buffer.from("\x8d\x7c\x95\x5c,y\n1.5,p\n2.5,q\n", "latin1");
  await previewFile(ui, "steel.csv", bytes);
  await ui.field("Encoding").selectOption("Japanese");
  await ui.element.getByRole("columnheader", { name: "鋼表" }).waitFor();
  assert.deepEqual((await useTable(ui)).inputNames, ["鋼表"]);
  await ui.click("Columns");
  await ui.element.getByRole("columnheader", { name: "鋼表" }).waitFor();
});

test("the preview says what was left out, and changes the target, the task and the columns", {}, async (ui, page) => {
  await previewFile(ui, "left-out.csv");
  assert.equal(await summary(ui), "4 rows · 1 input · 2 classes · 2 rows dropped for a missing cell");
  assert.match(await ui.element.locator(".left-out").innerText(), /PetId looks like IDs\..*born holds dates/);
  assert.equal((await ui.experiment()).data.kind, "circle");
  await assertAccessibleInBothThemes(page);
  await ui.field("Predict").selectOption({ label: "mass" });
  await summary(ui);
  await ui.field("row").check();
  await ui.field("species").uncheck();
  await ui.field("As").selectOption("classification");
  const options = { target: "mass", task: "classification", roles: { row: "input", species: "ignored" } };
  assert.deepEqual(await useTable(ui), await inNode(fixture("left-out.csv"), options));
  await ui.click("Columns");
  await ui.field("As").selectOption("regression");
  assert.deepEqual((await useTable(ui)).targets, [1.5, 2.5, 4.5, 5.5, 6.5]);
});

test("a refusal names its cause, leaves the run alone, and can be settled in the preview", {}, async (ui, page) => {
  await ui.steps(2);
  await drop(ui.element.locator(".network"), "book.xlsx", "PK\x03\x04rest");
  assert.match(await ui.element.getByRole("alert").innerText(), /workbook.*save the sheet as CSV/);
  await page.keyboard.press("Escape");
  assert.equal((await ui.metrics()).epoch, 2);
  await drop(ui.element.locator(".result"), "doubt.tsv", "1,234\ta\n2,345\tb");
  await ui.element.getByRole("alert").getByText("could have a decimal mark").waitFor();
  await ui.field("Decimal mark").selectOption(",");
  assert.deepEqual((await useTable(ui)).inputs, [[1.234], [2.345]]);
});

test("cells are pasted anywhere on the page, and the link carries them", CLIPBOARD, async (ui, page) => {
  await paste(page, PETS.replaceAll(",", "\t"));
  const data = await useTable(ui);
  assert.deepEqual(data, await inNode(PETS));
  await page.waitForURL(/experiment=/);
  await page.reload();
  await ui.settled();
  assert.deepEqual((await ui.experiment()).data, data);
});

test("an embedded element takes only its own drops and pastes, and none when locked", CLIPBOARD, async (ui, page) => {
  await page.evaluate(() => {
    document.body.innerHTML = "<button id=host>Host</button><mlp-playground></mlp-playground>";
  });
  await ui.settled();
  assert.equal(await drop(page.locator("#host"), "pets.csv", PETS), false);
  await page.locator("#host").click();
  await paste(page, PETS);
  assert.equal(await dialogs(ui), 0);

  await ui.click("Step");
  await paste(page, PETS);
  assert.equal(await summary(ui), "6 rows · 4 inputs · 2 classes");
  await ui.click("Close");

  for (const attribute of ["lock", "hide"]) {
    await ui.element.evaluate((element, name) => {
      element.removeAttribute("lock");
      element.setAttribute(name, "ownData");
      return element.ready;
    }, attribute);
    assert.equal(await drop(ui.element.locator(".result"), "pets.csv", PETS), false);
    await ui.click("Step");
    await paste(page, PETS);
    assert.equal(await dialogs(ui), 0);
  }
  await ui.click("Export");
  await ui.button("Recipe").waitFor();
  assert.equal(await ui.button("Open a file…").count(), 0);
});

test("iris has its credit, a slice that says so, and the core's confusion matrix", {}, async (ui, page) => {
  await ui.click("Table");
  await ui.element.getByText("R. A. Fisher (1936)").waitFor();
  await ui.click("Try iris");
  assert.equal(await summary(ui), "150 rows · 4 inputs · 3 classes");
  await useTable(ui);
  await ui.steps(3);
  await ui.element.getByText("A slice, with the other 2 inputs held at their means.").waitFor();
  await ui.element.getByRole("img", { name: "over petal length and petal width" }).waitFor();
  await ui.field("Up").selectOption({ label: "sepal width" });
  await ui.field("Across").selectOption({ label: "sepal width" });
  await ui.element.getByRole("img", { name: "over sepal width and petal length" }).waitFor();

  const trainer = await createTrainer(await ui.experiment());
  trainer.train(3);
  await ui.click("Confusion matrix");
  for (const [side, rows] of [
    ["train", "120 training"],
    ["test", "30 test"],
  ]) {
    await ui.click(side);
    await ui.element.getByText(`right out of ${rows} rows`).waitFor();
    const cells = await ui.element.locator(".confusion tbody td:not(.recall)").allInnerTexts();
    assert.deepEqual(cells.map(Number), trainer.outcomes(side).confusion.flat());
  }
  await assertAccessibleInBothThemes(page);
});

test("predicted against actual follows the run", {}, async (ui) => {
  const rows = Array.from({ length: 50 }, (_, row) => `${Math.sin(row)},${500 + 100 * Math.sin(row)}`);
  await drop(ui.element.locator(".data"), "prices.csv", `size,price\n${rows.join("\n")}`);
  await useTable(ui);
  await ui.click("Predicted v. actual");
  await ui.steps(4);
  const trainer = await createTrainer(await ui.experiment());
  trainer.train(4);
  const error = trainer.outcomes().regression.rootMeanSquare.toPrecision(3);
  await ui.element.getByRole("img", { name: `Predicted against actual price: RMSE ${error},` }).waitFor();
});

test("Columns changes only what was changed in it", {}, async (ui) => {
  await ui.click("Table");
  await ui.click("Try iris");
  await useTable(ui);
  await ui.field("Test share").fill("0.4");
  await ui.click("petal length");
  await ui.element.evaluate((element) => {
    const { experiment } = element;
    element.experiment = { ...experiment, data: { ...experiment.data, standardize: false } };
  });
  await ui.steps(3);
  const chosen = await ui.experiment();
  await ui.click("Columns");
  await useTable(ui);
  assert.deepEqual([await ui.experiment(), (await ui.metrics()).epoch, await dialogs(ui)], [chosen, 3, 0]);

  await ui.click("Columns");
  await ui.element.locator("dialog").getByLabel("sepal length", { exact: true }).uncheck();
  const { inputNames, testFraction, standardize } = await useTable(ui);
  assert.deepEqual([inputNames.length, testFraction, standardize], [3, 0.4, false]);
  assert.deepEqual((await ui.experiment()).features, ["x1", "x3"]);
});

test("a table keeps to a hidden test share, and to locked features", {
  url: `${linkTo({ features: ["x2"], data: { testFraction: 0.3 } })}&lock=features&hide=testFraction`,
}, async (ui) => {
  await previewFile(ui, "two.csv", "a,b,y\n1.5,2.5,p\n2.5,1.5,q\n3.5,0.5,p\n0.5,4.5,q");
  assert.deepEqual([(await useTable(ui)).testFraction, (await ui.experiment()).features], [0.3, ["x2"]]);
});

const named = (ui, name) => ui.element.locator(".own-note").getByText(name, { exact: true }).waitFor();

test("a table's name and Columns survive a reload and Back, and stay out of its link", {}, async (ui, page) => {
  await previewFile(ui, "left-out.csv");
  await ui.field("Predict").selectOption({ label: "mass" });
  const first = await useTable(ui);
  await page.waitForURL(/experiment=/);
  const link = page.url();
  await previewFile(ui, "zero.csv", "a,b\n-0,p\n1.5,q\n2.5,p");
  await useTable(ui);
  await page.waitForURL((url) => url.href !== link);
  await page.reload();
  await named(ui, "zero.csv");
  await page.goBack();
  await named(ui, "left-out.csv");
  await ui.click("Columns");
  await ui.element.locator(".left-out").getByText("PetId").waitFor();
  assert.deepEqual(await useTable(ui), first);

  assert.deepEqual((await readLink(link)).setup, { experiment: await ui.experiment() });
  const other = new Playground(await page.context().newPage());
  await other.goto(link);
  await named(other, "A table");
  assert.equal(await other.button("Columns").count(), 0);
});

test("a table that differs only in a middle row is not taken for the file", {}, async (ui, page) => {
  await previewFile(ui, "clean.csv");
  const data = await useTable(ui);
  await page.goto(linkTo({ data: { ...data, targets: data.targets.with(2, 1 - data.targets[2]) } }));
  await named(ui, "A table");
});

test("Columns still opens once the file on the disk has gone", {}, async (ui, page) => {
  const folder = mkdtempSync(join(tmpdir(), "table-"));
  writeFileSync(join(folder, "pets.csv"), PETS);
  await ui.click("Table");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), ui.button("Choose a file").click()]);
  await chooser.setFiles(join(folder, "pets.csv"));
  const data = await useTable(ui);
  await named(ui, "pets.csv");
  rmSync(folder, { recursive: true });
  await ui.click("Columns");
  assert.deepEqual(await useTable(ui), data);
});

const LARGE = Array.from({ length: 6000 }, (_, row) => `${Math.sin(row)},${Math.cos(row)},${row % 2}`).join("\n");

test("a table too large for a link survives a reload and Back, and is never cut", {}, async (ui, page) => {
  await previewFile(ui, "large.csv", LARGE);
  const data = await useTable(ui);
  assert.match(await ui.element.getByRole("alert").innerText(), /too large for a link/);
  await page.waitForURL(/#kept=/);
  const first = page.url();
  await ui.click("New seed");
  await page.waitForURL((url) => url.href !== first);
  await page.reload();
  await ui.settled();
  assert.deepEqual([(await ui.experiment()).seed, (await ui.experiment()).data], [2, data]);
  await page.goBack();
  await ui.until((element) => element.experiment.seed === 1);
  assert.deepEqual((await ui.experiment()).data, await inNode(LARGE));

  await page.goto(`${SITE}#kept=elsewhere`);
  await ui.element.getByRole("alert").getByText("this browser has no copy").waitFor();
});

const refuseStorage = (page) =>
  page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });

test("where storage is refused, the page says that a reload would lose it", { prepare: refuseStorage }, async (ui) => {
  await previewFile(ui, "large.csv", LARGE);
  assert.equal((await useTable(ui)).targets.length, 6000);
  await ui.element.getByRole("alert").getByText("Save it as a file before you reload").waitFor();
  await ui.click("Columns");
  assert.match(await summary(ui), /^6,000 rows/);
});
