// The SPLICE protocol, message by message.
import assert from "node:assert/strict";
import { checkChallenge, readLink, writeLink } from "mlp-playground";
import {
  bringTable,
  CHALLENGE_LINK,
  embed,
  FEATURES,
  HOST,
  hasSquares,
  hostTest,
  inputs,
  notice,
  PASS,
  solve,
} from "./host-page.mjs";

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
