import { createReadStream, existsSync, statSync } from "node:fs";
import { isChallenge } from "../challenge/grading.ts";
import { HIDDEN_AROUND_LESSON, isLesson } from "../lesson.ts";
import { openLink } from "../link.ts";
import { readPage } from "../pack/read-page.ts";
import { parseUsersJson } from "../parse-json.ts";
import type { Setup } from "../setup.ts";
import { engine } from "../shared-engine.ts";
import { decode } from "../tables/decode.ts";
import { refusal } from "../wire.ts";
import { BadInput, blaming } from "./faults.ts";
import { warn } from "./terminal.ts";

/** Room for the largest table and network that the core accepts, saved as JSON. */
const LARGEST_FILE = 400e6;

export const isLink = (source: string): boolean => /^(https?|file):\/\/|#.*=/s.test(source) && !existsSync(source);

export const isFolder = (path: string): boolean => path !== "-" && existsSync(path) && statSync(path).isDirectory();

/** What to call a file or a link in a message. */
export const nameOf = (source: string): string =>
  source === "-" ? "standard input" : isLink(source) ? "the link" : source || '""';

/** The bytes of a file, or of standard input for "-". */
export function readBytes(path: string): Promise<Buffer> {
  const checkSize = (size: number) => {
    if (size > LARGEST_FILE) throw refusal("", `it is larger than ${LARGEST_FILE / 1e6} MB`);
  };
  return blaming(nameOf(path), async () => {
    if (isFolder(path)) throw refusal("", "it is a folder; name a file in it");
    if (path !== "-") checkSize(statSync(path).size);
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path, { highWaterMark: 1 << 20 })) {
      chunks.push(chunk);
      size += chunk.length;
      checkSize(size);
    }
    return Buffer.concat(chunks);
  });
}

/** A text file in any encoding that an editor or a shell's ">" is likely to have used. */
async function readText(path: string): Promise<string> {
  const bytes = await readBytes(path);
  try {
    return decode(bytes).text.trim();
  } catch (cause) {
    const advice = /\.xls[xm]$/i.test(path) ? "; to train on a workbook, put --data before it" : "";
    throw new BadInput(`${nameOf(path)}: this is not a text file${advice}`, { cause });
  }
}

function readJson(text: string, name: string): unknown {
  if (!text) throw new BadInput(`${name}: it is empty`);
  try {
    return parseUsersJson(text);
  } catch (cause) {
    throw new BadInput(`${name}: ${(cause as Error).message}`, { cause });
  }
}

/** A table does not start as JSON does, and has either a table's extension or separators on its first two lines. */
const isTable = (path: string, text: string): boolean =>
  /^[^{[]/.test(text) && (/\.(csv|tsv|data?)$/i.test(path) || /^.*[,;\t].*[\r\n]+.*[,;\t]/.test(text.slice(0, 1000)));

function openPageOrRefuse(page: string, name: string): Setup {
  try {
    const setup = readPage(page);
    if (!setup) throw new Error('this web page was not written by Share or by "pack"; give a link or a JSON file');
    return setup;
  } catch (cause) {
    throw new BadInput(`${name}: ${(cause as Error).message}`, { cause });
  }
}

async function openLinkOrRefuse(link: string): Promise<Setup> {
  try {
    if (!link.includes("#")) throw new Error('it has no "#" part, which is where a link keeps its experiment');
    const { setup, warnings } = await openLink(await engine(), link);
    for (const warning of warnings) warn(warning);
    return setup;
  } catch (cause) {
    throw new BadInput(`the link could not be opened: ${(cause as Error).message}`, { cause });
  }
}

/** The setup of a link or a packed page, or a JSON file's value. Nothing is fetched: a link holds all that it says. */
export async function readSource(source: string): Promise<{ setup: Setup } | { json: unknown }> {
  if (isLink(source)) return { setup: await openLinkOrRefuse(source) };
  const text = await readText(source);
  // A long link does not fit on a command line, so a file may hold one.
  if (/^((https?|file):\/\/|#)\S+$/.test(text)) return { setup: await openLinkOrRefuse(text) };
  if (text.startsWith("<")) return { setup: openPageOrRefuse(text, nameOf(source)) };
  if (isTable(source, text)) {
    throw new BadInput(`${nameOf(source)}: this looks like a table; to learn from one, put --data before its name`);
  }
  return { json: readJson(text, nameOf(source)) };
}

export const hasKey = (json: unknown, key: string): boolean =>
  typeof json === "object" && json !== null && Object.hasOwn(json, key);

export const setupOf = (json: unknown): Setup =>
  isLesson(json)
    ? { lesson: json, hide: HIDDEN_AROUND_LESSON }
    : { [isChallenge(json) ? "challenge" : "experiment"]: json };

/** A link, a packed page, or the file of an experiment, a challenge or a lesson as a setup, not yet validated. With no source, the defaults. */
export async function readSetup(source: string | undefined): Promise<Setup> {
  if (source === undefined) return {};
  const read = await readSource(source);
  return "setup" in read ? read.setup : setupOf(read.json);
}
