import assert from "node:assert/strict";
import { writeLink } from "mlp-playground";
import { OWN_LESSON } from "../lessons.mjs";
import { changeCourse, embed, enterMoodle, hostTest, leaveMoodle, notice, packScorm, solve } from "./host-page.mjs";
import { runestone } from "./host-stand-ins.mjs";
import { liveEpochIs } from "./lesson-support.mjs";

const src = packScorm("lesson", OWN_LESSON);
const STATUS = "cmi.core.lesson_status";
const shows = (playground, words) => playground.element.getByText(words).waitFor();

/** Each interaction's id, response, right response and result. */
function answersIn(tracks) {
  const slots = Object.keys(tracks).flatMap((name) => /^(cmi\.interactions\.\d+)\.id$/.exec(name)?.[1] ?? []);
  const parts = ["id", "student_response", "correct_responses.0.pattern", "result"];
  return slots.map((slot) => parts.map((part) => tracks[`${slot}.${part}`]).join(" "));
}

hostTest("Moodle resumes a built-in lesson that lies in a side file", async (page) => {
  const packed = packScorm("norms", "https://example.org/#lesson=norms");
  let playground = await enterMoodle(page, packed);
  for (const name of ["Next", "About the same"]) await playground.click(name);
  const tracks = await leaveMoodle(page);
  assert.deepEqual(answersIn(tracks), ["step-2 b b correct"]);
  playground = await enterMoodle(page, packed, { tracks });
  await shows(playground, "Step 2 of 8");
});

for (const delay of [0, 400]) {
  hostTest(`Moodle, ${delay} ms away, resumes a lesson, and gets its answers and its completion`, async (page) => {
    let playground = await enterMoodle(page, src, { delay });
    for (const name of ["A line", "Next", "Play"]) await playground.click(name);
    await liveEpochIs(playground, 12);
    await playground.click("Step 5: Well done");
    await shows(playground, "Still to answer or solve: step 4.");
    await playground.click("Step 3: What happened");
    const first = await leaveMoodle(page);
    assert.deepEqual([first[STATUS], first["cmi.core.score.raw"]], ["incomplete", "67"]);
    assert.deepEqual(answersIn(first), ["step-1 a b wrong"]);

    playground = await enterMoodle(page, src, { tracks: first, delay });
    await shows(playground, "Step 3 of 5");
    await playground.element.locator("math").waitFor();
    await liveEpochIs(playground, 12);
    await playground.click("Next");
    await solve(playground);
    await playground.click("Next");
    await shows(playground, "You have completed this lesson.");
    const tracks = await leaveMoodle(page);
    assert.deepEqual([tracks[STATUS], tracks["cmi.core.score.raw"]], ["completed", "100"]);
    assert.deepEqual(answersIn(tracks), ["step-1 a b wrong", "step-4 100 100 correct"]);

    playground = await enterMoodle(page, src, { tracks });
    await shows(playground, "Step 5 of 5");
    await playground.click("Start again");
    await playground.click("A loop");
    await notice(playground, /nothing that you do now is saved/);
    assert.deepEqual(await leaveMoodle(page), tracks);
  });
}

hostTest("an answer that Moodle refused is announced, and gets through once its server is back", async (page) => {
  let playground = await enterMoodle(page, src);
  await changeCourse(page, { isDown: true });
  await playground.click("A loop");
  await notice(playground, /Your work was not saved/);
  await changeCourse(page, { isDown: false });
  await playground.click("Try again");
  const tracks = await leaveMoodle(page);
  assert.deepEqual(answersIn(tracks), ["step-1 b b correct"]);
  playground = await enterMoodle(page, src, { tracks });
  await shows(playground, "Correct.");
});

hostTest("a student in Moodle finds nothing that another left in the same browser", async (page) => {
  const builtIn = packScorm("built-in", await writeLink({ lesson: "circle" }));
  await page.evaluate(() => {
    const places = { circle: { step: 2, answers: { 0: 0 } } };
    localStorage.setItem("mlp-playground.lessons", JSON.stringify({ version: 1, finished: [], places }));
  });
  for (let student = 0; student < 2; student++) {
    const playground = await enterMoodle(page, builtIn);
    await shows(playground, "Step 1 of");
    assert.equal(await playground.element.locator(".choices [aria-pressed=true]").count(), 0);
    for (const name of ["Three", "Next"]) await playground.click(name);
    assert.equal(answersIn(await leaveMoodle(page)).length, 1);
  }
});

hostTest("Runestone resumes a lesson, and an answer given before its slow reply loses no other", async (page) => {
  const link = `/site/index.html${await writeLink({ lesson: OWN_LESSON })}`;
  const enter = (options) => page.evaluate(runestone, options).then(() => embed(page, link));
  const reported = async (score) => {
    await page.waitForFunction((wanted) => window.course.answers.at(-1)?.score === wanted, score);
    return page.evaluate(() => window.course.answers);
  };
  let playground = await enter({});
  await playground.click("Step 4: Challenge");
  await solve(playground);
  const answers = await reported(1 / 3);
  await shows(await enter({ answers }), "Your best score here is 100%.");

  playground = await enter({ answers, delay: 600_000 });
  await changeCourse(page, { delay: 500 });
  await playground.click("A loop");
  const { answer } = (await reported(2 / 3)).at(-1);
  assert.deepEqual(
    JSON.parse(answer).answers.map(({ id, result }) => `${id} ${result}`),
    ["step-1 correct", "step-4 correct"],
  );
  await playground.click("Open saved work");
  await shows(playground, "Step 4 of 5");
});
