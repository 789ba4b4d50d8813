import { isRefusal, MOST, refusal, TOO_MANY_VALUES } from "./wire.ts";

/** Rows of numbers cross as one value but are parsed one by one, so there is room for several of the largest tables. */
const MOST_LISTS = 4_000_000;
const MOST_COMMAS = 50_000_000;

const [QUOTE, BACKSLASH, COMMA, COLON, BRACE, BRACKET] = Array.from('"\\,:{[', (sign) => sign.charCodeAt(0));

/** Counts the signs outside strings, which takes no memory, and stops at the first that is one too many. */
function isTooLarge(text: string): boolean {
  let [objects, keys, lists, commas] = [0, 0, 0, 0];
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const sign = text.charCodeAt(at);
    if (sign === QUOTE) inString = !inString;
    else if (inString) at += sign === BACKSLASH ? 1 : 0;
    else if (sign === COMMA && ++commas > MOST_COMMAS) return true;
    else if (sign === BRACKET && ++lists > MOST_LISTS) return true;
    else if (sign === BRACE && ++objects > MOST.values) return true;
    else if (sign === COLON && ++keys > MOST.values) return true;
  }
  return false;
}

/** `JSON.parse` for a user's text, which refuses first what would fill the memory and then be too large for the core. */
export function parseJson(text: string): unknown {
  if (isTooLarge(text)) throw refusal("", TOO_MANY_VALUES);
  return JSON.parse(text);
}

/** The same for a file. Its refusal of bad JSON names the line. */
export function parseUsersJson(text: string): unknown {
  try {
    return parseJson(text);
  } catch (cause) {
    if (isRefusal(cause)) throw cause;
    const reason = (cause as Error).message.replace(
      /(?:in JSON )?at position (\d+).*/s,
      (_, position) => `on line ${text.slice(0, Number(position)).split("\n").length}`,
    );
    throw refusal("", `this is not JSON (${reason})`);
  }
}
