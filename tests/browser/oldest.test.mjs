import { journeyTests } from "../journeys/journeys.mjs";
import { launchWithPuppeteer } from "../journeys/puppeteer.mjs";
import { OLDEST_BROWSERS, withOnlyFeaturesOf } from "./compat.mjs";

const args = ["--disable-background-networking", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];

journeyTests("with only what the oldest browsers have", () =>
  launchWithPuppeteer({ executablePath: process.env.CHROME_PATH, args }, withOnlyFeaturesOf(OLDEST_BROWSERS)),
);
