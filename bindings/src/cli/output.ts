import { randomUUID } from "node:crypto";
import { accessSync, constants, existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import { BadInput, blaming } from "./faults.ts";
import { isLink } from "./input.ts";

export type Contents = string | Uint8Array;

/** Where a path leads once links are followed. Its folder must exist. */
function destination(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realpathSync(dirname(path)), basename(path));
}

/** Equal for two names of one file, whatever links or letter case they reach it by. */
function identity(path: string): string {
  const found = statSync(path, { bigint: true, throwIfNoEntry: false });
  return found ? `${found.dev}:${found.ino}` : destination(path);
}

/** Refuses, before any work is done, an output that could not be written or would replace an input. */
export async function checkOutputs(outputs: (string | undefined)[], inputs: (string | undefined)[]): Promise<void> {
  const read = inputs.flatMap((input) => (input && existsSync(input) ? [identity(input)] : []));
  const written = new Set<string>();
  for (const path of outputs) {
    if (path === undefined) continue;
    const refuse = (reason: string) => new BadInput(`cannot write ${path || '""'}: ${reason}`);
    if (path === "" || path === "-") throw refuse("name a file");
    await blaming(`cannot write ${path}`, () => {
      const found = statSync(path, { throwIfNoEntry: false });
      if (found?.isDirectory() || /[/\\]$/.test(path)) throw refuse("it is a folder");
      if (read.includes(identity(path))) throw refuse("it is also an input; choose another name");
      if (written.has(identity(path))) throw refuse("it is named for two outputs");
      written.add(identity(path));
      if (found) accessSync(path, constants.W_OK);
      if (!found || found.isFile()) accessSync(dirname(destination(path)), constants.W_OK);
    });
  }
}

/** Writes each file under a temporary name in its folder, and renames them only when all are written. */
export async function writeOutputs(files: [path: string, contents: Contents][]): Promise<void> {
  const drafts: { path: string; draft: string }[] = [];
  // With a listener, Ctrl-C waits for these few calls instead of leaving a draft behind.
  const finishFirst = () => {};
  process.on("SIGINT", finishFirst);
  try {
    for (const [path, contents] of files) {
      await blaming(`cannot write ${path}`, () => {
        const old = statSync(path, { throwIfNoEntry: false });
        // A pipe or a device is written to, not replaced.
        if (old && !old.isFile()) return writeFileSync(path, contents);
        const draft = join(dirname(destination(path)), `.${randomUUID()}.part`);
        drafts.push({ path, draft });
        writeFileSync(draft, contents, { flag: "wx", mode: old?.mode, flush: true });
      });
    }
    for (const { path, draft } of drafts) {
      await blaming(`cannot write ${path}`, () => renameSync(draft, destination(path)));
    }
  } finally {
    for (const { draft } of drafts) rmSync(draft, { force: true });
    process.off("SIGINT", finishFirst);
  }
}

/** A name in the working folder, after the input's. The user did not choose it, so it must replace nothing. */
export function nameAfter(source: string | undefined, ending: string): string {
  const name = (source && source !== "-" && !isLink(source) ? parse(source).name : "playground") + ending;
  if (existsSync(name)) throw new BadInput(`${name} is already there; name it with --out to replace it`);
  return name;
}

/** A name that no file has, for unfinished work that was meant for `path`: saved.stopped.json for saved.json. */
export function nameForStopped(path: string): string {
  // A device such as /dev/stdout has no folder for files beside it.
  const { dir, name, ext } = parse(existsSync(path) && !statSync(path).isFile() ? "saved.json" : path);
  for (let count = 1; ; count++) {
    const free = join(dir, `${name}.stopped${count > 1 ? `-${count}` : ""}${ext}`);
    if (!existsSync(free)) return free;
  }
}
