import { type Setup, toAttributes } from "../setup.ts";

export const SCRIPT_NAME = "mlp-playground.js";

/** Text for HTML or XML, between tags or in an attribute in double quotes. It stays on one line. */
export function escapeText(text: string): string {
  return text.toWellFormed().replace(/[&<>"'\r\n]/g, (char) => (char === "&" ? "&amp;" : `&#${char.charCodeAt(0)};`));
}

/** JSON is full of double quotes, and stays readable inside single ones. */
function quote(text: string): string {
  return text.includes('"') ? `'${text.split('"').map(escapeText).join('"')}'` : `"${escapeText(text)}"`;
}

export function writeAttributes(setup: Setup): string {
  return toAttributes(setup)
    .map(([key, text]) => `\n  ${text ? `${key}=${quote(text)}` : key}`)
    .join("");
}

/** One line, with none of the characters that XML forbids. */
export function titleOf({ heading, challenge, lesson }: Setup): string {
  const title = heading || (challenge as { title?: string } | undefined)?.title || Object(lesson).title || "";
  return title.replace(/[\s\p{Cc}\ufffe\uffff]+/gu, " ").trim() || "MLP Playground";
}

/** Words as the name of a file, without its extension. */
export function fileStem(words: string, otherwise: string): string {
  const parts = words.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu);
  return parts?.join("-").slice(0, 60).toWellFormed() ?? otherwise;
}

/** A browser shows the `fallback` only if it cannot run the script. */
export function writeElement(setup: Setup, script: string, fallback: string): string {
  return `<script src="${escapeText(script)}"></script>\n<mlp-playground${writeAttributes(setup)}\n>${fallback}</mlp-playground>`;
}

export function writeIframe(setup: Setup, link: string, height: number): string {
  const size = `width="100%" height="${height}" frameborder="0"`;
  return `<iframe title="${escapeText(titleOf(setup))}" ${size} allow="clipboard-write; fullscreen" src="${escapeText(link)}"></iframe>`;
}
