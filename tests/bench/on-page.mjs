import { createTrainer } from "../../dist/package/index.js";
import { launchChromium, linkTo, Playground, SITE } from "../browser/support.mjs";
import { figure, percent, table, verdict } from "./report.mjs";
import { medianMs, summarize } from "./timing.mjs";

const layers = (count, units) => ({ layers: Array.from({ length: count }, () => ({ units })) });
const LARGEST = { layers: [1024, 1024, 920].map((units) => ({ units })) };

export async function withPage(browser, url, use, height = 720) {
  const page = await browser.newPage({ viewport: { width: 1280, height } });
  const ui = new Playground(page);
  await ui.goto(url);
  const result = await use(ui, page);
  await page.close();
  return result;
}

/** Plays for a while, and gives epochs a second and the longest task of the main thread. */
function watchPlay(ui, milliseconds) {
  return ui.element.evaluate(async (element, duration) => {
    let longest = 0;
    new PerformanceObserver((list) => {
      longest = Math.max(longest, ...list.getEntries().map((entry) => entry.duration));
    }).observe({ type: "longtask" });
    const nextFrame = () =>
      new Promise((resolve) => {
        element.addEventListener("progress", ({ detail }) => resolve([performance.now(), detail.epoch]), {
          once: true,
        });
      });
    const [start, first] = await nextFrame();
    let [now, epoch] = [start, first];
    while (now < start + duration) [now, epoch] = await nextFrame();
    return { rate: (1000 * (epoch - first)) / (now - start), longest };
  }, milliseconds);
}

/** Past the one pause at a level loss, and past the slow start. */
async function reachFullSpeed(ui, page) {
  await ui.speed("turbo");
  for (let round = 0; round < 3; round++) {
    await ui.element.evaluate((element) => element.play());
    await page.waitForTimeout(800);
  }
}

async function turbo(browser, name, settings) {
  // Under a goal Turbo would not pause, but it would also score every epoch; a tiny rate levels off at once.
  const experiment = { ...settings, optimizer: { learningRate: 1e-9 } };
  const trainer = await createTrainer(experiment);
  trainer.trainWithin(1e9, 300);
  const inNode = () => {
    const [epoch, start] = [trainer.epoch, performance.now()];
    trainer.trainWithin(1e9, 700);
    return (1000 * (trainer.epoch - epoch)) / (performance.now() - start);
  };
  const rounds = await withPage(browser, linkTo(experiment), async (ui, page) => {
    await reachFullSpeed(ui, page);
    const results = [];
    for (let round = 0; round < 5; round++) {
      await ui.element.evaluate((element) => element.play());
      const onPage = await watchPlay(ui, 700);
      await ui.element.evaluate((element) => element.pause());
      results.push({ ...onPage, share: onPage.rate / inNode() });
    }
    return results;
  });
  trainer.dispose();
  const median = (key) => summarize(rounds.map((round) => round[key])).median;
  const longest = Math.max(...rounds.map((round) => round.longest));
  return [
    `Turbo, ${name}`,
    `${figure(median("rate"))} epochs/s, ${percent(median("share"))} of Node; ${longest ? `a task of ${longest} ms` : "no task over 50 ms"}`,
    `80% ${verdict(median("share") >= 0.8 && longest === 0)}`,
  ];
}

/** What a frame costs the worker, and the main thread: scripts, layout, painting, and rasterizing the canvases. */
async function frameTimes(ui, page) {
  const trainer = await createTrainer(await ui.experiment());
  const inWorker = await medianMs(() => trainer.picture(), 200);
  trainer.dispose();

  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration").value;
  const frames = (count) =>
    ui.element.evaluate(async (element, times) => {
      for (let frame = 0; frame < times; frame++) await element.step().then(() => new Promise(requestAnimationFrame));
    }, count);
  await frames(60);
  const samples = [];
  for (let round = 0; round < 7; round++) {
    const before = await busy();
    await frames(20);
    samples.push((1000 * ((await busy()) - before)) / 20);
  }
  return [inWorker, summarize(samples).median];
}

/** At the fastest pace short of Turbo, every refresh of the screen is owed a new epoch. This counts those that get one. */
async function frameRate(ui) {
  await ui.speed(1000);
  await ui.element.evaluate((element) => element.play());
  await watchPlay(ui, 1000);
  return ui.element.evaluate(async (element, seconds) => {
    const readout = element.shadowRoot.querySelector(".epoch");
    const shown = new Set();
    for (const end = performance.now() + 1000 * seconds; performance.now() < end; ) {
      await new Promise(requestAnimationFrame);
      shown.add(readout.textContent);
    }
    return shown.size / seconds;
  }, 3);
}

async function firstPlot(browser) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  await page.addInitScript(() => {
    window.firstPlot = new Promise((resolve) => {
      // A message sent from an animation frame arrives once that frame has been painted.
      const { port1, port2 } = new MessageChannel();
      const look = () => requestAnimationFrame(() => port2.postMessage(null));
      port1.onmessage = () => {
        const drawn = document.querySelector("mlp-playground")?.shadowRoot?.querySelector("canvas.points[width]");
        if (drawn) resolve(performance.now());
        else look();
      };
      look();
    });
  });
  // A new tab's process is still starting, which is the browser's time and not the page's.
  await page.waitForTimeout(500);
  await page.goto(SITE);
  const time = await page.evaluate(() => window.firstPlot);
  await page.close();
  return time;
}

/** Until the worker has stopped, and its last whole epoch is measured and on show. */
async function pauseTimes(ui, page) {
  await ui.speed("turbo");
  const samples = [];
  for (let round = 0; round < 12; round++) {
    await ui.element.evaluate((element) => element.play());
    await page.waitForTimeout(150 + 37 * round);
    samples.push(
      await ui.element.evaluate(async (element) => {
        const start = performance.now();
        await element.pause();
        return performance.now() - start;
      }),
    );
  }
  return [summarize(samples).median, Math.max(...samples)];
}

export async function page() {
  const browser = await launchChromium();
  const opening = [];
  for (let count = 0; count < 7; count++) opening.push(await firstPlot(browser));
  const opened = summarize(opening).median;
  const [inWorker, onMain] = await withPage(browser, linkTo(layers(6, 8)), frameTimes);
  const [usualPause, slowestPause] = await withPage(browser, linkTo(LARGEST), pauseTimes);
  const withTools = await withPage(browser, `${SITE}#open=unit,step,layers,space`, frameRate, 1280);
  table(
    `On the page (Chromium ${browser.version()}, headless)`,
    ["what", "measured", "target"],
    [
      await turbo(browser, "the default network", {}),
      await turbo(browser, "6 layers of 8", layers(6, 8)),
      await turbo(browser, "2 layers of 64", layers(2, 64)),
      [
        "a frame with the 100×100 plot and every tile, 6 layers of 8",
        `${figure(inWorker)} ms in the worker, ${figure(onMain)} ms on the main thread`,
        `8 ms ${verdict(inWorker + onMain < 8)}`,
      ],
      [
        "Play with every inspection tool open and in sight",
        `${figure(withTools)} frames a second`,
        `60 ${verdict(withTools >= 59)}`,
      ],
      ["page opened to first plot", `${figure(opened)} ms`, `300 ms ${verdict(opened < 300)}`],
      [
        "Pause, 2 million parameters",
        `${figure(usualPause)} ms, at worst ${figure(slowestPause)}`,
        `100 ms ${verdict(slowestPause < 100)}`,
      ],
    ],
  );
  await browser.close();
}
