import assert from "node:assert/strict";
import { LESSONS } from "../lessons.mjs";
import { after } from "../node/support.mjs";
import { assertAccessible } from "./accessible.mjs";
import { liveEpochIs, liveOf } from "./lesson-support.mjs";
import { pageTests, SITE } from "./support.mjs";

const pageTest = pageTests();
const linkTo = (lesson) => `${SITE}#lesson=${lesson}`;
const OFFER = "New here? Take the first lesson";

/** The lesson's playground, once it is ready. */
const liveExperiment = (page) => liveOf(page).evaluate((live) => live.ready.then(() => live.experiment));

async function embed(ui, page, attributes) {
  await page.locator("main").evaluate((main, text) => {
    main.innerHTML = `<mlp-playground ${text}></mlp-playground>`;
  }, attributes);
  await ui.settled();
}

async function assertOnScreen(page, selector, where) {
  const cut = await page
    .locator(selector)
    .evaluateAll((all) =>
      all.filter((one) => one.getBoundingClientRect().bottom > innerHeight).map((one) => one.className),
    );
  assert.deepEqual(cut, [], where);
}

for (const { name, title, experiment, steps } of LESSONS) {
  pageTest(
    `every step of ${name} opens, with its words and its experiment`,
    { url: linkTo(name) },
    async (ui, page) => {
      assert.equal(await page.locator(".guide h2").innerText(), title);
      let scene;
      for (const [at, step] of steps.entries()) {
        if (at > 0) await page.locator(".turn .primary").click();
        await ui.settled();
        scene = step.experiment ? step : scene;
        const wanted = await after(0, { ...experiment, ...scene.experiment }, (trainer) => trainer.experiment());
        assert.deepEqual(await liveExperiment(page), wanted, `step ${at + 1}`);
        const words = await page.locator(".words").innerText();
        for (const paragraph of step.text) assert.ok(words.includes(paragraph.replace(/[*`]/g, "")), paragraph);
        await page.locator("[data-lit]").first().waitFor();
        if (!scene.compare) {
          const isLit = (await page.locator(".diagram[data-lit]").count()) > 0;
          assert.equal(isLit, step.point.includes("diagram"), `the diagram at step ${at + 1}`);
          await assertOnScreen(page, "[data-lit], [data-panel]", `step ${at + 1}`);
        }
        assert.deepEqual(await page.locator(".notice.error").allInnerTexts(), []);
        assert.equal(
          await page.locator("button.play").count(),
          step.kind === "predict" || step.still || scene.compare ? 0 : 1,
          `step ${at + 1}`,
        );
      }
    },
  );
}

pageTest("a prediction is judged beside the student's own run", { url: linkTo("circle") }, async (ui, page) => {
  const own = await ui.experiment();
  await page.evaluate(() => {
    window.heard = [];
    for (const type of ["change", "progress"]) addEventListener(type, () => window.heard.push(type));
  });
  await ui.click("Two");
  await ui.click("Next");
  assert.equal(await page.locator(".feedback").count(), 0);
  await ui.click("New seed");
  await liveOf(page).evaluate((live) => live.step());
  await ui.click("Next");
  assert.match(await page.locator(".feedback").innerText(), /You predicted: Two\s+Not quite\.\s+Two fences/);
  await liveEpochIs(ui, 200);
  assert.equal((await liveExperiment(page)).seed, 2);
  assert.deepEqual([await ui.experiment(), await page.evaluate(() => window.heard)], [own, []]);

  await ui.click("Use the dark theme");
  assert.equal(await liveOf(page).getAttribute("theme"), "dark");

  const left = await liveExperiment(page);
  await ui.click("Open in Train");
  await page.waitForURL(/view=train/);
  assert.deepEqual(await ui.experiment(), left);
  await page.goBack();
  await page.getByText("Step 3 of").waitFor();

  await ui.click("Step 1: Predict");
  await ui.click("Three");
  await ui.click("Step 3: What happened");
  assert.match(await page.locator(".feedback").innerText(), /Correct\./);
});

pageTest("a first visit is offered the first lesson, and finishing it is remembered", {}, async (ui, page) => {
  await ui.click(OFFER);
  await page.waitForURL(/lesson=one-neuron/);
  assert.equal(await page.locator(".guide h2:focus").count(), 1);
  await ui.click(/Your turn/);
  await ui.click("Next lesson");
  await page.waitForURL(/lesson=gradient-descent/);

  await ui.goto(SITE);
  assert.equal(await ui.button(OFFER).count(), 0);
  await ui.click("Lessons");
  assert.equal(await page.locator(".tally").innerText(), `1 of ${LESSONS.length} finished`);
  assert.deepEqual(await page.locator(".done b").allInnerTexts(), ["1 One neuron Finished"]);
});

pageTest("the offer is absent after a link, and stays dismissed", { url: `${SITE}#view=train` }, async (ui, page) => {
  assert.equal(await ui.button(OFFER).count(), 0);
  await ui.goto(SITE);
  await ui.click("Dismiss the offer of a lesson");
  await page.reload();
  await ui.settled();
  assert.equal(await ui.button(OFFER).count(), 0);
});

pageTest("a reload keeps the step of a lesson", { url: linkTo("xor") }, async (ui, page) => {
  await ui.click("Next");
  await page.reload();
  await page.getByText(/^Step 2 of/).waitFor();
});

pageTest(
  "after a reload, an explanation stands beside the student's run",
  { url: linkTo("circle") },
  async (ui, page) => {
    for (const name of ["Two", "Next", "New seed", "Add a unit to layer 1", "Next"]) await ui.click(name);
    await liveEpochIs(ui, 200);
    await page.waitForURL(/step=3/);
    const run = () => liveOf(page).evaluate(({ experiment, metrics }) => [experiment, metrics]);
    const before = await run();
    await page.reload();
    await liveEpochIs(ui, 200);
    assert.deepEqual(await run(), before);
    assert.match(await page.locator(".feedback").innerText(), /You predicted: Two/);
  },
);

pageTest("a finished lesson starts again, and Undo takes that back", { url: linkTo("circle") }, async (ui, page) => {
  const chosen = () => page.locator(".choices [aria-pressed=true]").allInnerTexts();
  await ui.click("Two");
  assert.equal(await ui.button("Start again").count(), 0);
  for (const name of [/Your turn/, "Start again"]) await ui.click(name);
  await page.getByText("Step 1 of").waitFor();
  assert.deepEqual(await chosen(), []);
  await ui.click("Undo");
  await page.getByText("Step 7 of").waitFor();
  await ui.click("Step 1: Predict");
  assert.deepEqual(await chosen(), ["Two"]);
});

/** What version 0.1.0 put in the address and in storage, at the third step of a lesson. */
const OLD_VISIT = {
  url: `${SITE}#view=lessons&lesson=circle&experiment=eJyVkNFqwzAMRf9Fz6YkhY6RD9gHbI9jFNVWGjHHDrZc2oX8-2QPSvu4J11s6Uj3rnChlDkGGHoDmcg14VAQhhW-OegDWE7WExiwsQSB4dB1BkLkTDCoEsryltBK43S7g5IEg8Pk-EdbRvSZNgMjoZREGYZPuPaKu-7hy4DHm96gjyuUwKLq1UClXfCPCAqboEKJlkA5txtPjCokFUXfJ1_-OanrY5GlSHX7NJn5PEd28LwIfKwQsEnrkYKkuNy0Jy7Cs5pND6mhw1m_PGEKHM7vKDWuXdcr5oRip4-WTq8J-r4F6fet5KmMo-bddhpgtfaILRKrJYu15W6n27ZfmQuW5A`,
  prepare: (page) =>
    page.addInitScript(() => {
      localStorage["mlp-playground.lessons"] ??=
        '{"version":1,"finished":["one-neuron"],"invited":true,"places":{"one-neuron":{"step":6,"answers":{}},"circle":{"step":2,"answers":{"0":0}}}}';
    }),
};
pageTest("a link and the progress that version 0.1.0 stored still open", OLD_VISIT, async (ui, page) => {
  await page.getByText("You predicted: Two").waitFor();
  await liveEpochIs(ui, 200);
  await page.waitForURL(/step=3/);
  await ui.click("All lessons");
  assert.deepEqual(await page.locator(".done b").allInnerTexts(), ["1 One neuron Finished"]);
});

const PHONE = { url: null, viewport: { width: 375, height: 667 } };
for (const { name, steps } of LESSONS) {
  pageTest(`on a phone, the words of ${name} and what they point at share one screen`, PHONE, async (ui, page) => {
    const cut = [];
    await ui.goto(linkTo(name));
    for (const [at, { point }] of steps.entries()) {
      await ui.click(new RegExp(`^Step ${at + 1}:`));
      await liveExperiment(page);
      if ((await ui.button("Play").count()) === 0) continue;
      if (point.includes("inspect") && (await liveOf(page).getAttribute("open")))
        await page.locator("[data-panel][data-lit]").waitFor();
      // The first large thing under Play is the one that is pointed at, or else the plot. A tool may be longer than the screen.
      const large = page.locator(
        "[data-panel][data-lit], :is(.network, .data):has(:not(.chips)[data-lit]), .result :is(.plot, .picture-wall)",
      );
      const boxes = await large.evaluateAll((all) =>
        all.map((one) => [one.getBoundingClientRect().toJSON(), one.matches(".panel"), !one.closest(".result")]),
      );
      const [[{ top, bottom }, isPanel, isPointedAt]] = boxes.sort(([a], [b]) => a.top - b.top);
      assert.equal(
        isPointedAt,
        boxes.some(([, , pointed]) => pointed),
        `step ${at + 1}`,
      );
      const reach = isPanel ? Math.min(bottom, top + 250) : bottom;
      const unseen = await page
        .locator(".words")
        .evaluate((words) => words.scrollHeight - words.clientHeight + scrollY);
      if (reach > 667 || unseen > 0) cut.push(`${name} ${at + 1}: ${reach}, ${unseen}`);
      await assertOnScreen(page, ":is(.toolbar, .training) [data-lit]", `step ${at + 1}`);
    }
    assert.deepEqual(cut, []);
  });
}

pageTest("on a phone, the plot's numbers are whole", PHONE, async (ui, page) => {
  await ui.goto(`${linkTo("optimizers")}&step=2`);
  await page.locator(".result .ticks.up span").first().waitFor();
  const area = await page.locator(".result .area").boundingBox();
  const fit = await page.locator(".result .fit").boundingBox();
  for (const tick of await page.locator(".result .ticks.up span").all()) {
    const { x, width } = await tick.boundingBox();
    assert.ok(x >= fit.x - 1 && x + width <= area.x + 1, await tick.innerText());
  }
});

pageTest("the first lesson's instructions can be followed", { url: linkTo("one-neuron") }, async (ui, page) => {
  const lossFallsTo = (level) =>
    ui.until((element, most) => element.shadowRoot.querySelector("mlp-playground").metrics?.trainLoss <= most, level);
  await ui.click("Next");
  await ui.click("Play");
  await lossFallsTo(1e-8);
  await ui.click("Pause");

  await ui.click(/^Step 5/);
  await page.getByRole("slider", { name: /bias/i }).fill("1");
  await lossFallsTo(0);

  await ui.click(/Your turn/);
  await ui.click(/^Activation of layer 1/);
  await page.getByRole("checkbox", { name: /bias/i }).check();
  await page.keyboard.press("Escape");
  await ui.click("Play");
  await lossFallsTo(0.05);
});

pageTest(
  "a comparison runs in its step, and can be taken to Compare",
  { url: linkTo("fair-contest") },
  async (ui, page) => {
    const verdict = page.getByText(/over 3 seeds, there is no clear difference/);
    await ui.click("Next");
    await verdict.first().waitFor();
    await ui
      .button(/seed 2/i)
      .last()
      .click();
    await ui.button("All seeds").waitFor();
    await ui.click("Open in Compare");
    await page.waitForURL(/view=compare/);
    await verdict.first().waitFor();
    const { data, seed, layers } = await ui.experiment();
    assert.deepEqual([data.kind, seed, layers[0].activation, await liveOf(page).count()], ["spiral", 1, "relu", 0]);
  },
);

const STORAGES = {
  throws: () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("The frame is sandboxed.", "SecurityError");
      },
    }),
  "is damaged": () => localStorage.setItem("mlp-playground.lessons", "{"),
  "is of another version": () => localStorage.setItem("mlp-playground.lessons", '{"version":2,"finished":["linear"]}'),
};
for (const [fault, script] of Object.entries(STORAGES)) {
  const options = { url: linkTo("circle"), prepare: (page) => page.addInitScript(script) };
  pageTest(`lessons work where storage ${fault}`, options, async (ui, page) => {
    await ui.click(/Your turn/);
    await ui.click("All lessons");
    assert.deepEqual(await page.locator(".done b").allInnerTexts(), ["5 Closing the circle Finished"]);
  });
}

pageTest("a lesson embedded alone leads nowhere else, and stores nothing", {}, async (ui, page) => {
  await embed(ui, page, 'lesson="parabola" hide="header"');
  await ui.click(/Your turn/);
  assert.equal(await ui.button(/All lessons|Open in|Next lesson/).count(), 0);
  await ui.click("Start again");
  assert.equal(await page.getByText("Step 1 of").count(), 1);
  assert.equal(await page.evaluate(() => localStorage.length), 0);

  await embed(ui, page, 'lesson="<b>xro</b>" hide="header"');
  assert.match(await page.getByRole("alert").innerText(), /no lesson "<b>xro<\/b>"; choose from one-neuron, /);
});

for (const [colorScheme, width] of [
  ["light", 320],
  ["dark", 1280],
]) {
  const viewport = { width, height: 720 };
  pageTest(`it is accessible in ${colorScheme} at ${width} px`, { colorScheme, viewport }, async (ui, page) => {
    const play = await ui.button("Play").boundingBox();
    assert.ok(play.y + play.height < 200, "the offer leaves Play at the top of the screen");
    await assertAccessible(page, ".header");
    await ui.click(OFFER);
    await ui.click("Both at ½");
    await liveExperiment(page);
    await assertAccessible(page);
    await ui.click("Step 3: What happened");
    await liveExperiment(page);
    await assertAccessible(page);
    await ui.click(/Your turn/);
    await ui.click("All lessons");
    await assertAccessible(page);
  });
}
