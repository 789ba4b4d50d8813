// The part of a link after "#" holds a setup as URL parameters. Those that are JSON are deflated (zlib, whose
// checksum shows up a damaged link) and written in base64url.
import { fromBase64, toBase64 } from "./base64.ts";
import type { Engine } from "./engine.ts";
import { parseJson } from "./parse-json.ts";
import { fromAttribute, isJson, SETUP_KEYS, type Setup, type SetupKey, toAttributes } from "./setup.ts";
import { isRefusal, refusal } from "./wire.ts";

const LARGEST_JSON = 50e6;

export async function deflate(json: string): Promise<string> {
  const bytes = new Blob([json]);
  if (bytes.size > LARGEST_JSON) throw refusal("", "a link holds at most 50 MB; save this as a file instead");
  const deflated = await new Response(bytes.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  return toBase64(new Uint8Array(deflated)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function inflate(text: string): Promise<unknown> {
  let size = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > LARGEST_JSON) throw new RangeError();
      stream.enqueue(chunk);
    },
  });
  try {
    const bytes = fromBase64(text.replaceAll("-", "+").replaceAll("_", "/"));
    const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return parseJson(await new Response(inflated.pipeThrough(limited)).text());
  } catch (cause) {
    if (isRefusal(cause)) throw cause;
    const reason = size > LARGEST_JSON ? "it holds more than 50 MB" : "it is damaged, or was cut short when copied";
    throw new Error(reason, { cause });
  }
}

/** The part of a link from its "#" on. */
export async function writeLink(setup: Setup): Promise<string> {
  const parameters = new URLSearchParams();
  for (const [key, text] of toAttributes(setup)) {
    parameters.set(key, isJson(key, text) ? await deflate(text) : text);
  }
  return `#${parameters}`;
}

/** In base64, zlib's header is "e" and a capital. A lesson's name has no capitals. */
const isDeflated = (key: SetupKey, text: string) =>
  SETUP_KEYS[key] === "json" || (SETUP_KEYS[key] === "name or json" && /^e[A-Z]/.test(text));

function ownParameters(link: string): [SetupKey, string][] {
  const parameters = new URLSearchParams(link.slice(link.indexOf("#") + 1).replaceAll("&amp;", "&"));
  return [...parameters].filter((entry): entry is [SetupKey, string] => Object.hasOwn(SETUP_KEYS, entry[0]));
}

/**
 * The setup in a link of ours or of TensorFlow Playground's, given whole or from its "#" on, with a sentence for
 * each thing in it that could not be followed. What one of ours says is not validated yet.
 */
export async function openLink(engine: Engine, text: string): Promise<{ setup: Setup; warnings: string[] }> {
  // A whole link may have been pasted after the "#" of another.
  const link = text.trim().replace(/^[^#]*#(?=(https?|file):)/, "");
  const own = ownParameters(link);
  if (own.length === 0 && engine.ask("isPlaygroundLink", link)) {
    const { view, warnings, ...setup } = engine.ask("readPlaygroundLink", link);
    return { setup: { ...setup, ...(view.showTestData ? {} : { notest: true }) }, warnings };
  }
  if (own.length === 0 && link.slice(link.indexOf("#") + 1)) throw new Error("it holds no experiment");
  const parts = own.map(async ([key, value]) =>
    isDeflated(key, value) ? { [key]: await inflate(value) } : fromAttribute(key, value),
  );
  return { setup: Object.assign({}, ...(await Promise.all(parts))), warnings: [] };
}
