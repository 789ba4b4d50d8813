// Students paste their link among other words, and a course system wraps all of it in HTML.
import { unescapeText } from "../pack/read-page.ts";

/** A link that holds a run or a challenge, or one of TensorFlow Playground's, whose values may have commas. */
const LINK =
  /(?:https?:\/\/)?playground\.tensorflow\.org\/?#[\w=&%+.,-]*|(?:(?:https?|file):\/\/[^\s#"<>]{0,2000})?#[\w-]+=[\w=&%+*.-]*/g;
const HOLDS_WORK = /[#&](experiment|challenge)=|tensorflow/;

/** The words of a page, with the address of each link in front of its text. Nothing in it is run or fetched. */
export function textOfPage(page: string): string {
  const title = /<title>([^<]*)/.exec(page)?.[1];
  // Canvas's page for a link that was handed in only leads on to that link.
  const redirect = /<meta http-equiv="Refresh" content="0; url=([^"]*)"/.exec(page)?.[1];
  if (redirect) return unescapeText(redirect);
  const text = page
    // Canvas repeats the title, which is the assignment's name and the student's, as a heading.
    .replace(`<h1>${title}</h1>`, "")
    .replace(/<(script|style|title)\b.*?(<\/\1\s*>|$)/gis, "")
    .replace(/\s+/g, " ")
    .replace(/<\/?([a-z!][a-z\d]*)(?![a-z\d])([^<>]*)>/gi, (_, tag: string, attributes: string) => {
      if (/^(p|div|br|li|tr|h\d|pre)$/i.test(tag)) return "\n";
      const [, double, single] = /\shref=(?:"([^"]*)"|'([^']*)')/i.exec(attributes) ?? [];
      const address = double ?? single;
      return address === undefined ? "" : ` ${address} `;
    });
  return unescapeText(text);
}

/** Mail filters and redirects carry a link inside their own, percent-encoded. */
const unwrapped = (text: string) =>
  text.replace(/\S+/g, (word) => {
    if (!/%23\w+%3D/i.test(word) || HOLDS_WORK.test(word)) return word;
    return (
      new URLSearchParams(word.slice(word.indexOf("?"))).get(/[?&](\w+)=(?:https?|file)%3A/i.exec(word)?.[1] ?? "") ??
      word
    );
  });

export interface Line {
  links: string[];
  /** What is left of the line. */
  words: string;
}

/** Each line's links, from their "#" on. One that repeats the link before it, as a page's text may, is left out. */
export function linksIn(text: string): Line[] {
  return text.split(/\r\n?|\n/).map((line) => {
    const links: string[] = [];
    const words = unwrapped(line.replaceAll("&amp;", "&")).replace(LINK, (found) => {
      if (!HOLDS_WORK.test(found)) return found;
      const link = found.slice(found.indexOf("#")).replace(/[.,*]+$/, "");
      // An editor may shorten a link's text, so that only its start is there.
      if (!links.at(-1)?.startsWith(link)) links.push(link);
      return "";
    });
    return { links, words: words.replace(/\s+/g, " ").trim() };
  });
}
