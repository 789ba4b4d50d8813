import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { eventually } from "./user.mjs";

/** The WebDriver standard's codes for keys that type no character. */
const KEYS = { Control: "\uE009", Enter: "\uE007", Escape: "\uE00C" };

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A driver for `User`: WebKitGTK, on a screen and with a clipboard of its own. */
export async function launchWebKit() {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x900x24"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => screen.kill());
  const [display] = await once(screen.stdout, "data");
  const port = await freePort();
  const server = spawn("WebKitWebDriver", [`--port=${port}`], {
    stdio: "ignore",
    env: { ...process.env, DISPLAY: `:${Number(display)}`, GDK_BACKEND: "x11" },
  });
  const stop = () => [server, screen].map((child) => child.kill());

  async function request(method, path, body) {
    // A page that has frozen never answers.
    const signal = AbortSignal.timeout(120_000);
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, signal, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }

  let session;
  const post = (path, body = {}) => request("POST", session + path, body);
  const perform = (type, actions) => post("/actions", { actions: [{ type, id: type, actions }] });
  try {
    await eventually(() => request("GET", "/status"));
    // Xvfb has no GPU, and WebKitGTK 2.50 crashes now and then when it draws many canvases on an emulated one.
    const args = ["--automation", "--enable-2d-canvas-acceleration=false"];
    const capabilities = { alwaysMatch: { timeouts: { script: 120_000 }, "webkitgtk:browserOptions": { args } } };
    session = `/session/${(await request("POST", "/session", { capabilities })).sessionId}`;
    await post("/window/rect", { width: 1280, height: 760 });
  } catch (error) {
    stop();
    throw error;
  }

  return {
    goto: (url) => post("/url", { url }),
    reload: () => post("/refresh"),
    evaluate: (expression) => post("/execute/sync", { script: `return ${expression}`, args: [] }),
    click: (x, y) =>
      perform("pointer", [
        { type: "pointerMove", x, y },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ]),
    press: (keys) =>
      perform("key", [
        ...keys.map((key) => ({ type: "keyDown", value: KEYS[key] ?? key })),
        ...keys.toReversed().map((key) => ({ type: "keyUp", value: KEYS[key] ?? key })),
      ]),
    screenshot: async () => Buffer.from(await request("GET", `${session}/screenshot`), "base64"),
    close: () => request("DELETE", session).finally(stop),
  };
}
