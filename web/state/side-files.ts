import { SCRIPT_NAME } from "../../bindings/src/pack/markup.ts";
import { type SideFile, sideFileText, sideFunction } from "../../bindings/src/pack/side-files.ts";
import { refusal } from "../../bindings/src/wire.ts";

/** It has no `src` in a packed page, and a user's bundle has no such element. Side files then lie beside the page. */
const ownScript = document.currentScript as HTMLScriptElement | null;

/** The text of a side file that the page has loaded, for a worker or a packed page. */
export function loadedText(name: SideFile): string | undefined {
  const code = sideFunction(name);
  return code && sideFileText(name, code);
}

const loading = new Map<string, Promise<unknown>>();

function runScript(name: string): Promise<unknown> {
  const src = (ownScript?.src.replace(/[^/]*([?#].*)?$/s, "") ?? "") + name;
  const script = Object.assign(document.createElement("script"), { src, nonce: ownScript?.nonce ?? "" });
  return new Promise((done) => document.head.append(Object.assign(script, { onload: done, onerror: done }))).then(
    () => {
      script.remove();
      loading.delete(name);
    },
  );
}

/**
 * Loads a side file unless the page has it, and resolves with its function. A classic script loads from file:// and in
 * a sandboxed frame, where a module or a fetch does not. A failure is not remembered, so the file can be put in place.
 * `need` says what the file is for.
 */
export async function loadSideFile(name: string, need: string): Promise<() => unknown> {
  if (!sideFunction(name)) {
    if (!loading.has(name)) loading.set(name, runScript(name));
    await loading.get(name);
  }
  const code = sideFunction(name);
  if (code) return code;
  const place = ownScript?.src ? SCRIPT_NAME : "this page";
  throw refusal("", `${need} needs the file ${name}. Copy it from the playground's site to beside ${place}`);
}
