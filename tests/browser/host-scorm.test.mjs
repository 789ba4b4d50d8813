// SCORM 1.2 as the standard has it, under the run-time of scorm-again.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { checkChallenge, writeLink } from "mlp-playground";
import { after } from "../node/support.mjs";
import {
  bringTable,
  check,
  embed,
  example,
  FEATURES,
  hasSquares,
  hostTest,
  inputs,
  inRoot,
  notice,
  PASS,
  packScorm,
  regrade,
  reportsDue,
  solve,
  TABLE,
  verdict,
} from "./host-page.mjs";

/** Starts a session of scorm-again with this record, and launches the package in it. */
async function launch(page, src, record = {}) {
  await page.addScriptTag({ content: readFileSync(inRoot("node_modules/scorm-again/dist/scorm12.min.js"), "utf8") });
  await page.evaluate((cmi) => {
    window.API = new window.Scorm12API({ logLevel: 5 });
    window.API.loadFromJSON(cmi, "cmi");
  }, record);
  return embed(page, src, {});
}

/** Leaves the package, and returns what a course system would launch it with next time. */
async function leave(page) {
  await page.evaluate(() => Object.assign(document.querySelector("iframe"), { src: "about:blank" }) && 0);
  await page.waitForFunction(() => window.API.isTerminated());
  const { core, suspend_data } = await page.evaluate(() => window.API.renderCMIToJSONObject().cmi);
  assert.equal(await page.evaluate(() => window.API.LMSGetLastError()), "0");
  return { exit: core.exit, record: { suspend_data, core: { lesson_status: core.lesson_status, score: core.score } } };
}

const savedOtherThan = (page, old) => page.waitForFunction((data) => window.API.cmi.suspend_data !== data, old);

const statusIs = (page, status) => page.waitForFunction((is) => window.API.cmi.core.lesson_status === is, status);

hostTest("a SCORM package keeps the best score with its answer, and the work done since", async (page) => {
  const src = packScorm("challenge", FEATURES);
  let playground = await launch(page, src);
  await playground.click("New seed");
  await savedOtherThan(page, "");
  const unchecked = (await leave(page)).record;
  assert.deepEqual([unchecked.core.lesson_status, unchecked.core.score.raw], ["incomplete", ""]);

  playground = await launch(page, src, unchecked);
  await playground.until((element) => element.experiment.seed === 2);
  await solve(playground);
  await statusIs(page, "passed");
  const { exit, record } = await leave(page);
  assert.deepEqual([exit, record.core.score], ["suspend", { raw: "100", min: "0", max: "100" }]);

  playground = await launch(page, src, record);
  await verdict(playground, "Solved");
  await playground.click("x₁");
  await check(playground, "Not yet");
  await savedOtherThan(page, record.suspend_data);
  const later = (await leave(page)).record;
  assert.deepEqual(later.core, record.core);
  assert.equal(regrade(FEATURES, later), "100");

  playground = await launch(page, src, later);
  await verdict(playground, "Solved earlier");
  assert.equal((await playground.experiment()).features.length, 3);
  await playground.click("Open that answer");
  await verdict(playground, "Solved");
  await playground.click("Undo");
  assert.equal((await playground.experiment()).features.length, 3);
  await leave(page);

  playground = await launch(page, src, { ...record, core: { ...record.core, lesson_mode: "review" } });
  await notice(playground, /nothing that you do now is saved/);
  await playground.until(hasSquares);
  await playground.click("x₁");
  await notice(playground, /nothing that you do now is saved/);
  assert.deepEqual((await leave(page)).record, record);
});

const OVERFITTING = example("overfitting");
/** What version 0.1.0 saved after Play, L2 0.03 and Check: the L2 is a mid-run change. */
const OLD_OVERFITTING =
  "#experiment=eJydkNFqwzAMRf9Fz6bYGStbPmAfsD2WMlRHScwcO9hyaRfy71NcCu3rnizkq6Oru8CZUnYxQGsUZKKuFh0yQrvAjwvSAOuS9QQKbCyBod1rrSBElwlavWteFTBl_khouaL07l1gjKHD1LlfUfXoM60KekIuiTK0B7gYIV4aOCrweBUb0lygBMdSmb2CDXfGGxIS-SJ6HmV6jF5siYeTQ9FyKsL-_6gYiIXnwtvJT5PZDVN0HTxvAh9z3mJJ8n5T4BTnq2jizG6Sc9NDdNjhJF-eMAUXhk_kmpk2gjkh2_Gr5mPEkTfVmG_qk8fS9xJ63anAyW2P2MJRsNniJjF3f1qodsQw0C1MmqMdoX27dzdC5e_0y7oe1z-V26W5";

hostTest("an answer chosen after Play is back on return, and Reset keeps it", async (page) => {
  const src = packScorm("overfitting", OVERFITTING);
  let playground = await launch(page, src);
  await playground.click("Play");
  await playground.until((element) => element.metrics.epoch > 5);
  await playground.click("More training settings");
  await playground.field("L2 penalty").selectOption("0.03");
  await page.keyboard.press("Escape");
  await check(playground, "Solved");
  await statusIs(page, "passed");
  const { record } = await leave(page);

  for (const suspend_data of [record.suspend_data, OLD_OVERFITTING]) {
    playground = await launch(page, src, { ...record, suspend_data });
    await verdict(playground, "Solved");
    await playground.click("More training settings");
    assert.equal(await playground.field("L2 penalty").inputValue(), "0.03");
    await playground.click("Reset");
    assert.equal((await playground.experiment()).l2, 0.03);
    assert.equal(regrade(OVERFITTING, (await leave(page)).record), "100");
  }
});

hostTest("a layer that is removed and added again keeps the teacher's values on return", async (page) => {
  const experiment = { layers: [{ units: 2, activation: "relu" }] };
  const challenge = { experiment, allow: ["layers"], goal: { testLoss: 9 }, epochs: 1 };
  for (const setup of [{ challenge }, { experiment, lock: ["units", "activation"] }]) {
    const src = packScorm("layers", await writeLink(setup));
    let playground = await launch(page, src);
    for (const name of ["Remove a layer", "Add a layer", "New seed"]) await playground.click(name);
    await reportsDue(page);
    playground = await launch(page, src, (await leave(page)).record);
    await playground.until((element) => element.experiment.seed === 2);
    const { layers } = await playground.experiment();
    assert.deepEqual(
      layers.map(({ units, activation }) => ({ units, activation })),
      experiment.layers,
    );
    assert.equal(await playground.element.getByRole("alert").count(), 0);
    if (setup.challenge) await check(playground, "Solved");
    await leave(page);
  }
});

hostTest("saved work that will not open is kept until the student replaces it", async (page) => {
  const src = packScorm("challenge", FEATURES);
  const record = { suspend_data: PASS.link.slice(0, -9) };
  let playground = await launch(page, src, record);
  await notice(playground, /could not be opened: it is damaged/);
  await solve(playground);
  await notice(playground, /No new work or score is saved/);
  assert.equal((await leave(page)).record.suspend_data, record.suspend_data);

  playground = await launch(page, src, record);
  await solve(playground);
  await playground.click("Replace it");
  await statusIs(page, "passed");
  assert.equal(regrade(FEATURES, (await leave(page)).record), "100");
});

hostTest("autoplay alone completes nothing, and a finished exercise scores 100", async (page) => {
  for (const experiment of [{}, { goal: { trainLoss: 0.6 } }]) {
    const playground = await launch(page, packScorm("autoplay", await writeLink({ experiment, autoplay: true })));
    await playground.until(({ metrics }) => metrics.epoch > 20 || metrics.status === "converged");
    await reportsDue(page);
    assert.equal(await page.evaluate(() => window.API.cmi.core.lesson_status), "incomplete");
    await playground.click("Reset");
    await playground.element.locator("button.play").click();
    await statusIs(page, "completed");
    assert.equal((await leave(page)).record.core.score.raw, "100");
  }
});

hostTest("a slider's ticks share their commits, and the last one is kept on leaving", async (page) => {
  const src = packScorm("slider", {});
  let playground = await launch(page, src);
  await page.evaluate(() => {
    window.commits = [];
    window.API.on("LMSCommit", () => window.commits.push(performance.now()));
  });
  await playground.element.getByRole("slider", { name: "Noise" }).focus();
  for (let tick = 0; tick < 8; tick++) await page.keyboard.press("ArrowRight");
  await playground.settled();
  const { noise } = (await playground.experiment()).data;
  const commits = await page.evaluate(() => window.commits);
  assert.ok(commits.length > 0 && commits.slice(1).every((time, at) => time - commits[at] > 900), String(commits));
  playground = await launch(page, src, (await leave(page)).record);
  await playground.until((element) => element.experiment.data.noise > 0);
  assert.equal((await playground.experiment()).data.noise, noise);
});

hostTest("SCORM resumes at the last change, or before it if the run was rewound", async (page) => {
  const src = packScorm("slider", {});
  let playground = await launch(page, src);
  await playground.steps(5);
  await playground.field("Learning rate").selectOption("0.1");
  await reportsDue(page);
  const { record } = await leave(page);

  playground = await launch(page, src, record);
  await playground.until((element) => element.metrics?.epoch === 5);
  assert.equal(await playground.field("Learning rate").inputValue(), "0.1");
  await playground.element.locator("input.timeline").press("Home");
  await savedOtherThan(page, record.suspend_data);

  playground = await launch(page, src, (await leave(page)).record);
  await playground.until((element) => element.experiment.changes && element.metrics);
  await playground.settled();
  assert.equal((await playground.metrics()).epoch, 0);
});

hostTest("SCORM resumes work on digits, from the package's own pictures, with the same numbers", async (page) => {
  const data = { kind: "digits", count: 500, testCount: 100 };
  const src = packScorm("digits", { data, layers: [{ units: 8, activation: "relu" }], batchSize: 50 });
  let playground = await launch(page, src);
  await playground.click("Add a unit to layer 1");
  await playground.steps(2);
  await playground.field("Learning rate").selectOption("0.003");
  await playground.settled();
  const work = [await playground.experiment(), await playground.metrics()];
  await reportsDue(page);

  playground = await launch(page, src, (await leave(page)).record);
  await playground.until((element) => element.metrics?.epoch === 2);
  assert.deepEqual([await playground.experiment(), await playground.metrics()], work);
  assert.equal(work[0].layers[0].units, 9);
});

hostTest("work on a teacher's table regrades whole", async (page) => {
  const experiment = { data: TABLE, layers: [{ units: 2 }] };
  const challenge = { experiment, allow: ["units"], goal: { testAccuracy: 0.9 }, epochs: 50 };
  const playground = await launch(page, packScorm("given", challenge));
  await playground.click("Add a unit to layer 1");
  await check(playground, "Solved");
  await statusIs(page, "passed");
  const { record } = await leave(page);
  assert.equal(regrade(challenge, record), "100");
  assert.equal((await checkChallenge(challenge, record.suspend_data)).passed, true);
  await assert.rejects(checkChallenge(FEATURES, record.suspend_data), /answer\.data\.inputs/);
});

hostTest("the teacher's weights and column names take no room in the saved work", async (page) => {
  const columns = Array.from({ length: 300 }, (_, at) => at);
  const data = {
    kind: "table",
    inputs: inputs.slice(0, 40).map(([x]) => columns.map((at) => (at % 5) * x)),
    targets: TABLE.targets.slice(0, 40),
    inputNames: columns.map((at) => `gene ${Math.sin(at + 1)}`),
  };
  const experiment = await after(5, { data, layers: [{ units: 4 }] }, (trainer) => trainer.save());
  const challenge = { experiment, allow: ["batchSize"], goal: { trainAccuracy: 0.9 }, epochs: 20 };
  const src = packScorm("wide", challenge);
  const playground = await launch(page, src);
  await check(playground, "Solved");
  await statusIs(page, "passed");
  const { record } = await leave(page);
  assert.equal(regrade(challenge, record), "100");
  await verdict(await launch(page, src, record), "Solved");
});

hostTest("nor does the split that keeps a large table's test rows out of sight", async (page) => {
  const rows = Array.from({ length: 30_000 }, (_, row) => [Math.round(100 * Math.sin(row))]);
  const data = { kind: "table", inputs: rows, targets: rows.map(([x]) => Number(x > 0)) };
  const experiment = { data, layers: [] };
  const challenge = { experiment, allow: ["batchSize"], goal: { testAccuracy: 0.9 }, epochs: 2, hideTest: true };
  await check(await launch(page, packScorm("hidden", challenge)), "Solved");
  await statusIs(page, "passed");
  assert.equal(regrade(challenge, (await leave(page)).record), "100");
});

hostTest("SCORM resumes work on a large table, and says so when the work does not fit", async (page) => {
  const src = packScorm("table", { data: TABLE });
  let playground = await launch(page, src);
  await playground.click("New seed");
  await playground.click("Step");
  await statusIs(page, "completed");
  const { record } = await leave(page);

  playground = await launch(page, src, record);
  await playground.until((element) => element.experiment.seed === 2);
  assert.deepEqual((await playground.experiment()).data.inputs, inputs);
  await bringTable(playground);
  await notice(playground, /was not saved.*keeps 4,096/);
  assert.equal((await leave(page)).record.suspend_data, record.suspend_data);
});
