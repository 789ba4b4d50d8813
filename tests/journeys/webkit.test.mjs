import { journeyTests } from "./journeys.mjs";
import { launchWebKit } from "./webdriver.mjs";

journeyTests("WebKit", launchWebKit);
