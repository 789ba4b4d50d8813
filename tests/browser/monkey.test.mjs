import assert from "node:assert/strict";
import { createTrainer } from "../../dist/package/index.js";
import { pageTests } from "./support.mjs";

const pageTest = pageTests();
const ACTIONS = 2400;
const ROUNDS = 4;

/** Runs in the page: uses controls that a user could reach, chosen by a seeded generator. */
async function actAtRandom(element, [seed, count]) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const pick = (list) => list[Math.floor(random() * list.length)];
  const CONTROLS = "button, select, input:not([type=file]), summary, .probe, canvas.wires";
  const within = (scope) => [
    ...scope.querySelectorAll(CONTROLS),
    ...[...scope.querySelectorAll("mlp-playground")].flatMap((inner) =>
      inner.closest("[inert]") ? [] : within(inner.shadowRoot),
    ),
  ];
  const root = element.shadowRoot;
  for (let action = 0; action < count; action++) {
    const layer = root.querySelector("dialog[open], :popover-open");
    if (layer && random() < 0.2) layer.close ? layer.close() : layer.hidePopover();
    const usable = within(layer?.checkVisibility() ? layer : root).filter(
      (one) => one.checkVisibility() && !one.matches(":disabled"),
    );
    // By panel first, so that a wall of plots does not crowd out the rest. Train has the most to go wrong.
    const panels = Map.groupBy(usable, (one) => one.closest("section, .toolbar, .header"));
    const control =
      !layer && random() < 0.02 ? root.querySelector("nav button") : pick(pick([...panels.values()]) ?? []);
    if (!control) continue;
    if (control.matches(".probe, canvas")) {
      const { left, top, width, height } = control.getBoundingClientRect();
      const place = { clientX: left + random() * width, clientY: top + random() * height };
      for (const type of ["pointermove", "click", "pointerleave"]) control.dispatchEvent(new PointerEvent(type, place));
    } else if (control.matches("select, [type=range], [type=number], [type=text]")) {
      if (control.options) control.value = pick([...control.options].filter(({ disabled }) => !disabled))?.value;
      else if (control.type === "range") control.value = +control.min + random() * (control.max - control.min);
      else control.value = pick(["", "0", "-1", "0.5", "2", "3", "7", "20", "1e30"]);
      for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
    } else {
      control.click();
    }
    await (random() < 0.3 ? element.ready : new Promise((resolve) => setTimeout(resolve)));
  }
}

pageTest(`${ACTIONS} random actions leave no error, no stuck state and no more memory in use`, {}, async (ui, page) => {
  page.on("download", (download) => download.cancel());
  page.on("filechooser", () => {});
  // The page tells the user of a crash in its own words, and logs the error itself.
  const crashes = [];
  page.on("console", (message) => message.type() === "error" && crashes.push(message.text()));
  const devtools = await page.context().newCDPSession(page);
  const start = async (experiment) => {
    await ui.element.evaluate((element, given) => {
      element.experiment = given;
    }, experiment);
    await ui.settled();
  };
  // The page keeps the digits that it has loaded, so they are all there before anything is measured.
  await start({ data: { kind: "digits", count: 60_000, testCount: 10_000 } });
  await start({});
  const held = [];
  for (let round = 1; round <= ROUNDS; round++) {
    await ui.element.evaluate(actAtRandom, [round, ACTIONS / ROUNDS]);
    assert.deepEqual(crashes, [], `with seed ${round}`);
    for (let layer = 0; layer < 2; layer++) await page.keyboard.press("Escape");
    await ui.click("Train");
    await ui.element.evaluate((element) => element.pause());
    await ui.steps(2);
    const [experiment, metrics] = [await ui.experiment(), await ui.metrics()];
    const trainer = await createTrainer(experiment);
    trainer.train(metrics.epoch);
    assert.deepEqual(metrics, trainer.metrics());

    await start({});
    await devtools.send("HeapProfiler.collectGarbage");
    held.push({ ...(await devtools.send("Runtime.getHeapUsage")), ...(await devtools.send("Memory.getDOMCounters")) });
  }
  // Memory steps up when a view's code is first run, which can be in any round. A leak makes it grow in every round.
  const leastGrowth = (key) => Math.min(...held.slice(1).map((after, at) => after[key] - held[at][key]));
  assert.ok(leastGrowth("usedSize") < 1.3e6, JSON.stringify(held));
  assert.ok(leastGrowth("nodes") < 1300, JSON.stringify(held));
});
