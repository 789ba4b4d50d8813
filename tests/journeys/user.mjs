import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { SITE } from "../browser/support.mjs";

/** Tries `check` until it no longer throws. The limit is long because the machine may be busy. */
export async function eventually(check) {
  const deadline = Date.now() + 45_000;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(100);
    }
  }
}

/** Runs in the page. Finds what is displayed, in a lesson's playground too. */
function all(selector, root = document) {
  const inner = [...root.querySelectorAll("mlp-playground")].flatMap(({ shadowRoot }) => all(selector, shadowRoot));
  return [...root.querySelectorAll(selector), ...inner].filter((element) => element.getClientRects().length > 0);
}

/** Runs in the page. The middle of a control, once it has stopped moving and nothing covers it. */
async function aimAt(_element, name) {
  const nameOf = (control) => control.getAttribute("aria-label") ?? control.textContent.trim();
  const control = all("button, input, textarea").find((one) => new RegExp(`^${name}$`).test(nameOf(one)));
  if (!control || control.matches(":disabled, [aria-disabled=true]")) throw new Error(`"${name}" cannot be used`);
  control.scrollIntoView({ block: "nearest" });
  const middle = () => {
    const { left, top, width, height } = control.getBoundingClientRect();
    return [Math.round(left + width / 2), Math.round(top + height / 2)];
  };
  const before = middle();
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  if (`${middle()}` !== `${before}`) throw new Error(`"${name}" is moving`);
  if (!control.contains(control.getRootNode().elementFromPoint(...before))) throw new Error(`"${name}" is covered`);
  return before;
}

/** Runs in the page. */
function noteFaults() {
  window.faults = [];
  addEventListener("error", ({ message }) => window.faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => window.faults.push(String(reason)));
}

/** What a person does to the page, with real clicks and keys, through any browser's driver. */
export class User {
  constructor(driver) {
    this.driver = driver;
  }

  /** Calls a function in the page, with the element and then `args`. It may use `all`. */
  async ask(question, ...args) {
    const call = `(${question})(document.querySelector("mlp-playground"), ...${JSON.stringify(args)})`;
    // As JSON, so that no driver rounds a number.
    const answer = await this.driver.evaluate(`(async () => { ${all}; return JSON.stringify([await ${call}]); })()`);
    return JSON.parse(answer)[0];
  }

  async open(url = SITE) {
    await this.driver.goto("about:blank");
    await this.driver.goto(url);
    await this.ask(noteFaults);
    await this.settled();
  }

  async reload() {
    await this.assertNoFaults();
    await this.driver.reload();
    await this.ask(noteFaults);
    await this.settled();
  }

  assertNoFaults = async () => assert.deepEqual(await this.ask(() => window.faults), []);
  settled = () => this.ask((element) => element.ready);
  metrics = () => this.ask((element) => element.metrics);
  experiment = () => this.ask((element) => element.experiment);
  press = (...keys) => this.driver.press(keys);
  count = (selector) => this.ask((_, wanted) => all(wanted).length, selector);

  /** `name` is a regular expression's text, which must match the control's whole name. */
  async click(name) {
    await this.driver.click(...(await eventually(() => this.ask(aimAt, name))));
    await this.settled();
  }

  async type(name, text) {
    await this.click(name);
    await this.press("Control", "a");
    for (const key of [...text, "Enter"]) await this.press(key);
    await this.settled();
  }

  sees(pattern) {
    const text = () => this.ask(() => all(".app").map((app) => app.textContent));
    return eventually(async () => assert.match((await text()).join("\n"), pattern));
  }

  /** Copies with the keyboard, from a field that is there only for this. */
  async copy(text) {
    await this.ask((_, value) => {
      const field = Object.assign(document.createElement("textarea"), { id: "copied", value });
      document.body.appendChild(field).focus();
      field.select();
    }, text);
    await this.press("Control", "c");
    await this.ask(() => document.getElementById("copied").remove());
  }

  /** Leaves the page, and pastes into an empty one. Gives the text that arrives. */
  async pasteElsewhere() {
    await this.assertNoFaults();
    await this.driver.goto(new URL("paste.html", import.meta.url).href);
    await this.ask(noteFaults);
    await this.driver.click(50, 50);
    await this.press("Control", "v");
    return eventually(async () => (await this.ask(() => window.pasted)) ?? assert.fail("Nothing was pasted."));
  }
}
