// Fitting the playground to a lecture hall's screen. It is laid out for a small window, and then enlarged as a whole.
import type { Context } from "../../ui/context.ts";
import { drawMagnified } from "../../ui/drawing/paint.ts";
import { innerPlaygrounds } from "./panels.ts";

/** On a screen of 1920×1080, this window's smallest type, of 11 px, comes out at just over 20. */
const WINDOW = { width: 1050, height: 590 };

/** Takes the screen, and gives it back when the signal aborts. */
export function takeScreen(root: Context["root"], signal: AbortSignal): void {
  const { host } = root;
  // The host keeps its height, so that the page around it stays scrolled where it was.
  const properties = { "--lecture-place": `${host.offsetHeight}px`, "--magnify": "1" };
  const fit = () => {
    const times = Math.max(1, Math.min(innerWidth / WINDOW.width, innerHeight / WINDOW.height));
    properties["--magnify"] = String(times);
    for (const [name, value] of Object.entries(properties)) host.style.setProperty(name, value);
    drawMagnified(times);
  };
  // A lesson's playground may be another at each step.
  const markInner = () => {
    for (const inner of innerPlaygrounds(root)) inner.toggleAttribute("in-lecture", !signal.aborted);
  };
  const watcher = new MutationObserver(markInner);
  watcher.observe(root, { childList: true, subtree: true });
  markInner();
  fit();
  host.toggleAttribute("lecture", true);
  addEventListener("resize", fit, { signal });
  signal.addEventListener("abort", () => {
    watcher.disconnect();
    markInner();
    host.removeAttribute("lecture");
    for (const name of Object.keys(properties)) host.style.removeProperty(name);
    drawMagnified(1);
    if (host.matches(":fullscreen")) void document.exitFullscreen();
  });
}
