import { fromAttribute, SETUP_KEYS, type Setup, type SetupKey } from "../setup.ts";

const ATTRIBUTE = /\s+([\w-]+)(?:="([^"]*)"|='([^']*)')?/gy;
const NAMED: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: "\xa0", apos: "'" };

/** Undoes `escapeText`, and what a browser writes in its place when it saves the page. */
export function unescapeText(text: string): string {
  return text.replace(/&(?:#(\d{1,6}|x[\da-fA-F]{1,5})|(\w{2,4}));/g, (whole, code, name) =>
    code ? String.fromCodePoint(Number(`0${code}`)) : (NAMED[name] ?? whole),
  );
}

/** The setup of a page that `writePage` wrote, not yet validated, or nothing if it is another page. Nothing is run. */
export function readPage(page: string): Setup | undefined {
  const tag = /<mlp-playground(?= standalone)/.exec(page);
  if (!tag) return;
  const parts = [...page.slice(tag.index + tag[0].length).matchAll(ATTRIBUTE)]
    .filter(([, key = ""]) => Object.hasOwn(SETUP_KEYS, key))
    .map(([, key, double, single]) => fromAttribute(key as SetupKey, unescapeText(double ?? single ?? "")));
  return Object.assign({}, ...parts);
}
