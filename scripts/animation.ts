// Makes the README's animation from the built page: the default network learns the circle, an epoch a frame.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { ensureChromium } from "./browser.ts";
import { announce, run } from "./shell.ts";
import { ensurePrefix } from "./toolchain.ts";

const FILE = "docs/learning.gif";
/** A lower rate than the default lets the boundary close over enough frames to be followed. */
const EXPERIMENT = { optimizer: { kind: "adam", learningRate: 0.003 } };
const EPOCHS = 32;
const FRAMES_A_SECOND = 6;

interface Playground {
  experiment: unknown;
  ready: Promise<void>;
  step(): Promise<void>;
}

async function takeFrames(folder: string): Promise<void> {
  const browser = await chromium.launch({ executablePath: ensureChromium() });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    // The run stands still for each picture, and the status would say that it is paused.
    await page.goto(`${pathToFileURL(resolve("dist/site/index.html")).href}#hide=status`);
    const element = page.locator("mlp-playground");
    await page.getByRole("button", { name: "Got it" }).click();
    await page.mouse.move(0, 0);
    await element.evaluate((playground: unknown, experiment) => {
      (playground as Playground).experiment = experiment;
      return (playground as Playground).ready;
    }, EXPERIMENT);
    for (let epoch = 0; epoch <= EPOCHS; epoch++) {
      await page.screenshot({ path: join(folder, `${epoch}.png`) });
      await element.evaluate((playground: unknown) => (playground as Playground).step());
    }
  } finally {
    await browser.close();
  }
}

export async function writeAnimation(): Promise<void> {
  const ffmpeg = join(ensurePrefix("ffmpeg", ["ffmpeg"]), "bin", "ffmpeg");
  const folder = mkdtempSync(join(tmpdir(), "mlp-frames-"));
  announce(`Writing ${FILE}`);
  try {
    await takeFrames(folder);
    // Without dithering, a pixel that stays the same costs nothing in the next frame.
    const colours = "split[a][b];[a]palettegen=max_colors=128[palette];[b][palette]paletteuse=dither=none";
    const input = ["-framerate", String(FRAMES_A_SECOND), "-i", join(folder, "%d.png")];
    run(ffmpeg, ["-v", "error", "-y", ...input, "-filter_complex", colours, "-final_delay", "200", FILE]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
