import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { deflateSync } from "node:zlib";
import { chromium } from "playwright-core";

export const SITE = new URL("../../dist/site/index.html", import.meta.url).href;

export const linkValue = (value) => deflateSync(JSON.stringify(value)).toString("base64url");
export const linkTo = (experiment) => `${SITE}#experiment=${linkValue(experiment)}`;

export function launchChromium() {
  return chromium.launch({ executablePath: process.env.CHROME_PATH, args: ["--disable-background-networking"] });
}

/** A page with the playground on it, and the things that tests do to it. */
export class Playground {
  constructor(page) {
    this.page = page;
    this.element = page.locator("mlp-playground").first();
  }

  async goto(url) {
    await this.page.goto(url);
    await this.settled();
    // The diagram and the plots are drawn only once the browser has measured their room, which it does in a frame.
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  settled = () => this.element.evaluate((element) => element.ready);
  metrics = () => this.element.evaluate((element) => element.metrics);
  experiment = () => this.element.evaluate((element) => element.experiment);
  button = (name) => this.element.getByRole("button", { name, exact: true });
  field = (name) => this.element.getByLabel(name, { exact: true });
  status = () => this.element.getByRole("status").first();
  /** Chooses "rising", "turbo", or a number of epochs a second. */
  speed = (speed) => this.field("Speed").selectOption(String(speed));

  async click(name) {
    await this.button(name).click();
    await this.settled();
  }

  async type(name, text) {
    await this.field(name).fill(text);
    await this.field(name).blur();
    await this.settled();
  }

  /** Waits until the page has this many workers. */
  async workers(count) {
    for (let wait = 0; wait < 200 && this.page.workers().length !== count; wait++) await this.page.waitForTimeout(50);
    assert.equal(this.page.workers().length, count);
  }

  async steps(count) {
    await this.element.evaluate(
      (element, times) => Promise.all(Array.from({ length: times }, () => element.step())),
      count,
    );
  }

  /** Waits until a function of the element is true. */
  async until(condition, argument, timeout = 20_000) {
    const call = `(${condition})(document.querySelector("mlp-playground"), ${JSON.stringify(argument)})`;
    await this.page.waitForFunction(call, undefined, { timeout });
  }

  /** The colour of the diagram at shares of a unit's tile. */
  async tilePixel(name, x, y) {
    const tile = await this.button(name).boundingBox();
    const all = await this.element.locator("canvas.wires").boundingBox();
    return this.pixel(
      "canvas.wires",
      (tile.x + x * tile.width - all.x) / all.width,
      (tile.y + y * tile.height - all.y) / all.height,
    );
  }

  /** The colour of a canvas at shares of its width and height. */
  pixel(selector, x, y) {
    return this.element
      .locator(selector)
      .first()
      .evaluate(
        async (canvas, [across, down]) => {
          await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
          return [...canvas.getContext("2d").getImageData(across * canvas.width, down * canvas.height, 1, 1).data];
        },
        [x, y],
      );
  }
}

let browser;

/** Call once in a test file. Each test gets a fresh page, and fails on any error in it or any request for more. */
export function pageTests() {
  before(async () => {
    browser = await launchChromium();
  });
  after(() => browser.close());

  return (name, { experiment, url = experiment ? linkTo(experiment) : SITE, prepare, ...options }, body) =>
    test(name, { timeout: 240_000 }, async () => {
      const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
      try {
        const page = await context.newPage();
        const faults = [];
        page.on("pageerror", (error) => faults.push(error.stack));
        context.on(
          "request",
          (request) => /^(file|blob|data):|^http:\/\/localhost/.test(request.url()) || faults.push(request.url()),
        );
        await prepare?.(page);
        const playground = new Playground(page);
        if (url) await playground.goto(url);
        await body(playground, page);
        assert.deepEqual(faults, []);
      } finally {
        await context.close();
      }
    });
}
