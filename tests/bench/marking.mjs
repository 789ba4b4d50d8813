// A class's zip in Mark answers, from choosing the file to the last mark. No two answers are the same.
import { catalog } from "../../dist/package/index.js";
import { launchChromium, SITE } from "../browser/support.mjs";
import { choose, example, sees } from "../browser/teacher.mjs";
import { zipOf } from "../node/downloads.mjs";
import { withPage } from "./on-page.mjs";
import { figure, table } from "./report.mjs";

const activations = (await catalog()).activations
  .map(({ name }) => name)
  .filter((name) => !["formula", "maxout"].includes(name));
const unit = (at) => ({ units: 1, activation: activations[Math.floor(at) % activations.length] });

const ANSWERS = {
  "right-features": (at) => ({ features: [`x1^2 + ${at} / 10000`, "x2^2"] }),
  "two-units": (at) => ({ layers: [unit(at), unit(at / activations.length)] }),
  overfitting: (at) => ({ l2: 0.01 + at / 10000 }),
};

/** The seconds of processor time that all of the browser's processes have used. Other work on the machine adds none. */
async function cpuSeconds(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

async function markClass(browser, ui, name, count) {
  const challenge = example(name);
  const files = Array.from({ length: count }, (_, at) => [
    `Student ${at}_${at}_assignsubmission_file/answer.json`,
    { ...challenge.experiment, ...ANSWERS[name](at) },
  ]);
  const zip = zipOf(Object.fromEntries(files));
  await choose(ui, "Open a challenge…", { "task.json": challenge });
  await sees(ui, challenge.title);
  const [start, used] = [performance.now(), await cpuSeconds(browser)];
  await choose(ui, "Choose files or a zip…", { "class.zip": zip });
  // Watching the whole sheet for the tally would take more time than the marking.
  const status = await ui.element.locator(".sheet b[role=status]").elementHandle();
  await ui.page.waitForFunction((one) => one.textContent.includes("students:"), status, { polling: 100, timeout: 0 });
  const seconds = [(performance.now() - start) / 1000, (await cpuSeconds(browser)) - used];
  return [name, await status.innerText(), ...seconds.map(figure)];
}

const CLASSES = [...Object.keys(ANSWERS).map((name) => [name, 300]), ["right-features", 3000]];

export async function marking(classes = CLASSES) {
  const browser = await launchChromium();
  const rows = [];
  for (const [name, count] of classes) {
    rows.push(await withPage(browser, `${SITE}#view=mark`, (ui) => markClass(browser, ui, name, count)));
  }
  await browser.close();
  table("Marking a class", ["challenge", "outcome", "seconds", "processor seconds"], rows);
}
