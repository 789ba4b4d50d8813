// Makes the pictures of docs/start.md and docs/teaching.md, by taking the paths that they describe in the built page.

import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { strToU8, zipSync } from "fflate";
import { chromium, type Page } from "playwright-core";
import { ensureChromium } from "./browser.ts";
import { announce } from "./shell.ts";

const FOLDER = "docs/pictures";
const WIDTH = 1280;
/** Long enough for the canvases, which are drawn after the words that the script waits for. */
const DRAWING_MS = 1500;
/** Long enough for a run to level off on a busy machine. */
const TIMEOUT_MS = 120_000;

const click = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).first().click();

async function type(page: Page, label: string, text: string): Promise<void> {
  const field = page.getByLabel(label, { exact: true }).first();
  await field.fill(text);
  await field.blur();
}

/** The top of the page as WebP, which is a fifth of the size of Playwright's PNG. */
async function takePicture(page: Page, name: string, height: number): Promise<void> {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(DRAWING_MS);
  const session = await page.context().newCDPSession(page);
  const clip = { x: 0, y: 0, width: WIDTH, height, scale: 1 };
  const { data } = await session.send("Page.captureScreenshot", { format: "webp", quality: 70, clip });
  writeFileSync(`${FOLDER}/${name}.webp`, data, "base64");
}

/** Plays until the page says these words. */
async function playUntil(page: Page, words: RegExp): Promise<void> {
  await click(page, "Play");
  await page.getByText(words).first().waitFor();
  await click(page, "Pause");
}

async function takeTour(page: Page): Promise<void> {
  await click(page, "Got it");
  await playUntil(page, /levelled off at a good fit/);
  await takePicture(page, "trained", 720);
  await click(page, "Remove a layer");
  await type(page, "Units in layer 1", "2");
  await playUntil(page, /Too few units/);
  await page.getByRole("button", { name: "Add more units" }).waitFor();
  await takePicture(page, "too-few-units", 720);
  await click(page, "Add more units");
  await click(page, "Dismiss");
  await page.getByText(/levelled off at a good fit/).waitFor();
  await click(page, "Pause");
  await click(page, "Side by side");
  await playUntil(page, /levelled off at a good fit/);
  await takePicture(page, "side-by-side", 720);
}

/** Returns the challenge's link. */
async function makeChallenge(page: Page): Promise<string> {
  await click(page, "Remove a layer");
  await type(page, "Units in layer 1", "1");
  await click(page, "Teach");
  await click(page, "Make a challenge");
  await type(page, "Title", "Enclose the circle");
  await type(page, "Instructions", "One unit draws one line. How many lines close a shape?");
  await type(page, "Hidden units", "4");
  await page.getByRole("heading", { name: "Enclose the circle" }).waitFor();
  await type(page, "Units in layer 1", "4");
  await page.getByText("Your solution passes.").waitFor();
  await takePicture(page, "make", 720);
  await click(page, "Hand out");
  await page.locator(".share-preview .network").waitFor();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await click(page, "SCORM");
  await takePicture(page, "hand-out", 620);
  await page.keyboard.press("Escape");
  return link;
}

/** Returns the answer's link. */
async function handIn(page: Page, student: string, units: number, words: string): Promise<string> {
  await type(page, "Units in layer 1", String(units));
  await click(page, "Check");
  await page.getByText(/^(Solved|Not yet)$/).waitFor();
  await click(page, "Hand in");
  await type(page, "Your name", student);
  await type(page, "Why does your answer work?", words);
  await page.waitForTimeout(DRAWING_MS);
  return page.getByLabel("Your answer as a link").inputValue();
}

const CLASS: [student: string, units: number, words: string][] = [
  ["Student A", 3, "Three lines make a triangle around the disc."],
  ["Student B", 2, "Two lines cut off most of the ring."],
  ["Student C", 4, "One line for each side of a square."],
  ["Student D", 4, "More units fit better."],
];

export async function writeDocPictures(): Promise<void> {
  announce(`Writing ${FOLDER}`);
  mkdirSync(FOLDER, { recursive: true });
  const browser = await chromium.launch({ executablePath: ensureChromium() });
  const open = async (address: string) => {
    const page = await browser.newPage({ viewport: { width: WIDTH, height: 720 } });
    page.setDefaultTimeout(TIMEOUT_MS);
    await page.goto(address);
    return page;
  };
  try {
    const site = pathToFileURL(resolve("dist/site/index.html")).href;
    await takeTour(await open(site));
    const teacher = await open(site);
    const challenge = await makeChallenge(teacher);
    const files = { "Student E_5_assignsubmission_file/notes.pdf": strToU8("%PDF-1.7") } as Record<string, Uint8Array>;
    for (const [at, [student, units, words]] of CLASS.entries()) {
      const page = await open(challenge);
      const link = await handIn(page, student, units, words);
      files[`${student}_${at + 1}_assignsubmission_onlinetext/onlinetext.html`] = strToU8(`<p>${link}</p>`);
      if (at === 0) {
        // The address would show where this checkout lies.
        await page.getByLabel("Your answer as a link").evaluate((field: unknown, hash) => {
          (field as { value: string }).value = `https://example.org/${hash}`;
        }, new URL(link).hash);
        await takePicture(page, "hand-in", 480);
      }
      await page.close();
    }
    await click(teacher, "Teach");
    await click(teacher, "Mark answers");
    const [picker] = await Promise.all([teacher.waitForEvent("filechooser"), click(teacher, "Choose files or a zip…")]);
    await picker.setFiles({ name: "class.zip", mimeType: "application/zip", buffer: Buffer.from(zipSync(files)) });
    await teacher.getByText("5 students:").waitFor();
    await takePicture(teacher, "mark", 660);
  } finally {
    await browser.close();
  }
}
