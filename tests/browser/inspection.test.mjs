import assert from "node:assert/strict";
import { createTrainer } from "../../dist/package/index.js";
import { withActivation } from "../node/support.mjs";
import { linkTo, pageTests } from "./support.mjs";

const pageTest = pageTests();
const numberIn = (text) => Number(text.replaceAll("−", "-").replaceAll(",", ""));

/** The page rounds what it shows. */
async function assertShows(locator, values, tolerance = 0.006) {
  const shown = (await locator.allInnerTexts()).map(numberIn);
  assert.equal(shown.length, values.length);
  for (const [at, value] of values.entries()) {
    assert.ok(Math.abs(shown[at] - value) <= tolerance * Math.max(1, Math.abs(value)), `${shown[at]} for ${value}`);
  }
}

async function trained(experiment, epochs) {
  const trainer = await createTrainer(experiment);
  trainer.train(epochs);
  return trainer;
}

pageTest(
  "an open tool changes nothing in the run",
  { url: `${linkTo({})}&open=unit,step,layers,space` },
  async (ui) => {
    await ui.steps(12);
    assert.deepEqual(await ui.metrics(), (await trained({}, 12)).metrics());
  },
);

pageTest("the inspector shows a unit, switches it off, and edits it for good", {}, async (ui, page) => {
  await ui.steps(20);
  await ui.click("Layer 2, unit 3");
  const trainer = await trained({}, 20);
  const { pieces, without } = trainer.unit({ layer: 1, unit: 2 });
  assert.equal(await ui.field("Weight from unit 5").inputValue(), String(Number(pieces[0].w[4].toPrecision(3))));
  await ui.field("Switch off").check();
  await ui.element.getByText(`→ ${Math.round(100 * without.trainAccuracy)}% right`).waitFor();
  assert.deepEqual(await ui.metrics(), trainer.metrics());

  await ui.type("Bias", "1e40");
  assert.match(await ui.element.getByRole("alert").innerText(), /^That change was not made/);
  await ui.type("Bias", "-40");
  const [red, , blue] = await ui.pixel(".field-of-unit canvas", 0.5, 0.5);
  assert.ok(red > blue + 100, "its output is now negative");
  await ui.steps(3);
  trainer.edit({ layer: 1, unit: 2, name: "b", value: -40 });
  trainer.train(3);
  assert.deepEqual(await ui.metrics(), trainer.metrics());
  await page.reload();
  await ui.steps(3);
  assert.deepEqual(await ui.metrics(), trainer.metrics());
});

const blank = { data: { kind: "xor_table" }, ...withActivation("step", [2]), init: { kind: "zeros" } };
pageTest("XOR can be solved by hand, and the link holds the answer", { experiment: blank }, async (ui, page) => {
  for (const [unit, values] of [
    ["Layer 1, unit 1", { "Weight from x₁": 1, "Weight from x₂": 1, Bias: -0.5 }],
    ["Layer 1, unit 2", { "Weight from x₁": 1, "Weight from x₂": 1, Bias: -1.5 }],
    ["Output", { "Weight from unit 1": 4, "Weight from unit 2": -4, Bias: -2 }],
  ]) {
    await ui.click(unit);
    for (const [name, value] of Object.entries(values)) await ui.type(name, String(value));
  }
  await page.waitForTimeout(200);
  await page.reload();
  await ui.settled();
  assert.equal((await ui.metrics()).trainAccuracy, 1);
});

pageTest("the timeline goes back, plays on to the same result, and branches at a change", {}, async (ui) => {
  await ui.steps(20);
  await ui.field("Learning rate").selectOption("0.03");
  await ui.steps(20);
  const [experiment, atForty] = [await ui.experiment(), await ui.metrics()];
  await ui.type("Timeline", "7");
  assert.deepEqual(await ui.metrics(), (await trained(experiment, 7)).metrics());
  assert.equal(await ui.field("Learning rate").inputValue(), "0.01");
  await ui.steps(33);
  assert.deepEqual(await ui.metrics(), atForty);

  await ui.type("Timeline", "10");
  await ui.field("Batch size").selectOption("5");
  await ui.steps(15);
  const branched = await ui.experiment();
  assert.deepEqual(branched.changes, [{ epoch: 10, change: { batchSize: 5 } }]);
  assert.deepEqual(await ui.metrics(), (await trained(branched, 25)).metrics());
  assert.equal(await ui.field("Timeline").getAttribute("aria-valuetext"), "Epoch 25 of 25");
});

pageTest("Backpropagation shows the trainer's numbers for its row", {}, async (ui) => {
  await ui.click("Backpropagation");
  await ui.type("Training point", "6");
  await ui.click("Layer 2, unit 2");
  const step = (await trained({}, 0)).explainStep({ row: 5, weight: { layer: 1, unit: 1, input: 0 } });
  const figures = (column) => ui.element.locator(`.figure[data-column="${column}"]`);
  await ui.click("Next");
  await assertShows(figures(1), step.layers[0].values);
  assert.equal(await figures(2).count(), 0);
  for (let stage = 0; stage < 6; stage++) await ui.click("Next");
  await assertShows(figures(1), step.layers[0].deltas);
  await ui.click("Next");
  const { errors, slopes } = step.layers[1];
  const { before, sum, gradient, direction, after } = step.weight;
  await assertShows(
    ui.element.locator(".term b"),
    [
      before,
      step.layers[0].values[0],
      sum.otherInputs,
      sum.bias,
      step.layers[1].sums[1],
      step.layers[1].values[1],
      errors[1],
      slopes[1],
      step.layers[0].values[0],
      gradient,
      before,
      0.01,
      direction,
      after,
    ],
    0.001,
  );
});

const penalized = {
  data: { kind: "xor_table" },
  layers: [{ units: 2, activation: "rbf" }],
  optimizer: { kind: "sgd", learningRate: 0.3 },
  l1: 0.1,
  l2: 0.3,
};

pageTest("each equation of Backpropagation holds as it is written", { experiment: penalized }, async (ui) => {
  await ui.click("Backpropagation");
  for (let stage = 0; stage < 6; stage++) await ui.click("Next");
  const equations = await ui.element
    .locator(".equations p:not(:first-child)")
    .evaluateAll((all) =>
      all.map((one) => [...one.querySelectorAll("b, i")].map((part) => part.textContent).join(" ")),
    );
  assert.equal(equations.length, 3);
  for (const equation of equations) {
    const [left, right] = equation.replaceAll(" − ", " + −1 × ").split(" = ");
    const products = left.split(" + ").map((term) => term.split(" × ").reduce((all, one) => all * numberIn(one), 1));
    const error = products.reduce((sum, product) => sum + product) - numberIn(right);
    assert.ok(numberIn(right) !== 0 && Math.abs(error) < 0.02 * Math.max(...products.map(Math.abs)), equation);
  }
});

pageTest("pointing at the plot shows every unit's value there", {}, async (ui) => {
  const area = ui.element.locator(".probe");
  const { width, height } = await area.boundingBox();
  await area.hover({ position: { x: 0.75 * width, y: 0.25 * height } });
  await ui.settled();
  const point = (await ui.element.locator('.figure[data-column="0"]').allInnerTexts()).map(numberIn);
  assert.deepEqual(point.map(Math.round), [3, 3]);
  const { layers } = (await trained({}, 0)).trace(point);
  await assertShows(
    ui.element.locator('.figure:not([data-column="0"])'),
    layers.flatMap(({ values }) => values),
    0.02,
  );
});

const deep = { ...withActivation("sigmoid", [4, 4, 4, 4, 4, 4]), optimizer: { kind: "sgd" } };
pageTest("Layers shows a deep sigmoid network's vanishing gradient", { experiment: deep }, async (ui) => {
  await ui.steps(5);
  await ui.click("Layers");
  const shown = (await ui.element.locator(".measures .gradient b").allInnerTexts()).map(numberIn);
  const { layers } = (await trained(deep, 5)).layers().at(-1);
  for (const [at, { gradient }] of layers.entries()) assert.ok(Math.abs(shown[at] / gradient - 1) < 0.05);
  assert.ok(shown.at(-1) > 100 * shown[0]);
});

pageTest("in the hidden space, a line ends up between the classes", { reducedMotion: "reduce" }, async (ui) => {
  await ui.steps(60);
  await ui.click("Hidden space");
  /** Where the pixels of each class lie from left to right. */
  const spans = () =>
    ui.element.locator(".hidden-space canvas").evaluate(async (canvas) => {
      await new Promise((resolve) => setTimeout(resolve, 300));
      const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const columns = [[], []];
      for (let at = 0; at < data.length; at += 4) {
        const warmth = data[at] - data[at + 2];
        if (data[at + 3] > 200 && Math.abs(warmth) > 120) columns[Number(warmth < 0)].push((at / 4) % width);
      }
      return columns.map((all) => [Math.min(...all), Math.max(...all)]);
    });
  const [ring, centre] = await spans();
  assert.ok(ring[0] < centre[0] && centre[1] < ring[1]);
  await ui.click("Morph through all");
  const [left, right] = await spans();
  assert.ok(left[1] < right[0]);

  await ui.click("Layer 1");
  await ui.field("Across").selectOption("Unit 4");
  await ui.element.locator(".hidden-space .axis-name.across", { hasText: "unit 4" }).waitFor();
});

const hinges = {
  data: { kind: "parabola" },
  ...withActivation("relu", [2]),
  weights: [
    { w: [[1], [-1]], b: [0, 0] },
    { w: [[1, 2]], b: [0] },
  ],
};
pageTest("each unit's share of a fitted curve is drawn where it belongs", { experiment: hinges }, async (ui) => {
  const { axes, target } = (await trained(hinges, 0)).plane();
  const spare = (target.high - target.low) / 4;
  const isDrawn = async (x, y) => {
    const across = (x - axes[0].low) / (axes[0].high - axes[0].low);
    const down = (target.high + spare - y) / (target.high - target.low + 2 * spare);
    const around = await Promise.all([-1, 0, 1].map((by) => ui.pixel("canvas.contributions", across, down + by / 300)));
    return around.some(([, , , alpha]) => alpha > 0);
  };
  assert.deepEqual([await isDrawn(1, 1), await isDrawn(-1, 2), await isDrawn(-1, 1)], [true, true, false]);
});

pageTest(
  "Backpropagation's words give one δ for each maxout unit, as the diagram does",
  { experiment: { layers: [{ units: 2, activation: "maxout" }] } },
  async (ui) => {
    await ui.click("Backpropagation");
    for (let stage = 0; stage < 5; stage++) await ui.click("Next");
    const [, said] = /Here δ = (.*)\./.exec(await ui.element.locator(".narration").innerText());
    const drawn = await ui.element.locator('.figure.delta[data-column="1"]').allInnerTexts();
    const rounded = (number) => Number(number.replace("−", "-")).toFixed(2);
    assert.deepEqual(said.split(", ").map(rounded), drawn.map(rounded));
  },
);
