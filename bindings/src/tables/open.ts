// Tells what kind of file a source is, by its first bytes, and unpacks it.
import type { Engine } from "../engine.ts";
import { isRefusal, refusal } from "../wire.ts";
import { gunzip, isGzip } from "./gzip.ts";
import { isIdx, readIdx, readIdxHeader } from "./pictures/idx.ts";
import type { PictureSet } from "./pictures/picture-set.ts";
import { hasWideLines } from "./pictures/text.ts";
import type { TableSource } from "./types.ts";
import { isZip, openWorkbook, type Workbook, type WorkbookReader } from "./workbook.ts";

/** Text, the bytes of a text file, a workbook's sheets, or the pictures of IDX files. */
export type Opened = string | Uint8Array | Workbook | PictureSet;

/** Room for the most pixels, at two and a half characters each. */
const MOST_PICTURE_TEXT_MB = 200;
const MOST_FILES = 4;

/** Refuses a file of this size, given its first bytes. A file that may be pictures has limits of its own. */
export function checkFileSize(engine: Engine, size: number, head: Uint8Array): void {
  if (isIdx(head)) {
    readIdxHeader(engine, head, size);
  } else if (!isGzip(head) && !hasWideLines(head)) {
    engine.ask("checkTableSize", { bytes: size });
  } else if (size > MOST_PICTURE_TEXT_MB * 1e6) {
    throw refusal(
      "",
      `the file is larger than the limit of ${MOST_PICTURE_TEXT_MB} MB, which only pictures may reach; keep fewer rows`,
    );
  }
}

async function unpacked(engine: Engine, file: unknown): Promise<Uint8Array> {
  const isView = ArrayBuffer.isView(file);
  if (!isView && Object.prototype.toString.call(file) !== "[object ArrayBuffer]") {
    throw refusal("", "expected a file's contents, as a Uint8Array, an ArrayBuffer or text");
  }
  const given = isView
    ? new Uint8Array(file.buffer, file.byteOffset, file.byteLength)
    : new Uint8Array(file as ArrayBuffer);
  checkFileSize(engine, given.length, given);
  return isGzip(given) ? gunzip(given, (size, head) => checkFileSize(engine, size, head)) : given;
}

/** `load` is called only for a workbook. */
export async function openSource(
  engine: Engine,
  source: TableSource,
  load: () => WorkbookReader | Promise<WorkbookReader>,
): Promise<Opened> {
  if (typeof source === "string") return source;
  const given = Array.isArray(source) && source.length > 0 ? source : [source];
  const notPairs = () => refusal("", "only IDX files are opened together: one or two pairs of pictures and labels");
  const files: Uint8Array[] = [];
  for (const file of given) {
    const bytes = await unpacked(engine, file).catch((error) => {
      if (isRefusal(error) && given.length > 1) error.message = `file ${files.length + 1}: ${error.message}`;
      throw error;
    });
    if (given.length === 1 && !isIdx(bytes)) return isZip(bytes) ? openWorkbook(engine, bytes, await load()) : bytes;
    if (given.length > MOST_FILES || !isIdx(bytes)) throw notPairs();
    files.push(bytes);
  }
  return readIdx(engine, files);
}
