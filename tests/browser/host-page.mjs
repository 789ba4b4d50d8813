// An empty host page on a server of its own, and what a student does in a frame on it.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { unzipSync } from "fflate";
import { writeLink } from "mlp-playground";
import { moodle } from "./host-stand-ins.mjs";
import { Playground, pageTests } from "./support.mjs";

export const inRoot = (path) => new URL(`../../${path}`, import.meta.url);
export const example = (name) => JSON.parse(readFileSync(inRoot(`examples/challenges/${name}.json`)));
export const FEATURES = example("right-features");
export const CHALLENGE_LINK = await writeLink({ challenge: FEATURES });

const files = { "/": "<!doctype html><title>Host</title><body>" };
for (const name of readdirSync(inRoot("dist/site"))) files[`/site/${name}`] = readFileSync(inRoot(`dist/site/${name}`));
const server = createServer(({ url }, response) => {
  const type = url.endsWith(".js") ? "javascript" : "html";
  response.writeHead(files[url] ? 200 : 404, { "content-type": `text/${type}` }).end(files[url]);
});
await once(server.listen(0, "localhost"), "listening");
after(() => server.close());
export const HOST = `http://localhost:${server.address().port}/`;

export const pageTest = pageTests();

/** A test on an empty host page, which keeps the messages that it gets. */
export const hostTest = (name, body) =>
  pageTest(name, { url: null }, async (_, page) => {
    await page.goto(HOST);
    await page.evaluate(() => {
      window.heard = [];
      addEventListener("message", ({ data }) => window.heard.push(data));
    });
    await body(page);
  });

/** Puts a playground in a frame, in place of any before it. A sandbox gives it an origin of its own. */
export async function embed(page, src, attributes = { sandbox: "allow-scripts" }) {
  const element = await page.evaluateHandle(
    async (all) => {
      const frame = Object.assign(document.createElement("iframe"), { width: 1100, height: 900 }, all);
      document.body.replaceChildren(frame);
      await new Promise((resolve) => frame.addEventListener("load", resolve));
      return frame;
    },
    { src, ...attributes },
  );
  const playground = new Playground(await element.contentFrame());
  await playground.settled();
  return playground;
}

export const verdict = (playground, words) => playground.element.getByText(words, { exact: true }).waitFor();
export const notice = (playground, words) => playground.element.getByRole("alert").filter({ hasText: words }).waitFor();

export async function check(playground, words) {
  await playground.click("Check");
  await verdict(playground, words);
}

export async function solve(playground) {
  for (const name of ["x₁²", "x₂²", "x₁", "x₂"]) await playground.click(name);
  await check(playground, "Solved");
}

/** Longer than a report is ever held back, for tests that expect none. */
export const reportsDue = (page) => page.waitForTimeout(1300);

export const inputs = Array.from({ length: 600 }, (_, row) => [Math.sin(row), Math.cos(3 * row)]);
export const TABLE = { kind: "table", inputs, targets: inputs.map(([x]) => Number(x > 0)) };
export const bringTable = (playground) =>
  playground.element.evaluate((element, data) => Object.assign(element, { experiment: { data } }) && 0, {
    ...TABLE,
    inputs: inputs.toReversed(),
  });

export const hasSquares = (element) => element.experiment.features.join() === "x1^2,x2^2";

const SOLUTION = { ...FEATURES.experiment, features: ["x1^2", "x2^2"] };
export const PASS = { link: await writeLink({ experiment: SOLUTION }), score: 1 };

const COMMAND = JSON.parse(readFileSync(inRoot("package.json"))).bin["mlp-playground"];

/** Packs a file with the command, serves the zip's contents, and returns the page that its manifest launches. */
export function packScorm(name, contents) {
  const folder = mkdtempSync(join(tmpdir(), "scorm-"));
  try {
    writeFileSync(join(folder, "in"), typeof contents === "string" ? contents : JSON.stringify(contents));
    const pack = [COMMAND, "pack", join(folder, "in"), "--out", join(folder, "out.zip")];
    execFileSync(process.execPath, pack, { cwd: inRoot("") });
    const unzipped = unzipSync(readFileSync(join(folder, "out.zip")));
    for (const [path, bytes] of Object.entries(unzipped)) files[`/${name}/${path}`] = bytes;
    return `/${name}/${/<resource [^>]*href="(.*?)"/s.exec(Buffer.from(unzipped["imsmanifest.xml"]))[1]}`;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The score that the command gives to a record's saved work, as SCORM writes it. */
export function regrade(challenge, { suspend_data }) {
  const options = { cwd: inRoot(""), input: JSON.stringify(challenge) };
  const { stdout } = spawnSync(process.execPath, [COMMAND, "check", "-", suspend_data, "--json"], options);
  const [{ score, error }] = JSON.parse(stdout);
  assert.equal(error, undefined);
  return String(Math.round(100 * score));
}

/** Launches a package under the stand-in for Moodle. */
export async function enterMoodle(page, src, options) {
  await page.evaluate(moodle, options);
  return embed(page, src, {});
}

/** Leaves the package, and returns what Moodle's server has stored. Moodle must have refused no value. */
export async function leaveMoodle(page) {
  await page.evaluate(() => Object.assign(document.querySelector("iframe"), { src: "about:blank" }) && 0);
  await page.waitForFunction(() => !window.course.isOpen);
  const { tracks, refused } = await page.evaluate(() => window.course);
  assert.deepEqual(refused, []);
  return tracks;
}

export const changeCourse = (page, keys) => page.evaluate((all) => Object.assign(window.course, all) && 0, keys);
