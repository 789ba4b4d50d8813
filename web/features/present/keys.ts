// The keys of the lecture layout. A clicker sends PageUp and PageDown.
import type { Context } from "../../ui/context.ts";
import { turnStep } from "../lessons/go.ts";
import { toggleInvitation } from "./invitation.ts";
import { fill, findAll, panelsIn } from "./panels.ts";
import { endLecture, lecture } from "./state.ts";

export const KEYS = [
  ["Space", "Plays or pauses. Enter presses a button."],
  ["PageDown, PageUp", "Go to a lesson's next step, or the one before."],
  ["1 to 9", "Fill the screen with a panel. 0 brings them all back."],
  ["Q", "Shows a QR code of what is on show."],
  ["Escape, P", "Leave the lecture layout."],
] as const;

/** The button may be a lesson's or a pair's. Where the teacher has hidden or locked it, nothing plays. */
export const playButton = (root: ShadowRoot) => findAll(root, "button.play")[0];

/** Escape first takes away what covers the view. In full screen the browser keeps the key, and the lecture ends. */
function back(context: Context): void {
  const { invitation, filling } = lecture.of(context.store.state) ?? {};
  if (invitation) void toggleInvitation(context);
  else if (filling) fill(context);
  else endLecture(context.store);
}

function actionOf(context: Context, key: string, target: Element): (() => unknown) | undefined {
  const { store, root } = context;
  const isTyping = target.matches("textarea, input:not([type=range], [type=checkbox])");
  if (findAll(root, "dialog, [popover]").some((one) => one.clientHeight > 0)) return;
  if (key === "PageDown" || key === "PageUp") return () => turnStep(store, key === "PageDown" ? 1 : -1);
  if (isTyping) return;
  if (key === "Escape") return () => back(context);
  if (key === " " && !target.matches("[type=checkbox]")) return () => playButton(root)?.click();
  if (/^p$/i.test(key)) return () => endLecture(store);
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
