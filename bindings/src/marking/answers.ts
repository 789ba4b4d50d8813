// What a file or a pasted text holds: answers, each with the name and the words that its student gave.
import { isChallenge } from "../challenge/grading.ts";
import type { Engine } from "../engine.ts";
import { isLesson } from "../lesson.ts";
import { openLink } from "../link.ts";
import { readPage } from "../pack/read-page.ts";
import { parseUsersJson } from "../parse-json.ts";
import type { Setup } from "../setup.ts";
import { decode } from "../tables/decode.ts";
import type { Experiment } from "../types/index.ts";
import type { Opened } from "./files.ts";
import { linksIn, textOfPage } from "./links-in-text.ts";

/** Longer words are cut, with "…" to show it. Hand in takes less than these. */
const LONGEST_NAME = 200;
const LONGEST_WORDS = 5000;
/** A text with more links than this is no class's list. */
const MOST_LINKS = 10_000;

export const NO_ANSWER = 'it holds no answer; ask for the link or file from "Hand in"';

/** An answer, or else the reason why there is none. */
export interface Found {
  file: string;
  /** Not validated yet. */
  answer?: Experiment;
  error?: string;
  /** The name that was typed in Hand in. */
  signed?: string;
  /** The title of the challenge that Hand in was pressed in. */
  challengeTitle?: string;
  /** In a list of links, which one it is, and the other words on its line. */
  place?: number;
  label?: string;
  explanation?: string;
}

/** Text without the characters that would act on a terminal or reverse what follows them. */
export function tidy(text: unknown, longest = LONGEST_WORDS): string {
  if (typeof text !== "string") return "";
  const plain = text
    .slice(0, 2 * longest)
    .replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "")
    .replace(/\n\s*\n/g, "\n")
    .normalize()
    .trim();
  return (plain.length > longest ? `${plain.slice(0, longest)}…` : plain).toWellFormed();
}

export const tidyName = (text: unknown): string => tidy(text, LONGEST_NAME).replace(/\s+/g, " ");

function answerIn({ experiment }: Setup): Omit<Found, "file"> {
  if (typeof experiment !== "object" || experiment === null || Array.isArray(experiment)) throw new Error(NO_ANSWER);
  const { student, explanation, challengeTitle, ...answer } = experiment as Experiment & Record<string, unknown>;
  return {
    answer,
    signed: tidyName(student),
    explanation: tidy(explanation),
    challengeTitle: tidyName(challengeTitle),
  };
}

async function attempt(file: string, read: () => Setup | Promise<Setup>): Promise<Found> {
  try {
    return { file, ...answerIn(await read()) };
  } catch (error) {
    return { file, error: (error as Error).message };
  }
}

function setupOfLink(engine: Engine, link: string): Promise<Setup> {
  return openLink(engine, link).then(
    ({ setup }) => setup,
    (cause) => Promise.reject(new Error(`the link could not be opened: ${cause.message}`, { cause })),
  );
}

/** What a JSON file, a page from Share or a lone link holds. Nothing, for any other text. */
export async function setupOfText(engine: Engine, text: string): Promise<Setup | undefined> {
  if (/^((https?|file):\/\/[^\s#]*)?#\S*[^\s.,]$/.test(text)) return setupOfLink(engine, text);
  if (text.startsWith("<")) return readPage(text);
  // Rich text starts with a brace too.
  if (!/^(\{(?!\\rtf)|\[\s*[[{"\d])/.test(text)) return;
  const json = parseUsersJson(text);
  return { [isLesson(json) ? "lesson" : isChallenge(json) ? "challenge" : "experiment"]: json };
}

export function textOfFile(bytes: Uint8Array): string {
  try {
    return decode(bytes).text.trim();
  } catch (cause) {
    throw new Error('this is not a text file; ask for the link or file from "Hand in"', { cause });
  }
}

/** The words on a line of a list, without its bullet, its quotes and the separators that stood around the link. */
function labelOf(words: string): string {
  const cells = words
    .slice(0, LONGEST_NAME)
    .replace(/^(\d+[.)]|[-*•]) /, "")
    .split(/[,;|"]/);
  const parts = cells.map((cell) => cell.replace(/^[\s:[–—-]+|[\s:<>()[\]–—-]+$/g, ""));
  return tidyName(parts.filter(Boolean).join(", "));
}

/** The text of Hand in's file, which a student may paste among other words. */
const PASTED_FILE = /^([^{]*)(\{\s*"(?:student|explanation|challengeTitle|version)":.*\})(.*)$/s;

/** In a list, the words on a link's line are a name. Elsewhere, all the words are the student's own. */
async function answersAmongWords(engine: Engine, file: string, text: string, isPasted: boolean): Promise<Found[]> {
  const lines = linksIn(text);
  const links = lines.flatMap(({ links, words }) => links.map((link) => ({ link, words })));
  if (links.length > MOST_LINKS) return [{ file, error: `it holds more than ${MOST_LINKS} links` }];
  const found: Found[] = [];
  let words = lines.map((line) => line.words).join("\n");
  const [, before, json, after] = (links.length === 0 && PASTED_FILE.exec(words)) || [];
  if (json) {
    found.push(await attempt(file, async () => (await setupOfText(engine, json)) ?? {}));
    words = `${before}\n${after}`.replace(/```\w*/g, "");
  }
  for (const { link, words } of links) {
    const label = labelOf(words);
    found.push({ ...(await attempt(file, () => setupOfLink(engine, link))), place: found.length, label });
  }
  // A student may quote the challenge's own link beside the answer.
  const answers =
    found.some(({ answer }) => answer) && !isPasted ? found.filter(({ error }) => error !== NO_ANSWER) : found;
  if (answers.length > 1 || (isPasted && answers.length > 0)) return answers;
  const [only = { file, error: NO_ANSWER }] = answers;
  words = `${only.explanation ?? ""}\n${words}`;
  // A file that is no text at all decodes to nonsense, which always has control characters.
  return [{ ...only, label: undefined, explanation: /[^\P{Cc}\s]/u.test(words) ? only.explanation : tidy(words) }];
}

/** The answers in a text that was pasted, or given as an argument. */
export async function answersInText(engine: Engine, file: string, text: string, isPasted = true): Promise<Found[]> {
  if (!text) return [{ file, error: "it is empty" }];
  try {
    const setup = await setupOfText(engine, text);
    if (setup) return [await attempt(file, () => setup)];
  } catch (error) {
    return [{ file, error: (error as Error).message }];
  }
  const isPage = /^<(!doctype|\?xml|html|head|meta|body|p|div|a|span)\b/i.test(text);
  return answersAmongWords(engine, file, isPage ? textOfPage(text) : text, isPasted);
}

export async function answersInFile(engine: Engine, opened: Opened): Promise<Found[]> {
  const file = tidy(opened.path).replace(/\s/g, " ");
  if ("error" in opened) return [{ file, error: opened.error }];
  try {
    return await answersInText(engine, file, textOfFile(opened.bytes), false);
  } catch (error) {
    return [{ file, error: (error as Error).message }];
  }
}
