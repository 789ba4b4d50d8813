import script from "built:script";
import { SCRIPT_NAME } from "../../bindings/src/pack/markup.ts";
import { SIDE_FILES, type SideCode, sideFileText, sideFunctions } from "../../bindings/src/pack/side-files.ts";
import { refusal } from "../../bindings/src/wire.ts";

/** It has no `src` in a packed page, and a user's bundle has no such element. Side files then lie beside the page. */
const ownScript = document.currentScript as HTMLScriptElement | null;

const ADVICE = `Copy it from the playground's site to beside ${ownScript?.src ? SCRIPT_NAME : "this page"}`;

/** The text of a side file that the page has loaded, for a packed page. */
export function loadedText(name: string): string | undefined {
  const code = sideFunctions()[name];
  return code && sideFileText(name, code);
}

/** Whether this is a packed page that was made without the file. */
export const wasLeftOut = (name: string): boolean => ownScript?.src === "" && !sideFunctions()[name];

/** Importing `mlp-playground/digits` sets these. They are apart from the element because they add 14 MB to a bundle. */
const bundledDigits = () => (globalThis as { mlpPlaygroundDigits?: typeof script.bundled }).mlpPlaygroundDigits;

const loading = new Map<string, Promise<unknown>>();

/** A classic script loads from file:// and in a sandboxed frame, where a module or a fetch does not. */
function runScript(name: string): Promise<unknown> {
  // The query keeps a cache from answering with the code of an earlier build.
  const src =
    (ownScript?.src.replace(/[^/]*([?#].*)?$/s, "") ?? "") + name + (name in SIDE_FILES ? `?${script.build}` : "");
  const tag = Object.assign(document.createElement("script"), { src, nonce: ownScript?.nonce ?? "" });
  return new Promise((done) => document.head.append(Object.assign(tag, { onload: done, onerror: done }))).then(() =>
    tag.remove(),
  );
}

/**
 * Loads a side file unless the page has it, and resolves with what it holds. A failure is not remembered, so the file
 * can be put in place. `need` says what the file is for.
 */
export async function loadSideFile(name: string, need: string): Promise<unknown> {
  if (!sideFunctions()[name]) {
    const start = script.bundled?.[name] ?? bundledDigits()?.[name] ?? runScript;
    const load = loading.get(name) ?? start(name).finally(() => loading.delete(name));
    loading.set(name, load);
    await load;
  }
  const code = sideFunctions()[name];
  if (!code) throw refusal("", `${need} needs the file ${name}. ${ADVICE}`);
  return code();
}

/** As `loadSideFile`, for a file in `SIDE_FILES`. */
export async function loadSideCode(name: string): Promise<SideCode> {
  const need = SIDE_FILES[name]?.need ?? "";
  const code = (await loadSideFile(name, need)) as SideCode;
  if (code.build === script.build) return code;
  delete sideFunctions()[name];
  throw refusal("", `${need} needs the file ${name}, but that is from another build of the playground. ${ADVICE}`);
}

// The build turns each `import()` of a side file's module into a call of this.
script.imports.later = async (name) => {
  Object.assign(script.parts, (await loadSideCode(name)).parts);
  return script.imports(name);
};
