import { journeyTests } from "./journeys.mjs";
import { launchWithPuppeteer } from "./puppeteer.mjs";

journeyTests("Firefox", () => launchWithPuppeteer({ browser: "firefox", executablePath: process.env.FIREFOX_PATH }));
