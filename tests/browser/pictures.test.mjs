import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { exampleFigures, toSvg } from "../node/figure-examples.mjs";
import { after } from "../node/support.mjs";
import { pageTests } from "./support.mjs";

const pageTest = pageTests();
const isBlue = ([red, , blue]) => blue > red;

// One unit that is positive only in the top right corner, and an output that follows it.
const corner = {
  data: { kind: "gauss" },
  layers: [{ units: 1, activation: "tanh" }],
  weights: [
    { w: [[1, 1]], b: [-4] },
    { w: [[5]], b: [0.75] },
  ],
};

pageTest("unit tiles lie the same way up as the main plot, and as its points", { experiment: corner }, async (ui) => {
  const corners = [
    [0.1, 0.1],
    [0.9, 0.1],
    [0.1, 0.9],
    [0.9, 0.9],
  ];
  const blueCorners = async (pixelAt) => {
    const colours = await Promise.all(corners.map(([x, y]) => pixelAt(x, y)));
    return colours.map((colour) => Number(isBlue(colour))).join("");
  };
  const ofTile = (name) => blueCorners((x, y) => ui.tilePixel(name, x, y));
  assert.equal(await blueCorners((x, y) => ui.pixel(".shading", x, y)), "0100");
  assert.equal(await ofTile("Layer 1, unit 1"), "0100");
  assert.equal(await ofTile("Input x₁"), "0101");
  assert.equal(await ofTile("Input x₂"), "1100");

  // Class 1 lies around (2, 2), and the boundary is the line x₁ + x₂ = 3.85.
  const blueBias = (x, y) =>
    ui.element.locator("canvas.points").evaluate(
      (canvas, [across, down]) => {
        const { data } = canvas
          .getContext("2d")
          .getImageData(across * canvas.width - 15, down * canvas.height - 15, 30, 30);
        return data.reduce((sum, value, at) => sum + (at % 4 === 2 ? value : at % 4 === 0 ? -value : 0), 0);
      },
      [x, y],
    );
  assert.ok((await blueBias(8 / 12, 4 / 12)) > 0 && (await blueBias(4 / 12, 8 / 12)) < 0);
  assert.ok((await ui.pixel("canvas.boundary", 9.85 / 12, 0.5))[3] > 0);
  assert.equal((await ui.pixel("canvas.boundary", 0.5, 0.5))[3], 0);
});

pageTest("every bias is shown, the output's too", { experiment: corner }, async (ui) => {
  // A bar lies just under its tile, and reaches left from the middle for −4, and right for 0.75.
  const underTile = async (name, x) => ui.tilePixel(name, x, 1 + 5 / (await ui.button(name).boundingBox()).height);
  const [red, , blue] = await underTile("Layer 1, unit 1", 0.3);
  assert.ok(red > blue + 100);
  const [outputRed, , outputBlue] = await underTile("Output", 0.6);
  assert.ok(outputBlue > outputRed + 100);
  await ui.button("Output").hover();
  assert.match(await ui.element.getByRole("tooltip").innerText(), /Bias 0\.750/);
});

pageTest("a tooltip's number follows the run under a pointer that does not move", {}, async (ui) => {
  await ui.button("Layer 1, unit 1").hover();
  for (const epoch of [2, 4]) {
    await ui.steps(2);
    const bias = await after(epoch, {}, (trainer) => trainer.save().weights[0].b[0]);
    const shown = await ui.element.getByRole("tooltip").innerText();
    assert.ok(shown.replace("−", "-").includes(`Bias ${bias.toPrecision(3)}`), shown);
  }
});

pageTest("the curves give the values under the pointer", {}, async (ui, page) => {
  for (let step = 0; step < 8; step++) await ui.steps(1);
  const box = await ui.element.locator(".loss .over").boundingBox();
  await page.mouse.move(box.x + (box.width * 5) / 20, box.y + 10);
  await ui.element.locator(".loss").getByText("at 5").waitFor();
  const { trainLoss, testLoss } = await after(5, {});
  assert.deepEqual(await ui.element.locator(".loss .values b").allInnerTexts(), [
    trainLoss.toPrecision(3),
    testLoss.toPrecision(3),
  ]);
});

pageTest(
  "each class has its own colour and shape",
  {
    experiment: {
      data: {
        kind: "table",
        inputs: Array.from({ length: 32 }, (_, at) => [at, at]),
        targets: Array.from({ length: 32 }, (_, at) => at),
      },
    },
  },
  async (ui) => {
    const marks = await ui.element
      .locator(".legend li[title] path")
      .evaluateAll((paths) => paths.map((path) => [path.getAttribute("d"), path.getAttribute("fill")]));
    assert.equal(new Set(marks.map(([shape]) => shape)).size, 32);
    assert.equal(new Set(marks.map(([, colour]) => colour)).size, 32);
  },
);

for (const [width, height] of [
  [1280, 720],
  [960, 700],
  [320, 600],
]) {
  pageTest(`it fits ${width}×${height}`, { viewport: { width, height } }, async (_ui, page) => {
    const size = await page.evaluate(() => [
      document.documentElement.scrollWidth,
      document.documentElement.scrollHeight,
    ]);
    assert.equal(size[0], width);
    if (width > 320) assert.equal(size[1], height);
  });
}

/** Runs in the page. Of the pixels that either picture has strong ink on, the share on which the two clearly differ. */
async function disagreement([marks, svg]) {
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}` });
  await image.decode();
  const pixelsOf = (draw) => {
    const pen = new OffscreenCanvas(2 * image.width, 2 * image.height).getContext("2d");
    pen.scale(2, 2);
    pen.fillStyle = "white";
    pen.fillRect(0, 0, image.width, image.height);
    draw(pen);
    return pen.getImageData(0, 0, pen.canvas.width, pen.canvas.height).data;
  };
  const [a, b] = [pixelsOf((pen) => renderer.drawMarks(pen, marks)), pixelsOf((pen) => pen.drawImage(image, 0, 0))];
  let [inked, different] = [0, 0];
  for (let at = 0; at < a.length; at++) {
    inked += Math.min(a[at], b[at]) < 128;
    different += Math.abs(a[at] - b[at]) > 40;
  }
  return different / inked;
}

pageTest("the canvas and the SVG of one description agree", { url: null }, async (_ui, page) => {
  const entryPoints = [fileURLToPath(new URL("../../web/ui/drawing/canvas.ts", import.meta.url))];
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false, globalName: "renderer" });
  await page.addScriptTag({ content: outputFiles[0].text });
  const figures = await exampleFigures();
  // The two smooth their edges a little differently.
  const TOLERANCE = 0.03;
  for (const [name, figure] of Object.entries(figures)) {
    const share = await page.evaluate(disagreement, [figure.marks, toSvg(figure)]);
    assert.ok(share < TOLERANCE, `${name}: ${share}`);
  }
  const thicker = toSvg(figures.loss).replaceAll('stroke-width="1.6"', 'stroke-width="2.2"');
  assert.ok((await page.evaluate(disagreement, [figures.loss.marks, thicker])) > TOLERANCE);
});
