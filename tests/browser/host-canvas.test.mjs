import assert from "node:assert/strict";
import { bringTable, embed, hostTest, reportsDue } from "./host-page.mjs";
import { canvas } from "./host-stand-ins.mjs";

for (const delay of [0, 1500]) {
  hostTest(`a Canvas page that answers after ${delay} ms fits the frame, and is sent no work`, async (page) => {
    await page.evaluate(canvas, { delay });
    const playground = await embed(page, "/site/index.html");
    await bringTable(playground);
    await playground.click("Step");
    await playground.until((element) => {
      return Math.ceil(element.shadowRoot.querySelector(".app").getBoundingClientRect().height) === innerHeight;
    });
    await reportsDue(page);
    const subjects = await page.evaluate(() => window.course.subjects);
    assert.deepEqual(new Set(subjects), new Set(["SPLICE.getState", "lti.frameResize"]));
    assert.equal(await playground.element.getByRole("alert").count(), 0);
  });
}
