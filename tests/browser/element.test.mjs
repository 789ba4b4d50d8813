import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { catalog, createTrainer } from "../../dist/package/index.js";
import { pageTests, SITE } from "./support.mjs";

const pageTest = pageTests();
const SCRIPT = '<script src="/mlp-playground.js"></script>';
const POLICY = /```csp\n(.*)\n```/.exec(readFileSync(new URL("../../docs/embedding.md", import.meta.url), "utf8"))[1];

/** A course page at localhost. `/frame` is a page of one element. */
function hosted(body, { headers, ...options } = {}) {
  const pages = { "/": body, "/frame": `<mlp-playground></mlp-playground>${SCRIPT}` };
  const prepare = (page) =>
    page.route("http://localhost/**", (route) => {
      const { pathname } = new URL(route.request().url());
      if (!pages[pathname]) return route.fulfill({ path: new URL("mlp-playground.js", SITE).pathname });
      return route.fulfill({ contentType: "text/html", body: `<!doctype html>${pages[pathname]}`, headers });
    });
  return { url: "http://localhost/#chapter-2", prepare, ...options };
}

const strict = { headers: { "content-security-policy": POLICY } };
const xor = `<mlp-playground experiment='{"data":{"kind":"xor"}}' open="unit step layers space"></mlp-playground>`;
pageTest(
  "it trains under the documented policy, loaded twice",
  hosted(xor + SCRIPT + SCRIPT, strict),
  async (ui, page) => {
    await page.evaluate(() => {
      window.violations = [];
      document.addEventListener("securitypolicyviolation", (event) => window.violations.push(event.violatedDirective));
    });
    await ui.steps(5);
    const trainer = await createTrainer({ data: { kind: "xor" } });
    trainer.train(5);
    assert.deepEqual(await ui.metrics(), trainer.metrics());
    await ui.click("Add a layer");
    await ui.click("Activations");
    await ui.click("Compare");
    await ui.click("Depths");
    await ui.element.locator("button.run").first().waitFor();
    assert.deepEqual(await page.evaluate(() => window.violations), []);
  },
);

const sandboxed = hosted('<iframe sandbox="allow-scripts" src="/frame" width="1000" height="700"></iframe>');
pageTest("it trains in a sandboxed frame", { ...sandboxed, url: null }, async (_, page) => {
  await page.goto(sandboxed.url);
  const frame = page.frameLocator("iframe");
  await frame.getByRole("button", { name: "Play", exact: true }).click();
  await frame.getByText("100% of the test points").waitFor();
});

const styled = `<style>* { color: red !important; font-size: 40px; letter-spacing: 3px } button { display: none }
  mlp-playground { --mlp-accent: rgb(0, 100, 0) }</style><p>Text</p><mlp-playground></mlp-playground>${SCRIPT}`;
pageTest("it leaves its host alone, and takes only its own properties", hosted(styled), async (ui, page) => {
  const host = () => page.evaluate(() => [location.href, history.length, scrollY, document.title]);
  const before = await host();
  await ui.click("Moons");
  await ui.click("Compare");
  await ui.click("Train");
  await page.locator("p").first().click();
  await page.keyboard.press("p");
  assert.deepEqual(await host(), before);
  const style = (locator) =>
    locator.evaluate((one) =>
      ["color", "fontSize", "letterSpacing", "backgroundColor"].map((key) => getComputedStyle(one)[key]),
    );
  assert.deepEqual((await style(ui.button("Step"))).slice(0, 3), ["rgb(26, 32, 48)", "13px", "normal"]);
  assert.equal((await style(ui.button("Play")))[3], "rgb(0, 100, 0)");
});

const ten = `${'<mlp-playground autoplay></mlp-playground><div style="height: 900px"></div>'.repeat(10)}${SCRIPT}`;
pageTest("of ten, only the one in sight works, and removal frees its worker", hosted(ten), async (ui, page) => {
  await ui.until(({ metrics }) => metrics.epoch > 2);
  await ui.workers(1);
  const last = page.locator("mlp-playground").last();
  assert.equal(await last.evaluate((element) => element.ready.then(() => element.metrics.epoch)), 0);
  await last.scrollIntoViewIfNeeded();
  await page.waitForFunction(() => [...document.querySelectorAll("mlp-playground")].at(-1).metrics.epoch > 2);
  const resting = await ui.metrics();
  await page.waitForTimeout(300);
  assert.deepEqual(await ui.metrics(), resting);
  await page.evaluate(() => document.body.replaceChildren());
  await ui.workers(0);
});

const early = `<mlp-playground></mlp-playground><script>
  const element = document.querySelector("mlp-playground");
  element.experiment = { goal: { trainAccuracy: 0.9 } };
  window.heard = [];
  for (const name of ["change", "progress", "converged"]) element.addEventListener(name, ({ detail }) => heard.push([name, detail]));
</script>${SCRIPT}`;
pageTest("its events tell of changes, progress and convergence", hosted(early), async (ui, page) => {
  await ui.click("Clouds");
  await ui.element.evaluate((element) => element.play());
  await ui.until(({ metrics }) => metrics?.status === "converged");
  const heard = await page.evaluate(() => window.heard);
  const [experiment, metrics] = [await ui.experiment(), await ui.metrics()];
  assert.deepEqual(
    [heard[0], ...heard.slice(-2)],
    [
      ["change", experiment],
      ["progress", metrics],
      ["converged", metrics],
    ],
  );
});

const bare = `<mlp-playground hide="header data network training status curves step reset seed speed readout"
  style="width: 340px"></mlp-playground>${SCRIPT}`;
pageTest("hide goes down to a plot and a Play button", hosted(bare), async (ui) => {
  const buttons = await ui.element.getByRole("button").allInnerTexts();
  assert.deepEqual(buttons.map((text) => text.trim()).filter(Boolean), ["Play", "250 test"]);
  assert.ok((await ui.element.locator(".area").boundingBox()).width > 240);
});

pageTest(
  "each name hides something, and each setting's name locks something",
  // A skip can only be chosen for a layer that is as wide as its input.
  hosted(`<mlp-playground experiment='{"layers":[{},{}]}'></mlp-playground>${SCRIPT}`),
  async (ui) => {
    const measure = (attribute, name, open) =>
      ui.element.evaluate(
        async (element, given) => {
          for (const key of ["hide", "lock"]) element.setAttribute(key, key === given.attribute ? given.name : "");
          element.setAttribute("open", given.open);
          await element.ready;
          await element.ready;
          let count = element.shadowRoot.querySelectorAll(":enabled, canvas, dd, .status").length;
          count += element.shadowRoot.querySelector(".status")?.textContent.length ?? 0;
          for (const id of ["more", "activation-0", "activation-1"]) {
            element.shadowRoot.getElementById(id)?.showPopover();
            await element.ready;
            count += element.shadowRoot.getElementById(id)?.querySelectorAll(":enabled").length ?? 0;
            element.shadowRoot.getElementById(id)?.hidePopover();
          }
          return count;
        },
        { attribute, name, open },
      );
    // These show only on a whole page, in another view, after a failure or in a deeper network; or they leave a legend.
    const elsewhere = /^(share|theme|comparePlan|diagnosis|showTest|output|units([3-9]|1\d))$/;
    for (const { name, isSetting } of (await catalog()).controls.filter(({ name }) => !elsewhere.test(name))) {
      const open = name === "weights" ? "unit" : "";
      for (const attribute of isSetting ? ["hide", "lock"] : ["hide"]) {
        assert.ok(
          (await measure(attribute, name, open)) < (await measure(attribute, "", open)),
          `${attribute} ${name}`,
        );
      }
    }
  },
);

for (const [attribute, message] of [
  [`experiment='{"layers":[{"units":0}]}'`, /layers\[0\]\.units/],
  ['experiment="{oops"', /not JSON/],
  ['hide="noize"', /unknown "noize"/],
  ['view="plots"', /unknown "plots"; choose from train/],
  ['theme="blue"', /unknown "blue"; choose from light, dark/],
]) {
  pageTest(
    `${attribute} shows its error in place`,
    hosted(`<mlp-playground ${attribute} lock="data"></mlp-playground>${SCRIPT}`),
    async (ui) => {
      assert.match(await ui.element.getByRole("alert").innerText(), message);
      await ui.element.getByText("Locked: Circle").waitFor();
    },
  );
}

const withoutSimd = (page) =>
  page.addInitScript(() => {
    WebAssembly.compile = () => Promise.reject(new WebAssembly.CompileError("invalid value type 'Simd128'"));
  });
pageTest(
  "a browser without SIMD is told so, and keeps its link",
  { url: null, prepare: withoutSimd },
  async (ui, page) => {
    await page.goto(`${SITE}#view=compare`);
    assert.match(await ui.element.getByRole("alert").innerText(), /needs WebAssembly with SIMD/);
    assert.equal(page.url(), `${SITE}#view=compare`);
  },
);

pageTest("after a crash of the worker, the run goes on from where it was", {}, async (ui, page) => {
  await ui.steps(9);
  const logged = page.waitForEvent("console", (message) => message.type() === "error");
  await page.workers()[0].evaluate(() => {
    setTimeout(() => {
      throw new Error("out of memory");
    });
  });
  await ui.element.getByText(/out of memory.*Your experiment is kept/).waitFor();
  assert.match((await logged).text(), /out of memory/);
  await ui.click("Step");
  const trainer = await createTrainer();
  trainer.train(10);
  assert.deepEqual(await ui.metrics(), trainer.metrics());
});
