import { chromium } from "playwright-core";
import { announce, findProgram, run, runPackage, TaskError } from "./shell.ts";

const CHROMIUM_NAMES = [
  // The same engine without a window's own pages, which the full browser loads again for every test.
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
];

const FIREFOX_NAMES = ["firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"];

const findChromium = () => findProgram(process.env.CHROME_PATH, ...CHROMIUM_NAMES, chromium.executablePath());
const findFirefox = () => findProgram(process.env.FIREFOX_PATH, ...FIREFOX_NAMES);

/** Returns false where this user cannot install packages. */
function installFromDebian(...names: string[]): boolean {
  if (process.getuid?.() !== 0 || !findProgram("apt-get")) return false;
  announce(`Installing Debian's ${names.join(", ")} for the browser tests`);
  run("apt-get", ["update", "-qq"]);
  run("apt-get", ["install", "-y", "-qq", ...names], { DEBIAN_FRONTEND: "noninteractive" });
  return true;
}

/** The path of Chrome or Chromium, which is installed if there is none. */
export function ensureChromium(): string {
  const present = findChromium();
  if (present) return present;
  if (!installFromDebian("chromium-headless-shell", "fonts-liberation")) {
    announce("Installing Playwright's Chromium for the browser tests");
    runPackage("playwright-core", ["install", "chromium"]);
  }
  const installed = findChromium();
  if (!installed) throw new TaskError("No Chrome or Chromium was found. Install one, or set CHROME_PATH to it.");
  return installed;
}

/** The path of Firefox, which is installed if there is none. */
export function ensureFirefox(): string {
  if (!findFirefox()) installFromDebian("firefox-esr");
  const installed = findFirefox();
  if (!installed) throw new TaskError("No Firefox was found. Install it, or set FIREFOX_PATH to it.");
  return installed;
}

/** Installs WebKitGTK's WebDriver server, and a screen for it, since it has no headless mode. */
export function ensureWebKit(): void {
  const isPresent = () => findProgram("WebKitWebDriver") && findProgram("Xvfb");
  if (!isPresent()) installFromDebian("webkit2gtk-driver", "xvfb");
  if (!isPresent()) {
    throw new TaskError("WebKitWebDriver or Xvfb was not found. Debian has them in webkit2gtk-driver and xvfb.");
  }
}
