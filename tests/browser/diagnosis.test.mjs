import assert from "node:assert/strict";
import { createTrainer, explain } from "../../dist/package/index.js";
import { withActivation } from "../node/support.mjs";
import { linkTo, pageTests } from "./support.mjs";

const pageTest = pageTests();
const DYING = { ...withActivation("relu", [4, 4, 4, 4]), optimizer: { kind: "adam", learningRate: 0.3 } };

async function diagnosed(ui) {
  await ui.steps(300);
  const trainer = await createTrainer(DYING);
  trainer.train(300);
  const findings = await explain(DYING);
  await ui.status().getByText(findings[0].message).waitFor();
  await ui.element.locator(".remedy").waitFor();
  return { findings, metrics: trainer.metrics() };
}

pageTest("a finding is told and marked, and its remedy can be undone", { experiment: DYING }, async (ui) => {
  const { findings, metrics } = await diagnosed(ui);
  assert.deepEqual(await ui.metrics(), metrics);
  const [{ kind, layer, units, title, remedies }] = findings;
  assert.equal(kind, "dead_units");
  assert.deepEqual(
    await ui.element
      .locator(`.unit.flagged[aria-description="${title}"]`)
      .evaluateAll((all) => all.map((one) => one.ariaLabel)),
    units.map((unit) => `Layer ${layer + 1}, unit ${unit + 1}`),
  );

  assert.equal(await ui.element.locator(".tried").innerText(), remedies[0].trial.sentence);

  const before = await ui.experiment();
  await ui.click(remedies[0].label);
  assert.deepEqual(await ui.experiment(), { ...before, ...remedies[0].change });
  await ui.until(({ metrics }) => metrics?.epoch > 0 && metrics.epoch < 300);
  await ui.click("Undo");
  assert.deepEqual([await ui.experiment(), await ui.metrics()], [before, metrics]);
});

pageTest("Try the remedies compares them with the run as it is", { experiment: DYING }, async (ui) => {
  const { findings } = await diagnosed(ui);
  await ui.element.getByRole("button", { name: /evidence and remedies/ }).click();
  await ui.click("Try the remedies");
  const names = await ui.element.locator(".variants tbody th").allInnerTexts();
  assert.deepEqual(
    names.slice(0, 2).map((name) => name.split("\n")[0]),
    ["As it is", findings[0].remedies[0].label],
  );
});

pageTest("no remedy is offered that needs a locked control", { url: `${linkTo(DYING)}&lock=network` }, async (ui) => {
  await diagnosed(ui);
  assert.match(await ui.element.locator(".remedy").innerText(), /rate/i);
});

for (const width of [1280, 375]) {
  const options = { experiment: { layers: [{ units: 2 }] }, viewport: { width, height: 720 } };
  pageTest(`at ${width} wide, nothing moves when the tried cause replaces the instant one`, options, async (ui) => {
    const seen = ui.element.evaluate(async ({ shadowRoot }) => {
      const looks = new Set();
      while (!shadowRoot.querySelector(".remedy")) {
        await new Promise(requestAnimationFrame);
        const more = shadowRoot.querySelector(".evidence");
        if (more)
          looks.add(JSON.stringify([shadowRoot.querySelector(".status b").textContent, more.getBoundingClientRect()]));
      }
      return [...looks].map((look) => JSON.parse(look));
    });
    await ui.steps(600);
    const [instant, tried, ...others] = await seen;
    assert.deepEqual([instant[0], tried, others], ["Stuck.", ["Too few units.", instant[1]], []]);
    await ui.workers(1);
  });
}

const HUGE = { ...withActivation("relu", [700, 700]), init: { kind: "zeros" }, batchSize: 250 };

pageTest("long trials wait for a click, and can be cancelled", { experiment: HUGE }, async (ui) => {
  await ui.steps(1);
  await ui.button("Find the cause").waitFor();
  await ui.workers(1);
  await ui.click("Find the cause");
  await ui.workers(2);
  await ui.click("Cancel");
  await ui.workers(1);
  await ui.button("Find the cause").waitFor();
});
