import ownText from "built:own-text";
import type { Site } from "../../../bindings/src/pack/page.ts";
import { extraFilesOf, PICTURES, sideFilesOf } from "../../../bindings/src/pack/side-files.ts";
import type { Setup } from "../../../bindings/src/setup.ts";
import page from "../../index.html";
import { loadedText, loadSideCode } from "../../state/side-files.ts";
import type { Store } from "../../state/store.ts";
import { sideLesson } from "../lessons/lesson.ts";

/** The site's files for this setup, with no fetch: a page on a disk may not make one, and a packed page has no files. */
export async function ownSite(store: Store, setup: Setup): Promise<Site> {
  // A built-in lesson's name does not tell which files it needs.
  const whole = { ...setup, lesson: (await sideLesson(setup.lesson)) ?? setup.lesson };
  const [used, extras] = [sideFilesOf(whole), extraFilesOf(setup)];
  await Promise.all(used.map(loadSideCode));
  const pictures = used.includes(PICTURES) ? await import("../pictures/views.ts") : undefined;
  const digits = (await pictures?.digitsToPack(store, whole)) ?? [];
  await Promise.allSettled(extras.map(loadSideCode));
  const code = [...new Set([...used, ...extras])].map((name) => loadedText(name) ?? "");
  return { page, script: ownText(), sideFiles: [...code, ...digits] };
}

/** Whether an address means nothing on another computer. */
export function isPrivate(address: string): boolean {
  const { protocol, hostname } = new URL(address);
  return !protocol.startsWith("http") || /(^|\.)localhost$|^127(\.\d+){3}$|^0\.0\.0\.0$|^\[::1?\]$/.test(hostname);
}

export const pageAddress = (): string => location.href.replace(/#.*/s, "");

const loadedFrom = (document.currentScript as HTMLScriptElement | null)?.src;

/** Where other pages can load this script from, if anywhere. */
export const scriptAddress = loadedFrom && !isPrivate(loadedFrom) ? loadedFrom : undefined;
