import assert from "node:assert/strict";
import {
  changeCourse,
  enterMoodle,
  FEATURES,
  hasSquares,
  hostTest,
  leaveMoodle,
  notice,
  packScorm,
  regrade,
  solve,
  verdict,
} from "./host-page.mjs";

const src = packScorm("challenge", FEATURES);
const STATUS = "cmi.core.lesson_status";
const statusIs = (page, status) =>
  page.waitForFunction(([name, is]) => window.course.tracks[name] === is, [STATUS, status]);

function assertPassed(tracks) {
  assert.deepEqual([tracks[STATUS], tracks["cmi.core.score.raw"]], ["passed", "100"]);
  assert.equal(regrade(FEATURES, { suspend_data: tracks["cmi.suspend_data"] }), "100");
}

hostTest("Moodle keeps a pass, and reopens it for a review that writes nothing", async (page) => {
  await solve(await enterMoodle(page, src));
  await statusIs(page, "passed");
  const tracks = { ...(await leaveMoodle(page)), "cmi.core.session_time": "01:00:00" };
  assertPassed(tracks);

  const playground = await enterMoodle(page, src, { tracks });
  await playground.until(hasSquares);
  await verdict(playground, "Solved");
  await playground.click("x₁");
  await notice(playground, /nothing that you do now is saved/);
  assert.deepEqual(await leaveMoodle(page), tracks);
});

hostTest("a preview in Moodle does not use up the student's attempt", async (page) => {
  await notice(await enterMoodle(page, src, { isPreview: true }), /nothing that you do now is saved/);
  const tracks = await leaveMoodle(page);
  assert.deepEqual(tracks, { [STATUS]: "browsed" });

  const playground = await enterMoodle(page, src, { tracks });
  await statusIs(page, "incomplete");
  await solve(playground);
  await statusIs(page, "passed");
  assertPassed(await leaveMoodle(page));
});

hostTest("a slow Moodle leaves the student a second between its requests, and gets the last change", async (page) => {
  let playground = await enterMoodle(page, packScorm("slider", {}));
  await changeCourse(page, { delay: 1100, requests: [] });
  await playground.element.getByRole("slider", { name: "Noise" }).focus();
  for (let tick = 0; await page.evaluate(() => window.course.requests.length < 2); tick++) {
    await page.keyboard.press(tick % 3 === 2 ? "ArrowLeft" : "ArrowRight");
  }
  const [first, second] = await page.evaluate(() => window.course.requests);
  assert.ok(second.start - first.end > 900, `${second.start - first.end} ms`);

  await page.keyboard.press("ArrowLeft");
  await playground.settled();
  const { noise } = (await playground.experiment()).data;
  playground = await enterMoodle(page, packScorm("slider", {}), { tracks: await leaveMoodle(page) });
  await playground.until((element, wanted) => element.experiment.data.noise === wanted, noise);
});

hostTest("a pass that Moodle refused is announced, and gets through once its server is back", async (page) => {
  for (const next of [
    (playground) => playground.click("Try again"),
    (playground) => playground.click("x₁"),
    () => {},
  ]) {
    const playground = await enterMoodle(page, src);
    await changeCourse(page, { isDown: true });
    await solve(playground);
    await notice(playground, /Your work was not saved/);
    await changeCourse(page, { isDown: false });
    await next(playground);
    assertPassed(await leaveMoodle(page));
  }
});
