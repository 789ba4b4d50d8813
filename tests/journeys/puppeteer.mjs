import puppeteer from "puppeteer-core";

/** A driver for `User`. The script `prelude` runs in each page before the page's own. */
export async function launchWithPuppeteer(options, prelude) {
  const defaultViewport = { width: 1280, height: 720 };
  const browser = await puppeteer.launch({ defaultViewport, protocolTimeout: 600_000, ...options });
  const page = await browser.newPage();
  if (options.browser !== "firefox") {
    // Chrome lets a click write to the clipboard, but its headless shell has to be told.
    const devtools = await browser.target().createCDPSession();
    await devtools.send("Browser.grantPermissions", { permissions: ["clipboardSanitizedWrite"] });
  }
  if (prelude) await page.evaluateOnNewDocument(prelude);
  return {
    // Firefox pastes a picture when it has a window, but not when it is headless.
    clipboardHoldsOnlyText: options.browser === "firefox",
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    evaluate: (expression) => page.evaluate(expression),
    click: (x, y) => page.mouse.click(x, y),
    async press(keys) {
      for (const key of keys) await page.keyboard.down(key);
      for (const key of keys.toReversed()) await page.keyboard.up(key);
    },
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}
