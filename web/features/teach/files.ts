// Files from the browser's picker and from a drop, folders included.
import { openChallenge } from "../../../bindings/src/challenge/grading.ts";
import type { Engine } from "../../../bindings/src/engine.ts";
import { setupOfText, textOfFile } from "../../../bindings/src/marking/answers.ts";
import { byPath, isLitter, openSource, type Source } from "../../../bindings/src/marking/files.ts";
import type { Challenge } from "../../../bindings/src/types/index.ts";

export const sourceOf = (file: File, path = file.webkitRelativePath || file.name): Source => ({
  path,
  size: file.size,
  bytes: async () => new Uint8Array(await file.arrayBuffer()),
});

const tidied = (sources: Source[]) => sources.filter(({ path }) => !isLitter(path)).sort(byPath);

export type Picking = { accept?: string; multiple?: boolean; webkitdirectory?: boolean };

/** Opens the browser's picker. It must be called from a click. */
export function pick(options: Picking, take: (sources: Source[]) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file" }, options);
  input.onchange = () => take(tidied([...(input.files ?? [])].map((file) => sourceOf(file))));
  input.click();
}

/** A dropped file or folder. Every browser gives an entry, but Chromium cannot read one on a page opened from disk. */
type Dropped = FileSystemEntry | FileSystemHandle;

async function contentsOf(dropped: Dropped): Promise<File | Dropped[]> {
  const inside: Dropped[] = [];
  if ("kind" in dropped) {
    if (dropped.kind === "file") return (dropped as FileSystemFileHandle).getFile();
    for await (const [, handle] of dropped as unknown as AsyncIterable<[string, FileSystemHandle]>) inside.push(handle);
    return inside;
  }
  if (dropped.isFile) return new Promise<File>((...ends) => (dropped as FileSystemFileEntry).file(...ends));
  const reader = (dropped as FileSystemDirectoryEntry).createReader();
  // Each call gives some more, until it gives none.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (some.length === 0) return inside;
    inside.push(...some);
  }
}

async function sourcesUnder(dropped: Dropped, path = dropped.name): Promise<Source[]> {
  if (isLitter(path)) return [];
  try {
    const contents = await contentsOf(dropped);
    if (contents instanceof File) return [sourceOf(contents, path)];
    return (await Promise.all(contents.map((one) => sourcesUnder(one, `${path}/${one.name}`)))).flat();
  } catch {
    return [{ path, size: 0, bytes: () => Promise.reject(new Error("the browser could not open it")) }];
  }
}

type Item = DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemHandle | null> };

/** It must be called during the drop, after which the browser empties the list. */
export async function droppedSources({ items }: DataTransfer): Promise<Source[]> {
  const all = [...items].map(async (item: Item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return sourcesUnder((await item.getAsFileSystemHandle?.().catch(() => null)) ?? entry);
    return file ? [sourceOf(file)] : [];
  });
  return tidied((await Promise.all(all)).flat());
}

/** The challenge in a text that holds no answer to it: one that comes with an answer may have been made easier. */
export async function challengeInText(engine: Engine, text: string): Promise<Challenge | undefined> {
  const { challenge, experiment } = (await setupOfText(engine, text.trim())) ?? {};
  if (!challenge || experiment) return;
  openChallenge(engine, challenge);
  return challenge as Challenge;
}

/** The text of a file that was saved or handed out: JSON, a link, an HTML file, or the page in a SCORM zip. */
export async function handedOutText(source: Source): Promise<string> {
  for (const file of await openSource(source)) {
    if ("error" in file) throw new Error(file.error);
    if (file.path === `${source.path}/imsmanifest.xml`) continue;
    if (![source.path, `${source.path}/index.html`].includes(file.path)) break;
    return textOfFile(file.bytes);
  }
  return "";
}

export const challengeInFile = async (engine: Engine, source: Source): Promise<Challenge | undefined> =>
  challengeInText(engine, await handedOutText(source));
