import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inflateSync } from "node:zlib";
import { range } from "../node/support.mjs";
import { assertAccessibleInBothThemes, drop, pick, previewFile, summary, useTable } from "./own-data.mjs";
import { linkValue, pageTests, SITE } from "./support.mjs";

const test = pageTests();
const csv = (header, row) => [header, ...range(30).map(row)].join("\n");
const boxes = (ui, selector) =>
  ui.element.locator(selector).evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
const CHALLENGE = {
  title: "Moons",
  experiment: { data: { kind: "moons" } },
  allow: ["units"],
  goal: { testAccuracy: 0.9 },
  epochs: 9,
};
const dropJson = (ui, json) => drop(ui.element.locator(".train-view"), "task.json", JSON.stringify(json));

test("a dropped challenge opens, and a bad one says what is wrong with it", {}, async (ui, page) => {
  await dropJson(ui, { ...CHALLENGE, epochs: 0 });
  await ui.element.getByText(/task.json could not be opened: challenge.epochs/).waitFor();
  await dropJson(ui, CHALLENGE);
  await ui.element.getByRole("heading", { name: "Moons" }).waitFor();
  assert.equal((await ui.experiment()).data.kind, "moons");
  await page.waitForURL(/challenge=/);
});

test("a dropped challenge is no way round a lock", { url: `${SITE}#lock=dataset` }, async (ui) => {
  await dropJson(ui, CHALLENGE);
  await ui.element.getByText(/it changes Data set, which is locked here/).waitFor();
  assert.equal((await ui.experiment()).data.kind, "circle");
});

const SECOND = { ...CHALLENGE, title: "Spiral", experiment: { data: { kind: "spiral" } }, allow: ["ownData"] };
const layersIn = (hash) =>
  JSON.parse(inflateSync(Buffer.from(new URLSearchParams(hash.slice(1)).get("experiment"), "base64url"))).layers;
const opened = (ui, { title }) => ui.element.getByRole("heading", { name: title }).waitFor();

test(
  "one challenge opens over another, by a drop and by each picker, and Undo returns to the work",
  {
    url: `${SITE}#lock=speed&hide=curves&notest`,
  },
  async (ui, page) => {
    await dropJson(ui, CHALLENGE);
    await opened(ui, CHALLENGE);
    await dropJson(ui, SECOND);
    await opened(ui, SECOND);
    await ui.click("Table");
    await pick(ui, "Choose a file", "task.json", JSON.stringify(CHALLENGE));
    await opened(ui, CHALLENGE);
    await dropJson(ui, { ...(await ui.experiment()), layers: [{ units: 7 }, { units: 2 }] });
    await ui.until((element) => element.experiment.layers[0].units === 7);
    const work = await ui.experiment();
    await page.waitForURL(({ hash }) => hash.includes("experiment=") && layersIn(hash)[0].units === 7);
    await page.reload();
    await ui.steps(2);
    await ui.click("Export");
    await pick(ui, "Open a file…", "task.json", JSON.stringify(SECOND));
    await opened(ui, SECOND);
    assert.ok(await ui.field("Speed").isDisabled());
    assert.equal(await ui.element.locator(".curves").count(), 0);
    assert.equal(await ui.button("250 test").getAttribute("aria-pressed"), "false");
    await ui.click("Undo");
    await opened(ui, CHALLENGE);
    assert.deepEqual([await ui.experiment(), (await ui.metrics()).epoch], [work, 2]);
  },
);

test("a challenge takes no table, and no answer that breaks its locks", {
  url: `${SITE}#challenge=${linkValue(CHALLENGE)}`,
}, async (ui) => {
  const start = await ui.experiment();
  await drop(ui.element.locator(".train-view"), "pets.csv", "a,b\n1,2\n3,4");
  await ui.element.getByText("pets.csv could not be opened: tables are locked here.").waitFor();
  await dropJson(ui, { ...start, l2: 0.1 });
  await ui.element.getByText(/it changes L2 penalty, which is locked here/).waitFor();
  assert.deepEqual(await ui.experiment(), start);
});

test("a file changes nothing that is hidden", { url: `${SITE}#hide=dataset` }, async (ui) => {
  for (const json of [CHALLENGE, CHALLENGE.experiment]) {
    await dropJson(ui, json);
    await ui.element.getByText(/it changes Data set, which is locked here/).waitFor();
    await ui.click("Dismiss");
  }
  assert.equal((await ui.experiment()).data.kind, "circle");
});

test("in a host page, a file replaces a challenge from a file, and never the page's own", {}, async (ui, page) => {
  await page.evaluate(() => {
    document.body.innerHTML = "<mlp-playground></mlp-playground>";
  });
  await ui.settled();
  for (const challenge of [CHALLENGE, SECOND]) {
    await dropJson(ui, challenge);
    await opened(ui, challenge);
  }
  const give = (challenge) =>
    ui.element.evaluate((element, text) => element.setAttribute("challenge", text), JSON.stringify(challenge));
  await give(CHALLENGE);
  await opened(ui, CHALLENGE);
  assert.equal(await dropJson(ui, SECOND), false);
  await give(SECOND);
  await opened(ui, SECOND);
  await dropJson(ui, CHALLENGE);
  await ui.element.getByText("task.json could not be opened: this page has a challenge of its own.").waitFor();
});

test("JSON that is no experiment is refused, and one that is can be undone", {}, async (ui) => {
  await previewFile(ui, "clean.csv");
  const table = await useTable(ui);
  await ui.steps(3);
  for (const json of [{}, null, 3, "text", [], { version: 1 }, { data: {} }, { data: null }, { name: "a package" }]) {
    await dropJson(ui, json);
    await ui.element.getByText("task.json could not be opened").waitFor();
    await ui.click("Dismiss");
  }
  assert.deepEqual((await ui.experiment()).data, table);
  await dropJson(ui, { layers: [] });
  await ui.element.getByText("Opened task.json.").waitFor();
  await ui.click("Undo");
  assert.deepEqual([(await ui.experiment()).data, (await ui.metrics()).epoch], [table, 3]);
  await ui.button("Columns").waitFor();
});

test("a word among numbers can be read as missing, and that can be taken back", {}, async (ui, page) => {
  await previewFile(
    ui,
    "marks.csv",
    csv("a,quiz,final", (at) => [at % 4, at === 7 ? "absent" : at * 1.5, at * at]),
  );
  const tick = ui.field("Read “absent” as missing");
  await tick.check();
  assert.equal(await summary(ui), "29 rows · 2 inputs · 1 row dropped for a missing cell");
  await assertAccessibleInBothThemes(page);
  await tick.uncheck();
  assert.match(await ui.element.getByRole("alert").innerText(), /Line 9, column "quiz": "absent" is not a number/);
});

test("ten long names keep what tells them apart, and stay clear of tiles, edges and ticks", {}, async (ui, page) => {
  const asked = ["sleep", "read", "walk", "study", "play", "cook", "work"];
  const header = [
    ...asked.map((verb) => `How many hours do you ${verb} on a school night?`),
    "Neighbourhood of the school",
    "price",
  ];
  const row = (at) => [
    ...asked.map((_, column) => Math.sin(at * (column + 1))),
    ["North", "South", "West"][at % 3],
    2e5 + 2e4 * at,
  ];
  await previewFile(ui, "form.csv", csv(header, row));
  await useTable(ui);
  await ui.click("Predicted v. actual");
  await ui.element.locator(".outcomes .ticks.up span").first().waitFor();
  for (const width of [1280, 960, 375]) {
    await page.setViewportSize({ width, height: 700 });
    // The diagram measures its room in one frame, and is drawn in the next.
    for (let frame = 0; frame < 3; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
    await ui.settled();
    const [tiles, names, tails] = await Promise.all(
      ["", " .name", " .fitted > span + span"].map((part) => boxes(ui, `.unit[data-column="0"]${part}`)),
    );
    const [frame] = await boxes(ui, ".diagram");
    assert.equal(tails.length, 10);
    for (const [at, name] of names.entries()) {
      assert.ok(
        name.right <= tiles[at].left && name.bottom <= (names[at + 1]?.top ?? frame.bottom),
        `${at} at ${width}`,
      );
      assert.ok(name.left >= frame.left && tails[at].right <= name.right + 0.1 && tails[at].width > 25);
    }
    const [chips, labels] = [await boxes(ui, ".features .chip"), await boxes(ui, ".features .fitted")];
    assert.ok(labels.every(({ left, right }, at) => left > chips[at].left && right < chips[at].right));
    const [title] = await boxes(ui, ".outcomes .axis-name.up");
    assert.ok((await boxes(ui, ".outcomes .ticks.up span")).every(({ left }) => left >= title.right - 0.1));
  }

  await page.setViewportSize({ width: 1280, height: 720 });
  await ui.click("Export");
  await ui.click("Network");
  const [download] = await Promise.all([page.waitForEvent("download"), ui.button("Download SVG").click()]);
  const picture = readFileSync(await download.path(), "utf8");
  for (const verb of asked) assert.match(picture, RegExp(`>How m[^<]*…${verb} on a`));
  assert.match(picture, />Neighbourhood[^<]*…=North</);
});

test("a point in the middle of the range stands out from the shading", {}, async (ui) => {
  await previewFile(
    ui,
    "line.csv",
    csv("a,b,y", (at) => [(at % 3) + 0.5, Math.floor(at / 3) % 5, 0.5 + (at % 3)]),
  );
  await useTable(ui);
  await ui.steps(30);
  const darkest = await ui.element.locator(".area canvas").evaluateAll(async (canvases) => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const greens = canvases.flatMap((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(canvas.width / 2, 0, 1, canvas.height);
      return [...data].filter((_, at) => at % 4 === 1 && data[at + 2] > 128);
    });
    return Math.min(...greens);
  });
  assert.ok(darkest < 170, `${darkest}`);
});

test("a file of a million objects is refused by its size", {}, async (ui) => {
  await dropJson(ui, { layers: new Array(1e6).fill({}) });
  await ui.element.getByText(/task.json could not be opened: there are too many values/).waitFor();
});

test("a table's own split holds until another test share is chosen", {}, async (ui) => {
  const rows = range(20);
  const split = rows.map((row) => (row < 2 ? "test" : "train"));
  const table = { kind: "table", inputs: rows.map((row) => [row, row % 3]), targets: rows.map((row) => row % 2) };
  await dropJson(ui, { data: { ...table, split } });
  await ui.until((element) => element.experiment.data.split);
  assert.equal(await ui.field("Test share").getAttribute("aria-valuetext"), "10%");
  await ui.field("Test share").fill("0.5");
  const { data } = await ui.experiment();
  assert.deepEqual([data.testFraction, data.split], [0.5, undefined]);
});
