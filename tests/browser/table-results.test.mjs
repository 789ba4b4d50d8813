import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createTrainer, readRows, suggestExperiment } from "mlp-playground";
import { assertAccessibleInBothThemes, previewFile, useTable } from "./own-data.mjs";
import { pageTests } from "./support.mjs";

const test = pageTests();
const MOODS = ["Somewhat satisfied", "Somewhat dissatisfied", "=very satisfied"];
const line = (row) => `${(20 + 9 * Math.sin(row)).toFixed(1)},${["bus", "tram", "train"][row % 3]},${MOODS[row % 3]}`;
const SURVEY = ["minutes,vehicle,mood", ...Array.from({ length: 90 }, (_, row) => line(row))].join("\n");

async function trained(ui, epochs) {
  await previewFile(ui, "survey.csv", Buffer.from(SURVEY));
  await useTable(ui);
  await ui.steps(epochs);
  const trainer = await createTrainer(await ui.experiment());
  trainer.train(epochs);
  return trainer;
}

test("new rows get predictions in the user's words, from the network on show", {}, async (ui, page) => {
  const trainer = await trained(ui, 15);
  const experiment = await ui.experiment();
  assert.deepEqual(experiment, await suggestExperiment(experiment.data));
  const rows = ui.element.getByRole("textbox", { name: "New rows" });
  const ask = (text) => rows.fill(text).then(() => ui.click("Predict"));
  await ui.click("New rows…");
  await ask("12, bus\n15, ferry");
  await ui.element
    .getByRole("alert")
    .getByText(/Line 2.*ferry/)
    .waitFor();

  const typed = "who,vehicle,minutes\n@ann,tram,-3.5\nbo,train,";
  await ask(typed);
  await ui.element.getByText("2 rows, answered by the network of epoch 15.").waitFor();
  await assertAccessibleInBothThemes(page);
  const [file] = await Promise.all([page.waitForEvent("download"), ui.click("Download CSV")]);
  assert.equal(file.suggestedFilename(), "predictions-epoch-15.csv");
  const [header, ...lines] = readFileSync(await file.path(), "utf8")
    .trim()
    .split("\n")
    .map((one) => one.split(","));
  assert.deepEqual(header.slice(0, 4), ["who", "vehicle", "minutes", "predicted mood"]);
  assert.deepEqual(
    lines.map((cells) => cells.slice(0, 4)),
    [
      [`"'@ann"`, "tram", "-3.5", MOODS[1]],
      ["bo", "train", "", `"'${MOODS[2]}"`],
    ],
  );
  assert.deepEqual(
    lines.map((cells) => cells.slice(4).map(Math.fround)),
    trainer.predict(await readRows(typed, experiment.data, { gaps: "fill" })),
  );

  await page.keyboard.press("Escape");
  await ui.click("New seed");
  await ui.click("New rows…");
  await ui.element.getByText("2 rows, answered by the network of epoch 0. Press Play").waitFor();
});

test("the page shows the core's importance and recall, and names that can be told apart", {}, async (ui, page) => {
  const trainer = await trained(ui, 15);
  await ui.click("Which inputs matter");
  await ui.element.getByText("Points of accuracy lost").waitFor();
  const { inputs } = trainer.importance();
  const texts = async (selector) => (await ui.element.locator(selector).allTextContents()).map((text) => text.trim());
  assert.deepEqual(await texts(".importance th"), ["vehicle", "minutes"]);
  assert.equal((await texts(".importance td:last-child"))[0], (100 * inputs[0].fall).toFixed(1));
  await assertAccessibleInBothThemes(page);

  await ui.click("Confusion matrix");
  await ui.element.getByText("right out of").waitFor();
  assert.deepEqual(
    await texts(".confusion tbody th"),
    [2, 1, 0].map((mood, at) => `${MOODS[mood]} #${at + 1}`),
  );
  assert.deepEqual(await texts(".confusion thead tr + tr th"), ["Actual", "#1", "#2", "#3", "Recall"]);
  assert.deepEqual(
    (await texts(".confusion .recall")).map(Number.parseFloat),
    trainer.outcomes().recall.map((share) => 100 * share),
  );

  await ui.click("Which inputs matter");
  await ui.element.evaluate((element) => {
    element.experiment = { data: { ...element.experiment.data, testFraction: 0 } };
  });
  await ui.element.getByText("There are no test rows").waitFor();
});
