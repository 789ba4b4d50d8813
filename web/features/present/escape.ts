// Escape closes one thing at a time, and the lecture last.
import type { Context } from "../../ui/context.ts";
import { toggleInvitation } from "./invitation.ts";
import { fill, findAll } from "./panels.ts";
import { endLecture, lecture, toggleSettings } from "./state.ts";

export const openOverlay = (root: ShadowRoot) =>
  findAll(root, "dialog, [popover]").findLast((one) => one.clientHeight > 0);

/** The buttons that end a drawing and close the tools, nearest first. A tool that the teacher keeps open has none. */
const CLOSERS = [
  ".result:has(.easel) > .heading > .primary",
  ".side .heading > [aria-label^=Close]",
  ".dock .heading > [aria-label^=Close]",
];

export function closeNearest(context: Context): void {
  const { store, root } = context;
  const { invitation, filling, showsSettings } = lecture.of(store.state) ?? {};
  const overlay = openOverlay(root);
  const [closer] = CLOSERS.flatMap((selector) => findAll(root, selector));
  if (overlay instanceof HTMLDialogElement) overlay.close();
  else if (overlay) overlay.querySelector<HTMLElement>("[aria-label=Close]")?.click();
  else if (invitation) void toggleInvitation(context);
  else if (filling) fill(context);
  else if (closer) closer.click();
  else if (showsSettings && store.state.view === "train") toggleSettings(store);
  else endLecture(store);
}

/** The Keyboard Lock API, which Chromium offers to secure pages that are in no frame. */
type KeyboardLock = { lock(codes: string[]): Promise<void>; unlock(): void };

/** In full screen a browser keeps Escape for leaving it. Where it will not give up the key, leaving counts as a press. */
export function claimEscape(context: Context, signal: AbortSignal): void {
  const { host } = context.root;
  const { keyboard } = navigator as { keyboard?: KeyboardLock };
  keyboard?.lock(["Escape"]).catch(() => {});
  signal.addEventListener("abort", () => keyboard?.unlock());
  host.addEventListener("fullscreenchange", () => host.matches(":fullscreen") || closeNearest(context), { signal });
}
