import ownText from "built:own-text";
import type { Site } from "../../../bindings/src/pack/page.ts";
import { WORKBOOKS } from "../../../bindings/src/pack/side-files.ts";
import page from "../../index.html";
import { loadedText } from "../../state/side-files.ts";

/** The site's files, with no request: a page on a disk may not make one, and a packed page has no files. */
export const ownSite = (): Site => ({ page, script: ownText(), sideFiles: [loadedText(WORKBOOKS) ?? ""] });

/** Whether an address means nothing on another computer. */
export function isPrivate(address: string): boolean {
  const { protocol, hostname } = new URL(address);
  return !protocol.startsWith("http") || /(^|\.)localhost$|^127(\.\d+){3}$|^0\.0\.0\.0$|^\[::1?\]$/.test(hostname);
}

export const pageAddress = (): string => location.href.replace(/#.*/s, "");

const loadedFrom = (document.currentScript as HTMLScriptElement | null)?.src;

/** Where other pages can load this script from, if anywhere. */
export const scriptAddress = loadedFrom && !isPrivate(loadedFrom) ? loadedFrom : undefined;
