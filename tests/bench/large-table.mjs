import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readTable } from "../../dist/package/index.js";
import { launchChromium, Playground, SITE } from "../browser/support.mjs";
import { figure, table, verdict } from "./report.mjs";
import { medianMs, summarize } from "./timing.mjs";

const ROWS = 100_000;
const INPUTS = 19;
const ROUNDS = 3;

function csv() {
  const columns = Array.from({ length: INPUTS }, (_, column) => column);
  const line = (row) => `${columns.map((column) => Math.sin(row * INPUTS + column).toFixed(5))},${row % 2 ? "a" : "b"}`;
  return [`${columns.map((column) => `input ${column}`)},kind`, ...Array.from({ length: ROWS }, (_, row) => line(row))];
}

/** How long an action takes, and the CPU time of the main thread's longest task during it and just after. */
async function timed(page, act) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["toplevel"] });
  const start = performance.now();
  await act();
  const time = performance.now() - start;
  await page.waitForTimeout(1000);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const mainThreads = new Set(traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid));
  const tasks = traceEvents.filter(({ tid, tdur }) => mainThreads.has(tid) && tdur);
  return { time, longest: tasks.reduce((most, { tdur }) => Math.max(most, tdur / 1000), 0) };
}

async function round(browser, path) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  const page = await context.newPage();
  const ui = new Playground(page);
  await ui.goto(SITE);
  await ui.click("Table");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), ui.click("Choose a file")]);
  const press = (name) =>
    ui.button(name).evaluate((button) => {
      const { host } = button.getRootNode();
      button.click();
      return host.ready;
    });
  const steps = {
    "file chosen, to the preview": await timed(page, async () => {
      await chooser.setFiles(path);
      await ui.until((element) => element.shadowRoot.querySelector(".cells"));
    }),
    "Use this table, to the first plot": await timed(page, () => press("Use this table")),
    "a new seed": await timed(page, () => press("New seed")),
    Back: await timed(page, () => page.goBack().then(ui.settled)),
    "a reload": await timed(page, () => page.reload().then(ui.settled)),
  };
  const rows = await ui.element.evaluate((element) => element.experiment.data.targets.length);
  if (rows !== ROWS) throw new Error(`the page has ${rows} rows`);
  await context.close();
  return steps;
}

export async function tables() {
  const folder = mkdtempSync(join(tmpdir(), "mlp-bench-"));
  const [path, bytes] = [join(folder, "large.csv"), Buffer.from(csv().join("\n"))];
  writeFileSync(path, bytes);
  const inNode = await medianMs(() => readTable(bytes), ROUNDS);
  const browser = await launchChromium();
  const rounds = [];
  for (let count = 0; count < ROUNDS; count++) rounds.push(await round(browser, path));
  await browser.close();
  rmSync(folder, { recursive: true });

  const median = (step, key) => summarize(rounds.map((steps) => steps[step][key])).median;
  const names = Object.keys(rounds[0]);
  const ready = median(names[0], "time") + median(names[1], "time");
  const longest = (name) => `${figure(median(name, "longest"))} ms`;
  table(
    `A table of 100,000 rows by 20 columns (${figure(bytes.length / 1e6)} MB)`,
    ["what", "time", "longest task of the page, CPU", "target"],
    [
      ["readTable in Node", `${figure(inNode)} ms`, "", ""],
      ...names.map((name) => [name, `${figure(median(name, "time"))} ms`, longest(name), ""]),
      ["ready to train: the page's first two", `${figure(ready)} ms`, "", `3 s ${verdict(ready < 3000)}`],
    ],
  );
}
