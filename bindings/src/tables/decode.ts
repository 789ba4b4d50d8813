// The browser's own decoder on the page, and a copy under Node 20, whose own reads Windows-1252 without € and ’.
import { TextDecoder } from "@exodus/bytes/encoding-browser.js";
import type { Context } from "chardet/lib/encoding/index.js";
import { UTF_16BE, UTF_16LE } from "chardet/lib/encoding/unicode.js";
import utf8 from "chardet/lib/encoding/utf8.js";
import { refusal } from "../wire.ts";

export const SAVE_AS_CSV = "save the sheet as CSV, or copy its cells and paste them";
/** Each signature matches the first bytes of a file, in hexadecimal. */
const OTHER_FORMATS: [signature: RegExp, advice: string][] = [
  [/^504b0304/, `this is a workbook or a zip archive; ${SAVE_AS_CSV}`],
  [
    /^d0cf11e0/,
    `this is an Excel workbook in the old .xls format, or with a password; save it as a plain .xlsx, or ${SAVE_AS_CSV}`,
  ],
  [
    /^(89504e47|ffd8ff|474946383[79]61|49492a00|4d4d002a|52494646.{8}57454250|0000.{4}66747970)/,
    "this is an image; a table must be text, so save it from a spreadsheet as CSV",
  ],
  [/^255044462d/, "this is a PDF; copy its table into a spreadsheet, and save that as CSV"],
  [/^1f8b/, "this is a compressed file; unpack it, and use the table inside"],
];

/**
 * chardet tells other encodings apart by the words of a language, of which a short table has too few. Taking only these
 * of its recognizers spares the page 11 KB of such words.
 */
const UNICODE = [new utf8.default(), new UTF_16BE(), new UTF_16LE()];
const SAMPLE_BYTES = 1 << 14;

/** The bytes around the first that is not ASCII, from an even offset for UTF-16. chardet is slow on a whole file. */
function sampleOf(bytes: Uint8Array): Uint8Array {
  let first = 0;
  while (first < bytes.length && (bytes[first] as number) < 0x80) first++;
  const start = Math.max(0, first - SAMPLE_BYTES / 2) & ~1;
  return bytes.subarray(start, start + SAMPLE_BYTES);
}

function decoderFor(encoding: string) {
  try {
    return new TextDecoder(encoding);
  } catch {
    throw refusal("encoding", `unknown ${JSON.stringify(encoding)}; give a name such as shift_jis or windows-1251`);
  }
}

/** A file's text, and a sentence on how it was decoded. There is an `encoding` unless the file was found to be Unicode. */
export function decode(bytes: Uint8Array, chosen?: string): { text: string; note: string; encoding?: string } {
  const start = Array.from(bytes.subarray(0, 12), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const other = OTHER_FORMATS.find(([signature]) => signature.test(start));
  if (other) throw refusal("", other[1]);

  const sample = sampleOf(bytes);
  const matches = UNICODE.flatMap((one) => one.match({ rawInput: sample, rawLen: sample.length } as Context) ?? []);
  const known = chosen ?? matches.sort((a, b) => b.confidence - a.confidence)[0]?.name;
  const note = known
    ? `The encoding is ${known}.`
    : "The file is not Unicode, so it is read as Windows-1252. If letters look wrong, choose another encoding.";
  const decoder = decoderFor(known ?? "windows-1252");
  return { text: decoder.decode(bytes), note, encoding: known && !chosen ? undefined : decoder.encoding };
}
