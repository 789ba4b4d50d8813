// How the pieces of the digits reach the page, its workers and the files that it packs.
import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { after as afterAll } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import { strFromU8, unzipSync } from "fflate";
import { compare, writeLink } from "mlp-playground";
import { workspace } from "../node/command-support.mjs";
import { after } from "../node/support.mjs";
import { linkTo, Playground, pageTests, SITE } from "./support.mjs";

const test = pageTests();
const HOSTED = "http://localhost:1/course/";

const digits = (count, testCount = 100) => ({
  data: { kind: "digits", count, testCount },
  layers: [{ units: 8, activation: "relu" }],
});
const FEW = digits(200);
const fileOf = (number) => `mlp-playground-digits-${number}.js`;
const numbersIn = (text) => [...text.matchAll(/\["mlp-playground-digits-(\d\d)\.js"\]=/g)].map(([, number]) => number);
const give = (ui, experiment) =>
  ui.element.evaluate((element, given) => Object.assign(element, { experiment: given }) && 0, experiment);

/** Answers for a static host of the site. `asked` gains each piece's number, and `before` may hold it back. */
async function host(page, before = () => {}) {
  const asked = [];
  await page.route(`${HOSTED}**`, async (route) => {
    const name = route.request().url().slice(HOSTED.length) || "index.html";
    const number = name.match(/digits-(\d+)/)?.[1];
    if (number) asked.push(number);
    if (number) await before(number);
    await route.fulfill({ path: fileURLToPath(new URL(name, SITE)) });
  });
  return asked;
}

async function assertTrains(ui, experiment) {
  await ui.settled();
  await ui.steps(1);
  assert.deepEqual(await ui.metrics(), await after(1, experiment));
}

test("a link trains from file:// as under Node, and after a reload and Back", { experiment: FEW }, async (ui, page) => {
  await assertTrains(ui, FEW);
  await page.reload();
  await assertTrains(ui, FEW);
  await ui.click("Circle");
  await ui.until(() => location.hash.length > 0 && history.length > 2);
  await page.reload();
  await page.goBack();
  await ui.until((element) => element.experiment?.data.kind === "digits");
  await assertTrains(ui, FEW);
});

test("a visit loads no piece until it asks, and then each of its own once", { url: null }, async (ui, page) => {
  const asked = await host(page);
  await ui.goto(HOSTED);
  await ui.steps(2);
  assert.deepEqual(asked, []);
  await give(ui, FEW);
  await assertTrains(ui, FEW);
  assert.deepEqual(asked, ["01", "31"]);
  await ui.element.evaluate((element, text) => element.setAttribute("experiment", text), JSON.stringify(digits(2001)));
  await ui.until((element) => element.experiment.data.count === 2001);
  await assertTrains(ui, digits(2001));
  assert.deepEqual(asked, ["01", "31", "02"]);
});

test("a load shows its progress, and a later choice wins over it", { url: null }, async (ui, page) => {
  const gate = new EventTarget();
  const held = once(gate, "open");
  const asked = await host(page, (number) => number > "02" && held);
  await page.goto(HOSTED + (await writeLink({ experiment: digits(60_000, 10_000) })));
  const bar = ui.element.getByRole("progressbar", { name: "Files of digits loaded" });
  await bar.and(page.locator('[value="2"][max="35"]')).waitFor();
  await ui.click("Circle");
  await bar.waitFor({ state: "detached" });
  gate.dispatchEvent(new Event("open"));
  await ui.steps(3);
  assert.equal((await ui.experiment()).data.kind, "circle");
  assert.deepEqual(await ui.metrics(), await after(3, await ui.experiment()));
  assert.equal(asked.length, 6);
});

test("a missing piece is named, and Play goes on once it is there", { url: null }, async (ui, page) => {
  const { path } = workspace({ after: afterAll });
  const copy = (name) => copyFileSync(new URL(name, SITE), path(name));
  ["index.html", "mlp-playground.js", "mlp-playground-pictures.js", fileOf("01")].forEach(copy);
  await ui.goto(pathToFileURL(path("index.html")).href);
  await give(ui, FEW);
  const alert = ui.element.getByRole("alert");
  assert.match(await alert.innerText(), /the file mlp-playground-digits-31\.js\. Copy it .* beside mlp-playground\.js/);
  await page.waitForURL(/#experiment=/);
  await page.reload();
  await alert.waitFor();
  copy(fileOf("31"));
  await ui.click("Play");
  await ui.until((element) => element.metrics?.epoch > 0);
  await ui.click("Pause");
  const metrics = await ui.metrics();
  assert.deepEqual(metrics, await after(metrics.epoch, FEW));
  assert.equal(await alert.count(), 0);
});

test("the digits load in a sandboxed frame", { url: null }, async (_, page) => {
  await host(page);
  await page.setContent(
    `<iframe sandbox="allow-scripts" width="1200" height="700" src="${linkTo(FEW).replace(SITE, HOSTED)}"></iframe>`,
  );
  await assertTrains(new Playground(page.frames()[1]), FEW);
});

const VARIANTS = [{ name: "few" }, { name: "more", change: { data: digits(2100).data } }];
const COMPARISON = { experiment: FEW, lock: ["data"], compare: { variants: VARIANTS, seeds: 2, epochs: 2 } };
const CHALLENGE = { title: "Read", experiment: FEW, allow: ["learningRate"], goal: { testAccuracy: 0.3 }, epochs: 20 };

async function assertCompares(ui) {
  const { verdict } = await compare({ base: FEW, ...COMPARISON.compare });
  await ui.element.getByRole("heading", { name: /^Verdict\s*4 runs/ }).waitFor();
  assert.equal(await ui.element.locator(".verdict .sentence").innerText(), verdict.sentence);
}

async function download(ui, button) {
  const [file] = await Promise.all([ui.page.waitForEvent("download"), ui.button(button).click()]);
  return readFileSync(await file.path());
}

test("a comparison's workers get the pieces of every variant, and so does its packed page", {}, async (ui) => {
  await ui.goto(SITE + (await writeLink(COMPARISON)));
  await assertCompares(ui);
  await ui.element.getByRole("button", { name: /^Aim for test accuracy/ }).waitFor();
  await ui.click("Share");
  const packed = String(await download(ui, "Download HTML file"));
  assert.deepEqual(numbersIn(packed).sort(), ["01", "02", "31"]);
  assert.match(packed, /Yann LeCun/);
  const { path } = workspace({ after: afterAll });
  writeFileSync(path("packed.html"), packed);
  await ui.goto(pathToFileURL(path("packed.html")).href);
  await assertCompares(ui);
});

test("pack puts a challenge's pieces in its page, where it is checked", { url: null }, async (ui) => {
  const { run, path, read } = workspace({ after: afterAll }, { "read.json": CHALLENGE, "plain.json": {} });
  await run("pack", "read.json");
  await run("pack", "read.json", "--out", "course.zip");
  await run("pack", "plain.json");
  assert.deepEqual([numbersIn(read("read.html")), numbersIn(read("plain.html"))], [["01", "31"], []]);
  assert.equal(strFromU8(unzipSync(readFileSync(path("course.zip")))["index.html"]), read("read.html"));
  await ui.goto(pathToFileURL(path("read.html")).href);
  await ui.click("Check");
  await ui.element.getByText("Solved", { exact: true }).waitFor();
});

test("a packed page holds every picture that a student can ask for, and offers no others", {
  url: null,
}, async (ui) => {
  const lesson = (controls) => ({ experiment: FEW, steps: [{ text: "Look." }, { text: "Try.", controls }] });
  const pair = { factor: "count", levels: [null, 2100] };
  const { run, path, read } = workspace({ after: afterAll }, { "plain.json": {} });
  for (const [setup, count] of [
    [{ experiment: FEW, lock: ["count"], hide: ["testFraction"] }, 2],
    [{ experiment: FEW, lock: ["count"] }, 6],
    [{ experiment: FEW, lock: ["data"], pair }, 3],
    [{ challenge: { ...CHALLENGE, allow: ["count"] } }, 31],
    [{ lesson: lesson(["units"]) }, 2],
    [{ lesson: lesson(["count"]) }, 31],
    [{ experiment: FEW }, 35],
  ]) {
    await run("pack", await writeLink(setup), "--out", "digits.html");
    assert.equal(numbersIn(read("digits.html")).length, count, JSON.stringify(setup));
  }
  await ui.goto(pathToFileURL(path("digits.html")).href);
  assert.equal(await ui.button("Digits").count(), 1);
  await give(ui, digits(4001, 2001));
  await assertTrains(ui, digits(4001, 2001));

  await run("pack", "plain.json");
  await ui.goto(pathToFileURL(path("plain.html")).href);
  assert.deepEqual([await ui.button("Circle").count(), await ui.button("Digits").count()], [1, 0]);
});

test("the API in a browser says which script to load, and then trains", { url: null }, async (_, page) => {
  const stdin = { contents: 'export * from "mlp-playground"', resolveDir: fileURLToPath(new URL("../..", SITE)) };
  const { outputFiles } = await build({ stdin, bundle: true, globalName: "api", write: false });
  await page.addScriptTag({ content: outputFiles[0].text });
  const start = () => page.evaluate(async (given) => (await api.createTrainer(given)).metrics(), FEW);
  for (const name of ["01", "31"].map(fileOf)) {
    await assert.rejects(start(), new RegExp(`${name}; load it .* as a classic script`));
    await page.addScriptTag({ path: fileURLToPath(new URL(name, SITE)) });
  }
  assert.deepEqual(await start(), await after(0, FEW));
});
