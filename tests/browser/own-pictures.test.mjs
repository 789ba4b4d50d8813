import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { compare, writeLink } from "mlp-playground";
import { idxPair, pictureCsv, testDigits } from "../node/picture-files.mjs";
import { after } from "../node/support.mjs";
import { assertAccessibleInBothThemes, previewFile, summary, useTable } from "./own-data.mjs";
import { pageTests, SITE } from "./support.mjs";

const test = pageTests();
const SOME = testDigits(300);

test("a file of pictures is previewed as pictures, unless the user says otherwise", {}, async (ui, page) => {
  await previewFile(ui, "digits.csv", pictureCsv(SOME));
  assert.equal(await summary(ui), "300 pictures · 784 inputs · 10 classes");
  await ui.element.locator(".first-pictures").waitFor();
  const labels = await ui.element.locator(".first-pictures figcaption").allInnerTexts();
  assert.deepEqual(labels, SOME.targets.slice(0, 10).map(String));
  await assertAccessibleInBothThemes(page);
  await ui.field("Read as pictures").uncheck();
  await ui.element.getByText(/^300 rows/).waitFor();
  await ui.field("Read as pictures").check();
  await ui.element.getByText(/^300 pictures/).waitFor();
  assert.deepEqual((await useTable(ui)).inputs, SOME.inputs);
});

test("IDX files are chosen together, train, and are there after a reload", {}, async (ui, page) => {
  const files = idxPair(SOME).map((bytes, at) => ({ name: `idx${at}.gz`, mimeType: "", buffer: gzipSync(bytes) }));
  await previewFile(ui, files[0].name, files[0].buffer);
  assert.match(await ui.element.getByRole("alert").innerText(), /its file of labels together\.$/);
  await ui.click("Another table");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), ui.button("Choose a file").click()]);
  await chooser.setFiles(files);
  await ui.element.getByText(/^300 pictures/).waitFor();
  const data = await useTable(ui);
  await page.waitForURL(/#./);
  await page.reload();
  await ui.settled();
  await ui.steps(1);
  const experiment = await ui.experiment();
  assert.deepEqual([experiment.data, data.inputs], [data, SOME.inputs]);
  assert.deepEqual(await ui.metrics(), await after(1, experiment));
  await ui.element.getByText("idx0.gz and 1 more").waitFor();
  assert.equal(await ui.button("Columns").count(), 0);
});

const FEW = { data: { kind: "digits", count: 200, testCount: 100 }, layers: [{ units: 8, activation: "relu" }] };

test("Compare's wall shows each run's test accuracy, and opens it", { url: null }, async (ui) => {
  const plan = { variants: [{ name: "plain" }], seeds: 2, epochs: 2 };
  await ui.goto(SITE + (await writeLink({ experiment: FEW, compare: plan })));
  await ui.element.getByRole("heading", { name: /^Verdict/ }).waitFor();
  const { runs } = (await compare({ base: FEW, ...plan })).variants[0];
  const tiles = ui.element.locator(".wall button.run");
  assert.deepEqual(
    (await tiles.allInnerTexts()).map(Number.parseFloat),
    runs.map(({ testAccuracy }) => Math.round(100 * testAccuracy)),
  );
  await tiles.last().click();
  await ui.settled();
  assert.equal((await ui.metrics()).testLoss, runs[1].testLoss);
});

test("Export says of no script that it holds the digits", {
  experiment: FEW,
}, async (ui) => {
  await ui.click("Export");
  await ui.click("PyTorch");
  await ui.element.getByText(/^A PyTorch script .* its data\.( The network has not been trained yet\.)?$/).waitFor();
});
