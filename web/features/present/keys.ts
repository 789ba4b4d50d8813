// The keys of the lecture layout. A clicker sends PageUp and PageDown.
import type { Context } from "../../ui/context.ts";
import { turnStep } from "../lessons/go.ts";
import { closeNearest, openOverlay } from "./escape.ts";
import { askForScreen } from "./full-screen.ts";
import { toggleInvitation } from "./invitation.ts";
import { fill, findAll, panelsIn } from "./panels.ts";
import { endLecture, lecture, toggleSettings } from "./state.ts";

export const KEYS = [
  ["Space", "Plays or pauses. Enter presses a button."],
  ["PageDown, PageUp", "Go to a lesson's next step or the one before, or through Backpropagation."],
  ["1 to 5", "Fill the screen with a panel. 0 brings them all back."],
  ["S", "Shows or hides the data and training settings."],
  ["Q", "Shows a QR code of what is on show."],
  ["F", "Goes back to full screen."],
  ["Escape", "Closes what is open. With nothing open, it leaves."],
  ["P", "Leaves the lecture layout."],
] as const;

/** The button may be a lesson's or a pair's. Where the teacher has hidden or locked it, nothing plays. */
export const playButton = (root: ShadowRoot) => findAll(root, "button.play")[0];

/** A clicker turns a lesson's steps or, in Train, the stages of Backpropagation. */
function turn({ store, root }: Context, by: 1 | -1): void {
  const [back, next] = root.querySelectorAll<HTMLElement>(".backpropagation > .heading > button");
  if (back) (by > 0 ? next : back)?.click();
  else turnStep(store, by);
}

function actionOf(context: Context, key: string, target: Element): (() => unknown) | undefined {
  const { store, root } = context;
  const isTyping = target.matches("textarea, input:not([type=range], [type=checkbox])");
  if (openOverlay(root)) return;
  if (key === "PageDown" || key === "PageUp") return () => turn(context, key === "PageDown" ? 1 : -1);
  if (isTyping) return;
  if (key === "Escape") return () => closeNearest(context);
  if (key === " " && !target.matches("[type=checkbox]")) return () => playButton(root)?.click();
  if (/^p$/i.test(key)) return () => endLecture(store);
  if (/^s$/i.test(key)) return () => toggleSettings(store);
  if (/^f$/i.test(key)) return () => askForScreen(root.host);
  if (/^q$/i.test(key) && !store.state.hidden.has("share")) return () => toggleInvitation(context);
  if (!/^\d$/.test(key)) return;
  const panel = panelsIn(root)[Number(key) - 1];
  return () => fill(context, panel === lecture.of(store.state)?.filling ? undefined : panel);
}

/** The lecture hears a key before the control that has the focus does, and a slide deck around it does not hear it. */
export function listenForKeys(context: Context, signal: AbortSignal): void {
  const hear = (event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const act = actionOf(context, event.key, event.composedPath()[0] as Element);
    if (!act) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "keydown" && !event.repeat) act();
  };
  for (const type of ["keydown", "keyup"] as const) addEventListener(type, hear, { capture: true, signal });
}
