import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { unzipSync } from "fflate";
import { checkChallenge, readLink, writeLink } from "mlp-playground";
import { Playground, pageTests } from "./support.mjs";

const inRoot = (path) => new URL(`../../${path}`, import.meta.url);
const example = (name) => JSON.parse(readFileSync(inRoot(`examples/challenges/${name}.json`)));
const FEATURES = example("right-features");
const CHALLENGE_LINK = await writeLink({ challenge: FEATURES });

const files = {
  "/": "<!doctype html><title>Host</title><body>",
  "/site/index.html": readFileSync(inRoot("dist/site/index.html")),
  "/site/mlp-playground.js": readFileSync(inRoot("dist/site/mlp-playground.js")),
};
const server = createServer(({ url }, response) => {
  const type = url.endsWith(".js") ? "javascript" : "html";
  response.writeHead(files[url] ? 200 : 404, { "content-type": `text/${type}` }).end(files[url]);
});
await once(server.listen(0, "localhost"), "listening");
after(() => server.close());
const HOST = `http://localhost:${server.address().port}/`;

const pageTest = pageTests();

/** A test on an empty host page, which keeps the messages that it gets. */
const hostTest = (name, body) =>
  pageTest(name, { url: null }, async (_, page) => {
    await page.goto(HOST);
    await page.evaluate(() => {
      window.heard = [];
      addEventListener("message", ({ data }) => window.heard.push(data));
    });
    await body(page);
  });

/** Puts a playground in a frame, in place of any before it. A sandbox gives it an origin of its own. */
async function embed(page, src, attributes = { sandbox: "allow-scripts" }) {
  const element = await page.evaluateHandle(
    async (all) => {
      const frame = Object.assign(document.createElement("iframe"), { width: 1100, height: 900 }, all);
      document.body.replaceChildren(frame);
      await new Promise((resolve) => frame.addEventListener("load", resolve));
      return frame;
    },
    { src, ...attributes },
  );
  const playground = new Playground(await element.contentFrame());
  await playground.settled();
  return playground;
}

const verdict = (playground, words) => playground.element.getByText(words, { exact: true }).waitFor();
const notice = (playground, words) => playground.element.getByRole("alert").filter({ hasText: words }).waitFor();

async function check(playground, words) {
  await playground.click("Check");
  await verdict(playground, words);
}

async function solve(playground) {
  for (const name of ["x₁²", "x₂²", "x₁", "x₂"]) await playground.click(name);
  await check(playground, "Solved");
}

/** Longer than a report is ever held back, for tests that expect none. */
const reportsDue = (page) => page.waitForTimeout(1300);

const inputs = Array.from({ length: 600 }, (_, row) => [Math.sin(row), Math.cos(3 * row)]);
const TABLE = { kind: "table", inputs, targets: inputs.map(([x]) => Number(x > 0)) };
const bringTable = (playground) =>
  playground.element.evaluate((element, data) => Object.assign(element, { experiment: { data } }) && 0, {
    ...TABLE,
    inputs: inputs.toReversed(),
  });

const hasSquares = (element) => element.experiment.features.join() === "x1^2,x2^2";

for (const form of ["object", "string"]) {
  hostTest(`a host that takes lti.frameResize as ${form}s sees the frame grow, shrink and rest`, async (page) => {
    await page.evaluate((type) => {
      window.heights = [];
      addEventListener("message", ({ data }) => {
        if (typeof data !== type) return;
        const { subject, height } = type === "string" ? JSON.parse(data) : data;
        if (subject !== "lti.frameResize") return;
        document.querySelector("iframe").height = height;
        window.heights.push(height);
      });
    }, form);
    const { page: frame } = await embed(page, `/site/index.html${CHALLENGE_LINK}`);
    const fitted = async (width) => {
      await page.evaluate((wide) => Object.assign(document.querySelector("iframe"), { width: wide }), width);
      await frame.waitForFunction((wide) => {
        const app = document.querySelector("mlp-playground").shadowRoot.querySelector(".app");
        return innerWidth === wide && Math.ceil(app.getBoundingClientRect().height) === innerHeight;
      }, width);
      return frame.evaluate(() => innerHeight);
    };
    const wide = await fitted(1100);
    assert.ok((await fitted(400)) > wide + 300);
    assert.equal(await fitted(1100), wide);

    // Whatever height the host gives, the content keeps its own.
    await page.evaluate(() => Object.assign(document.querySelector("iframe"), { height: 2000 }));
    await frame.waitForFunction(() => innerHeight === 2000);
    await frame.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    assert.equal(await page.evaluate(() => window.heights.at(-1)), wide);
  });
}

/** Answers SPLICE.getState with these keys from now on. */
const answerWith = (page, reply) =>
  page.evaluate((keys) => {
    window.heard.length = 0;
    window.onmessage = ({ source, data: { subject, message_id } }) => {
      if (subject !== "SPLICE.getState") return;
      source.postMessage({ subject: "SPLICE.getState.response", message_id, ...keys }, "*");
    };
  }, reply);

const keepState = (page, state) => answerWith(page, { state });
const heard = (page, name) =>
  page.evaluate((subject) => window.heard.filter((data) => data.subject === subject), `SPLICE.${name}`);

const reportOf = async (page, wanted) =>
  (
    await page.waitForFunction(
      (score) => window.heard.findLast((data) => data.subject === "SPLICE.reportScoreAndState" && data.score === score),
      wanted,
    )
  ).jsonValue();

hostTest("SPLICE gets the score and the work, and gives them back as an object or as text", async (page) => {
  await keepState(page, null);
  await solve(await embed(page, `/site/index.html${CHALLENGE_LINK}`));
  const { state } = await reportOf(page, 1);
  assert.equal((await checkChallenge(FEATURES, state.link)).passed, true);

  for (const kept of [state, JSON.stringify(state)]) {
    await keepState(page, kept);
    const playground = await embed(page, `/site/index.html${CHALLENGE_LINK}`);
    await playground.until(hasSquares);
    await playground.click("x₁");
    const { link } = (await reportOf(page, 1)).state;
    assert.notEqual(link, state.link);
    assert.equal((await checkChallenge(FEATURES, link)).score, 1);
  }
});

const SOLUTION = { ...FEATURES.experiment, features: ["x1^2", "x2^2"] };
const PASS = { link: await writeLink({ experiment: SOLUTION }), score: 1 };

hostTest("a host that does not know SPLICE, as Canvas says, is sent no work", async (page) => {
  await answerWith(page, { error: { code: "unsupported_subject" } });
  const playground = await embed(page, "/site/index.html");
  await bringTable(playground);
  await playground.click("Step");
  await reportsDue(page);
  assert.deepEqual(await heard(page, "reportScoreAndState"), []);
});

for (const [how, reply] of [
  ["with an error", { error: { code: "timeout" } }],
  ["with no state, as Runestone's does", {}],
  ["by never answering", { message_id: "another" }],
]) {
  hostTest(`a pass outlives a SPLICE.getState that fails ${how}`, async (page) => {
    await answerWith(page, reply);
    const playground = await embed(page, `/site/index.html${CHALLENGE_LINK}`);
    await page.waitForFunction(() => window.heard.some(({ subject }) => subject === "SPLICE.getState"));
    await keepState(page, PASS);
    await playground.click("x₁");
    const { state } = await reportOf(page, 1);
    assert.equal((await checkChallenge(FEATURES, state.link)).score, 1);
    assert.ok((await heard(page, "reportScoreAndState")).every(({ score }) => score === 1));
    assert.deepEqual((await playground.experiment()).features, ["x2"]);
    await playground.click("Open saved work");
    await playground.until(hasSquares);
  });
}

hostTest("a new student's work reaches Runestone, and only a pass reaches a silent host", async (page) => {
  await answerWith(page, {});
  await (await embed(page, `/site/index.html${CHALLENGE_LINK}`)).click("x₁");
  await reportOf(page, 0);

  await answerWith(page, { message_id: "another" });
  await solve(await embed(page, `/site/index.html${CHALLENGE_LINK}`));
  await reportOf(page, 1);
  assert.equal((await heard(page, "reportScoreAndState")).length, 1);
});

hostTest("SPLICE's activity_id is short, is the exercise's own, and outlives a reload", async (page) => {
  const idOf = async (src) => {
    await keepState(page, null);
    const playground = await embed(page, src, {});
    await playground.click("New seed");
    await reportOf(page, 0);
    await playground.page.waitForURL(/experiment=/);
    await Promise.all([page.waitForEvent("framenavigated"), playground.page.evaluate(() => location.reload())]);
    await page.waitForFunction(() => window.heard.filter(({ subject }) => subject === "SPLICE.getState").length > 1);
    const messages = [...(await heard(page, "getState")), ...(await heard(page, "reportScoreAndState"))];
    const [id, ...others] = new Set(messages.map(({ activity_id }) => activity_id));
    assert.deepEqual(others, []);
    return id;
  };
  const long = `/site/index.html#instructions=${"long+".repeat(200)}`;
  const [first, second] = [await idOf(`${long}1`), await idOf(`${long}2`)];
  assert.ok(first.length <= 512 && first !== second);
  // Runestone has filed earlier work under the frame's address.
  assert.equal(await idOf("/site/index.html#lock=noise"), `${HOST}site/index.html#lock=noise`);
});

hostTest("a student's own table is still saved whole after the frame reloads", async (page) => {
  await keepState(page, null);
  const playground = await embed(page, "/site/index.html", {});
  await bringTable(playground);
  await playground.page.waitForURL(/experiment=/);
  await reportOf(page, 0);
  await keepState(page, null);
  await Promise.all([page.waitForEvent("framenavigated"), playground.page.evaluate(() => location.reload())]);
  await playground.click("New seed");
  const { setup } = await readLink((await reportOf(page, 0)).state.link);
  assert.equal(setup.experiment.data.inputs.length, inputs.length);
});

hostTest("a SPLICE state is checked, and taken only from the parent in answer to the question", async (page) => {
  for (const [state, complaint] of [
    [{ link: await writeLink({ experiment: { version: 2 } }), score: 7 }, /saved work could not be opened: version/],
    [{ another: "shape" }, /saved work could not be opened: it holds no experiment/],
  ]) {
    await keepState(page, state);
    const playground = await embed(page, "/site/index.html");
    await notice(playground, complaint);
    await playground.click("New seed");
    await playground.click("Replace it");
    await reportOf(page, 0);
  }

  await keepState(page, { link: await writeLink({ experiment: { seed: 5, data: { noise: 0.3 } } }) });
  const locked = await embed(page, "/site/index.html#lock=noise");
  await locked.until((element) => element.experiment.seed === 5);
  assert.notEqual((await locked.experiment()).data.noise, 0.3);

  await page.evaluate(() => {
    window.onmessage = null;
    window.heard.length = 0;
  });
  const playground = await embed(page, "/site/index.html");
  const question = await page.waitForFunction(() => window.heard.find(({ subject }) => subject === "SPLICE.getState"));
  const { message_id } = await question.jsonValue();
  const answer = async (seed, id = message_id) => ({
    subject: "SPLICE.getState.response",
    message_id: id,
    state: { link: await writeLink({ experiment: { seed } }) },
  });
  await playground.page.evaluate((message) => postMessage(message, "*"), await answer(11));
  for (const message of [null, await answer(12, "another"), await answer(13)]) {
    await page.evaluate((data) => frames[0].postMessage(data, "*"), message);
  }
  await playground.until((element) => element.experiment.seed !== 1);
  assert.equal((await playground.experiment()).seed, 13);
});

hostTest("an easier challenge that a student opens earns no score", async (page) => {
  await keepState(page, null);
  const playground = await embed(page, `/site/index.html${CHALLENGE_LINK}`);
  const goTo = async (hash, title) => {
    await playground.page.evaluate((to) => Object.assign(location, { hash: to }) && 0, hash);
    await playground.element.getByRole("heading", { name: title }).waitFor();
  };
  await goTo(await writeLink({ challenge: { ...FEATURES, title: "Easy", goal: { testLoss: 9 } } }), "Easy");
  await playground.click("Check");
  await playground.element.getByText("Solved").waitFor();
  await goTo(CHALLENGE_LINK, FEATURES.title);
  await playground.click("x₁");
  await reportOf(page, 0);
  assert.equal(await page.evaluate(() => window.heard.some(({ score }) => score > 0)), false);
});

const COMMAND = JSON.parse(readFileSync(inRoot("package.json"))).bin["mlp-playground"];

/** Packs a file with the command, serves the zip's contents, and returns the page that its manifest launches. */
function packScorm(name, contents) {
  const folder = mkdtempSync(join(tmpdir(), "scorm-"));
  try {
    writeFileSync(join(folder, "in"), typeof contents === "string" ? contents : JSON.stringify(contents));
    const pack = [COMMAND, "pack", join(folder, "in"), "--out", join(folder, "out.zip")];
    execFileSync(process.execPath, pack, { cwd: inRoot("") });
    const unzipped = unzipSync(readFileSync(join(folder, "out.zip")));
    for (const [path, bytes] of Object.entries(unzipped)) files[`/${name}/${path}`] = bytes;
    return `/${name}/${/<resource [^>]*href="(.*?)"/s.exec(Buffer.from(unzipped["imsmanifest.xml"]))[1]}`;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The score that the command gives to a record's saved work, as SCORM writes it. */
function regrade(challenge, { suspend_data }) {
  const options = { cwd: inRoot(""), input: JSON.stringify(challenge) };
  const { stdout } = spawnSync(process.execPath, [COMMAND, "check", "-", suspend_data, "--json"], options);
  const [{ score, error }] = JSON.parse(stdout);
  assert.equal(error, undefined);
  return String(Math.round(100 * score));
}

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

hostTest("the copied iframe is high enough in a column of 900 px, and in a wider one", async (page) => {
  for (const hash of ["", CHALLENGE_LINK, "#hide=data+training+views+export"]) {
    const teacher = new Playground(page);
    await teacher.goto(`${HOST}site/index.html${hash}`);
    for (const name of ["Share", "Embed or customize", "Iframe"]) await teacher.click(name);
    await page.locator(".share-preview .network").waitFor();
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    const snippet = await teacher.field("Iframe").inputValue();
    await page.goto(HOST);
    for (const width of [900, 1200]) {
      await page.setContent(`<div style="width: ${width}px">${snippet}</div>`);
      const frame = page.frames()[1];
      await new Playground(frame).settled();
      const spare = await frame.locator(".app").evaluate((app) => innerHeight - app.offsetHeight);
      assert.ok(spare >= 0 && (width > 900 || spare < 150), `${spare} px to spare at ${width} px`);
    }
  }
});

pageTest("the example deck pauses a frame and an element as it leaves them", { url: null }, async (inSlide, page) => {
  await page.goto(inRoot("examples/pages/slides.html").href);
  await page.waitForFunction(() => window.Reveal.isReady());
  for (const [slide, playground] of [new Playground(page.frames()[1]), inSlide].entries()) {
    await page.evaluate((index) => window.Reveal.slide(index), slide + 1);
    await playground.click("Play");
    await playground.until((element) => element.metrics.epoch > 0);
    await page.evaluate(() => window.Reveal.slide(0));
    await playground.element.locator("button.play", { hasText: "Play" }).waitFor({ state: "attached" });
  }
});

const course = { url: inRoot("examples/pages/course.html").href };
pageTest("the example course page sets a challenge that can be solved", course, async (first, page) => {
  assert.equal((await first.experiment()).data.kind, "xor");
  const exercise = page.locator("#exercise");
  await exercise.scrollIntoViewIfNeeded();
  for (const name of ["Add a layer", "Add a unit to layer 1", "Add a unit to layer 1", "Check"]) {
    await exercise.getByRole("button", { name, exact: true }).click();
  }
  await page.locator("#afterword").waitFor();
  assert.equal(page.url(), course.url);
});
