// Pages that frame the playground or hold its element, and keep no work.
import assert from "node:assert/strict";
import { CHALLENGE_LINK, embed, HOST, hostTest, inRoot, pageTest } from "./host-page.mjs";
import { Playground } from "./support.mjs";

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
