// From what a teacher gives to the files that may hold answers: zips are opened, and what a system left is skipped.
import { type UnzipFileInfo, unzipSync } from "fflate";
import { formatCount } from "../format.ts";

/** For a file, and for all that a zip unpacks to. It has room for the largest table that the core accepts. */
const MOST_BYTES = 400e6;
/** For a zip, with any zips inside it. */
const MOST_FILES = 10_000;
/** A student's own zip may lie in the course system's, which a teacher may have zipped with others. */
const DEEPEST_ZIP = 3;
/** A zip is unpacked this much at a time, so that it is never in memory as a whole. */
const BATCH_BYTES = 16e6;

/** A file that has not been read yet. Its path has "/" between folders. */
export interface Source {
  path: string;
  size: number;
  bytes(): Promise<Uint8Array>;
}

export type Opened = { path: string } & ({ bytes: Uint8Array } | { error: string });

/** What a zip may still unpack to. */
interface Room {
  bytes: number;
  files: number;
}

const collator = new Intl.Collator("en", { numeric: true });

export const byPath = (a: { path: string }, b: { path: string }): number => collator.compare(a.path, b.path);

/** Hidden files, and those that macOS, Windows and Office leave in folders and zips. */
export const isLitter = (path: string): boolean =>
  path.split("/").some((name) => /^(\.(?!\.?$)|~\$|(__MACOSX|Thumbs\.db|desktop\.ini|Icon\r)$)/i.test(name));

/** Bytes 0x80 to 0xA5 in the code page that Windows writes a zip's names in. As Latin-1 they are no letters. */
const CODE_PAGE_437 = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑ";

/** A name that the zip does not mark as UTF-8 comes as one character for each byte. It often is UTF-8 all the same. */
function decodeName(name: string): string {
  if (/[^\0-\xff]/.test(name)) return name;
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.from(name, (char) => char.charCodeAt(0)));
  } catch {
    return name.replace(/[\x80-\xa5]/g, (char) => CODE_PAGE_437.charAt(char.charCodeAt(0) - 0x80));
  }
}

type Entry = UnzipFileInfo & { path: string };

/** Reads the zip's own list of its files, and refuses one that is past a limit. Nothing is unpacked. */
function listZip(zip: Uint8Array, room: Room): Entry[] {
  const entries: Entry[] = [];
  const filter = (file: UnzipFileInfo) => {
    entries.push({ ...file, path: decodeName(file.name).replaceAll("\\", "/") });
    return false;
  };
  try {
    unzipSync(zip, { filter });
  } catch (cause) {
    throw new Error("this zip is damaged, or was cut short", { cause });
  }
  const files = entries.filter(({ path }) => !path.endsWith("/") && !isLitter(path));
  const bytes = files.reduce((sum, file) => sum + file.originalSize, 0);
  const advice = "unzip it, and mark the folder";
  if (files.length > room.files) throw new Error(`a zip may hold ${formatCount(MOST_FILES)} files in all; ${advice}`);
  if (bytes > room.bytes) throw new Error(`a zip may unpack to ${MOST_BYTES / 1e6} MB in all; ${advice}`);
  if (files.length === 0) throw new Error("this zip holds no files");
  room.files -= files.length;
  room.bytes -= bytes;
  return files.sort(byPath);
}

/** Those of the entries that can be unpacked, by name. The library stops at a bad one, so the list is then halved. */
function unzipEntries(zip: Uint8Array, entries: Entry[]): Record<string, Uint8Array> {
  const names = new Set(entries.map(({ name }) => name));
  // Packing never makes a file much larger. Such an entry understates its size, which is how it got past the limit.
  const filter = ({ name, size, originalSize }: UnzipFileInfo) => names.has(name) && size < 1.2 * originalSize + 100;
  try {
    return unzipSync(zip, { filter });
  } catch {
    const half = entries.length >> 1;
    return half === 0
      ? {}
      : { ...unzipEntries(zip, entries.slice(0, half)), ...unzipEntries(zip, entries.slice(half)) };
  }
}

function inBatches(entries: Entry[]): Entry[][] {
  const batches: Entry[][] = [];
  let bytes = Number.POSITIVE_INFINITY;
  for (const entry of entries) {
    if (bytes > BATCH_BYTES) {
      batches.push([]);
      bytes = 0;
    }
    batches.at(-1)?.push(entry);
    bytes += entry.originalSize;
  }
  return batches;
}

function* open(path: string, bytes: Uint8Array, room: Room, depth: number): Generator<Opened> {
  // By its name, since a Word document is a zip as well.
  if (!/\.zip$/i.test(path)) return yield { path, bytes };
  let entries: Entry[];
  try {
    if (depth === DEEPEST_ZIP) throw new Error(`this zip lies inside ${DEEPEST_ZIP} others`);
    entries = listZip(bytes, room);
  } catch (error) {
    return yield { path, error: (error as Error).message };
  }
  for (const batch of inBatches(entries)) {
    const files = unzipEntries(bytes, batch);
    for (const entry of batch) {
      const inner = `${path}/${entry.path}`;
      if (Object.hasOwn(files, entry.name)) yield* open(inner, files[entry.name] as Uint8Array, room, depth + 1);
      else yield { path: inner, error: "it is damaged in the zip, or needs a password" };
    }
  }
}

/** The file itself, or each file in it if it is a zip. One that cannot be opened comes with the reason. */
export async function openSource({ path, size, bytes }: Source): Promise<Iterable<Opened>> {
  try {
    if (size > MOST_BYTES) throw new Error(`it is larger than ${MOST_BYTES / 1e6} MB`);
    return open(path, await bytes(), { bytes: MOST_BYTES, files: MOST_FILES }, 0);
  } catch (error) {
    return [{ path, error: (error as Error).message }];
  }
}
