import assert from "node:assert/strict";
import { checkChallenge } from "mlp-playground";
import {
  CHALLENGE_LINK,
  changeCourse,
  embed,
  FEATURES,
  hasSquares,
  hostTest,
  reportsDue,
  solve,
  verdict,
} from "./host-page.mjs";
import { runestone } from "./host-stand-ins.mjs";

async function enter(page, options) {
  await page.evaluate(runestone, options);
  return embed(page, `/site/index.html${CHALLENGE_LINK}`);
}

/** Waits until the table has more rows than this, and gives them all. */
async function answersBeyond(page, count) {
  await page.waitForFunction((least) => window.course.answers.length > least, count);
  return page.evaluate(() => window.course.answers);
}

/** The table after a visit in which the student passed. */
async function pass(page, options) {
  await solve(await enter(page, options));
  await page.waitForFunction(() => window.course.answers.at(-1)?.score === 1);
  return answersBeyond(page, 0);
}

async function assertStillPassed(rows) {
  assert.deepEqual(new Set(rows.map(({ score }) => score)), new Set([1]));
  assert.equal((await checkChallenge(FEATURES, JSON.parse(rows.at(-1).answer).link)).score, 1);
}

hostTest(
  "a slow Runestone gets a new student's pass, and work begun before its answer does not lower it",
  async (page) => {
    const answers = await pass(page, { delay: 2000 });
    const playground = await enter(page, { answers, delay: 600_000 });
    await playground.click("x₁");
    await changeCourse(page, { delay: 1500 });
    await playground.click("x₂²");
    await assertStillPassed((await answersBeyond(page, answers.length)).slice(answers.length));
    await playground.click("Open saved work");
    await playground.until(hasSquares);
  },
);

hostTest("a pass outlives a visit that begins while Runestone's server is down", async (page) => {
  const answers = await pass(page);
  const playground = await enter(page, { answers, isDown: true });
  for (const name of ["x₂", "x₂"]) {
    await playground.click(name);
    await reportsDue(page);
  }
  await changeCourse(page, { isDown: false });
  await playground.click("x₁");
  await assertStillPassed((await answersBeyond(page, answers.length)).slice(answers.length));
});

hostTest("a new student's own report is not offered back to them as saved work", async (page) => {
  const playground = await enter(page);
  for (const count of [0, 1, 2]) {
    await playground.click("x₁");
    await answersBeyond(page, count);
  }
  assert.equal(await playground.button("Open saved work").count(), 0);
});

hostTest("a pass that Runestone dropped goes with the next change", async (page) => {
  const playground = await enter(page);
  await playground.click("New seed");
  await answersBeyond(page, 0);
  await changeCourse(page, { isDown: true });
  await solve(playground);
  await page.waitForFunction(() => window.heard.some(({ score }) => score === 1));
  await changeCourse(page, { isDown: false, answers: [] });
  await playground.click("x₁");
  await assertStillPassed(await answersBeyond(page, 0));
});

hostTest("Runestone's grader sees the student's answer, checked again", async (page) => {
  const playground = await enter(page, { graded: (await pass(page)).at(-1).answer });
  await playground.until(hasSquares);
  await verdict(playground, "Solved");
});
