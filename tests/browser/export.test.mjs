import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createTrainer, exportModel, readTable, resultFigure } from "mlp-playground";
import { assertAccessibleInBothThemes, CLIPBOARD, drop, fixture, pick } from "./own-data.mjs";
import { pageTests } from "./support.mjs";

const test = pageTests();

async function choose(ui, item) {
  const dialog = ui.element.locator(".export-dialog");
  if (!(await dialog.count())) await ui.click("Export");
  await dialog.getByRole("button", { name: item, exact: true }).click();
  await dialog.locator('.preview[aria-busy="false"]').waitFor();
}

async function save(ui, item, button = "Download") {
  await choose(ui, item);
  const [download] = await Promise.all([ui.page.waitForEvent("download"), ui.button(button).click()]);
  const bytes = readFileSync(await download.path());
  return { name: download.suggestedFilename(), bytes, text: bytes.toString() };
}

async function trainedLike(ui, epochs) {
  await ui.steps(epochs);
  const trainer = await createTrainer(await ui.experiment());
  trainer.train(epochs);
  return trainer;
}

test("each model is the file that Node writes, and Copy is never cut", CLIPBOARD, async (ui, page) => {
  const saved = (await trainedLike(ui, 5)).save();
  for (const [item, format, name] of [
    ["ONNX", "onnx", "network.onnx"],
    ["JavaScript", "js", "network.mjs"],
    ["Keras", "keras", "network_keras.py"],
    ["PyTorch", "pytorch", "network_pytorch.py"],
  ]) {
    const file = await save(ui, item);
    assert.deepEqual([file.name, file.bytes], [name, Buffer.from(await exportModel(saved, format))]);
  }
  await ui.element.getByText("It contains all 500 rows of the data.").waitFor();
  await ui.element.getByText("the preview is cut short").waitFor();
  await ui.click("Copy");
  await ui.element.getByText("Copied.").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), await exportModel(saved, "pytorch"));
  await assertAccessibleInBothThemes(page);
});

test("a saved experiment opens again, as a recipe or trained", {
  experiment: { data: { kind: "moons" } },
}, async (ui) => {
  const trainer = await trainedLike(ui, 6);
  const [recipe, trained] = [await save(ui, "Recipe"), await save(ui, "Trained")];
  assert.deepEqual([JSON.parse(recipe.text), JSON.parse(trained.text)], [trainer.experiment(), trainer.save()]);
  await pick(ui, "Open a file…", trained.name, trained.bytes);
  await ui.element.getByText("Opened trained.json").waitFor();
  await ui.settled();
  assert.deepEqual(await ui.metrics(), { ...trainer.metrics(), epoch: 0 });

  await drop(ui.element.locator(".data"), "bad.json", '{"layers":[{"activation":"rleu"}]}');
  await ui.element.getByText("bad.json could not be opened: layers[0].activation").waitFor();
  await ui.element.evaluate((element) => element.setAttribute("lock", "seed"));
  await drop(ui.element.locator(".data"), "other.json", JSON.stringify({ ...trainer.save(), seed: 9 }));
  await ui.element.getByText("it changes Seed, which is locked here").waitFor();
  assert.deepEqual(await ui.experiment(), trainer.save());
});

const { data: pets } = await readTable(fixture("clean.csv"));

test("the data reads back as the same table, and the curves hold the run", {
  experiment: { data: pets },
}, async (ui) => {
  const { trainLoss, testLoss, trainAccuracy, testAccuracy } = (await trainedLike(ui, 3)).metrics();
  const { text } = await save(ui, "Data");
  const split = text.match(/^(train|test)/gm);
  assert.deepEqual((await readTable(text)).data, { ...pets, split });
  assert.equal(text.match(/^test,/gm).length, 1);
  const lines = (await save(ui, "Curves")).text.trim().split("\n");
  assert.deepEqual(
    [lines[0], lines.at(-1)],
    [
      "epoch,trainLoss,testLoss,trainAccuracy,testAccuracy",
      String([3, trainLoss, testLoss, trainAccuracy, testAccuracy]),
    ],
  );
});

test("a picture has the command's points, the page's colours, and a PNG", {
  experiment: { data: { kind: "blobs" } },
}, async (ui) => {
  const trainer = await trainedLike(ui, 4);
  const { text } = await save(ui, "Decision plot", "Download SVG");
  const area = (svg) => /<svg width="400" height="400">.*?<\/svg>/.exec(svg)[0];
  assert.equal(area(text), area(resultFigure(trainer)));
  const onPage = await ui.element
    .locator(".legend path")
    .evaluateAll((all) => all.slice(0, 3).map((mark) => getComputedStyle(mark).fill));
  const inFigure = await ui.element
    .locator(".preview g[fill-rule]")
    .evaluateAll((all) => all.map((band) => getComputedStyle(band).fill));
  assert.deepEqual(inFigure, onPage);
  const { bytes, name } = await save(ui, "Decision plot", "PNG");
  assert.deepEqual([name, bytes.readUInt32BE(16)], ["decision-plot.png", 3 * /width="(\d+)"/.exec(text)[1]]);
  const network = (await save(ui, "Network", "Download SVG")).text;
  const weights = trainer.save().weights.flatMap(({ w }) => w.flat());
  assert.equal(network.match(/stroke="#e0741b"/g).length, weights.filter((weight) => weight < 0).length);
});

const NAMES = ["=1+1", '<img src=x id="a">', "</svg>\n&amp;"];
const hostile = {
  kind: "table",
  inputs: [
    [1, 2, -3],
    [2, 1, 5],
  ],
  targets: [0, 1],
  inputNames: NAMES,
  targetName: "@y",
  classes: ["</script>", "-1"],
};

test(
  "hostile names stay text in the page, the pictures and the CSV",
  { experiment: { data: hostile } },
  async (ui, page) => {
    const { text } = await save(ui, "Data");
    assert.equal(
      text,
      `split,"'=1+1","<img src=x id=""a"">","</svg>\n&amp;","'@y"\ntrain,1,2,-3,</script>\ntrain,2,1,5,-1\n`,
    );
    const { inputNames, targetName } = (await readTable(text)).data;
    assert.deepEqual([inputNames[0], targetName], ["=1+1", "@y"]);
    for (const [item, name] of [
      ["Decision plot", NAMES[1]],
      ["Network", "</svg> &amp;"],
      ["Confusion matrix", "</script>"],
    ]) {
      const svg = (await save(ui, item, "Download SVG")).text;
      const words = await page.evaluate((source) => {
        const parsed = new DOMParser().parseFromString(source, "image/svg+xml");
        return parsed.querySelector("parsererror")
          ? []
          : [...parsed.querySelectorAll("text")].map((node) => node.textContent);
      }, svg);
      assert.ok(words.includes(name), `${item} has ${words}`);
      assert.equal(await ui.element.locator("img, script").count(), 0);
    }
  },
);

/** Every item of the menu, as the text of its file. */
async function everyFile(ui) {
  await choose(ui, "PyTorch");
  const files = {};
  for (const item of await ui.element.locator(".export .menu [aria-pressed]").allInnerTexts()) {
    await choose(ui, item);
    const isPicture = await ui.button("PNG").count();
    files[item] = (await save(ui, item, isPicture ? "Download SVG" : "Download")).text;
  }
  await ui.page.keyboard.press("Escape");
  return files;
}

test("after a rewind, and with a unit switched off, every file is what it was at that epoch", {}, async (ui) => {
  await ui.steps(5);
  const atFive = await everyFile(ui);
  await ui.steps(4);
  await ui.field("Batch size").selectOption("5");
  await ui.steps(4);
  assert.equal((await ui.experiment()).changes.length, 1);
  await ui.type("Timeline", "5");
  await ui.click("Layer 1, unit 2");
  await ui.field("Switch off").click();
  await ui.settled();
  const rewound = await everyFile(ui);
  assert.deepEqual(
    Object.keys(atFive).filter((item) => rewound[item] !== atFive[item]),
    [],
  );
});

async function assertOfTitledEpoch(ui) {
  const curves = (await save(ui, "Curves")).text.trim().split("\n");
  const title = await ui.element.locator(".export-dialog h2").innerText();
  const epoch = Number(title.replace(/\D/g, ""));
  const trainer = await createTrainer(JSON.parse((await save(ui, "Recipe")).text));
  trainer.train(epoch);
  assert.deepEqual(curves.at(-1).split(",").slice(0, 2).map(Number), [epoch, trainer.metrics().trainLoss]);
  assert.deepEqual(JSON.parse((await save(ui, "Trained")).text), trainer.save());
  assert.ok((await save(ui, "Decision plot", "Download SVG")).text.includes(title.replace("Export", "answer")));
  return epoch;
}

test("during play and during a seek, the files are of the epoch in the title", {}, async (ui, page) => {
  await ui.click("Play");
  await ui.until((element) => element.metrics.epoch > 20);
  await assertOfTitledEpoch(ui);
  await page.keyboard.press("Escape");
  // In one task, so that the worker cannot have answered the seek.
  await ui.field("Timeline").evaluate((timeline) => {
    timeline.value = "13";
    timeline.dispatchEvent(new Event("input", { bubbles: true }));
    timeline.getRootNode().querySelector('[aria-label="Export"]').click();
  });
  await ui.element.locator(".export-dialog").waitFor();
  assert.equal(await assertOfTitledEpoch(ui), 13);
});

test("the title keeps the file's epoch when a script moves the run on", {}, async (ui) => {
  await ui.steps(2);
  await choose(ui, "Trained");
  await ui.steps(3);
  await ui.element.evaluate(() => new Promise((resolve) => requestAnimationFrame(resolve)));
  assert.equal(await ui.element.locator(".export-dialog h2").innerText(), "Export at epoch 2");
});

test("Copy writes to the clipboard within the click, as WebKit requires", CLIPBOARD, async (ui) => {
  for (const item of ["PyTorch", "ONNX", "Curves", "Loss"]) {
    await choose(ui, item);
    const writes = await ui.button("Copy").evaluate((button) => {
      let count = 0;
      navigator.clipboard.write = navigator.clipboard.writeText = async () => count++;
      button.click();
      return count;
    });
    assert.equal(writes, 1, item);
  }
});

const times = Array.from({ length: 20 }, (_, row) => [1.7e9 + 37 * row]);

test("an ONNX model of timestamps says that it takes float64, and its example does so", {
  experiment: { data: { kind: "table", inputs: times, targets: times.map((_, row) => Number(row > 9)) } },
}, async (ui) => {
  await choose(ui, "ONNX");
  await ui.element.getByText("The input is float64").waitFor();
  assert.match(await ui.element.locator(".preview").innerText(), /array\(\[\[1700000\d{3}\]\], dtype=np\.float64\)/);
});
