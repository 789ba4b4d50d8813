import { SCRIPT_NAME } from "../../bindings/src/pack/markup.ts";
import { SIDE_FILES, type SideFile, sideFileText, sideFunction } from "../../bindings/src/pack/side-files.ts";
import { refusal } from "../../bindings/src/wire.ts";

/** It has no `src` in a packed page, and a user's bundle has no such element. Side files then lie beside the page. */
const ownScript = document.currentScript as HTMLScriptElement | null;

/** The text of a side file that the page has loaded, for a worker or a packed page. */
export function loadedText(name: SideFile): string | undefined {
  const code = sideFunction(name);
  return code && sideFileText(name, code);
}

/**
 * Loads a side file unless the page has it, and resolves with its function. A classic script loads from file:// and in
 * a sandboxed frame, where a module or a fetch does not. A failure is not remembered, so the file can be put in place.
 */
export async function loadSideFile(name: SideFile): Promise<() => unknown> {
  if (!sideFunction(name)) {
    const src = (ownScript?.src.replace(/[^/]*([?#].*)?$/s, "") ?? "") + name;
    const script = Object.assign(document.createElement("script"), { src, nonce: ownScript?.nonce ?? "" });
    await new Promise((done) => document.head.append(Object.assign(script, { onload: done, onerror: done })));
    script.remove();
  }
  const code = sideFunction(name);
  if (code) return code;
  const place = ownScript?.src ? SCRIPT_NAME : "this page";
  throw refusal(
    "",
    `${SIDE_FILES[name].need} needs the file ${name}. Copy it from the playground's site to beside ${place}`,
  );
}
