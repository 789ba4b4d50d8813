import { unzlibSync } from "fflate";
import { fromBase64 } from "../base64.ts";
import { sideFunctions } from "../pack/side-files.ts";
import { digitFile } from "./pieces.ts";

/**
 * Gives a piece's base64, or throws an error that says how to provide it. The core asks in the middle of a call, so a
 * source cannot wait for a download.
 */
export type DigitSource = (piece: number) => string;

/** The pieces that have been run as scripts in this page or worker. */
export const loadedDigits: DigitSource = (piece) => {
  const name = digitFile(piece);
  const text = sideFunctions()[name]?.();
  if (typeof text === "string") return text;
  throw new Error(`the digits need the file ${name}; load it from the package's dist/site as a classic script first`);
};

/** Reads the pieces from a folder's URL. Node's modules are not imported, as that would break a browser's bundle. */
export const digitsOnDisk =
  (folder: string | undefined): DigitSource =>
  (piece) => {
    const files = process.getBuiltinModule?.("node:fs");
    if (!files) throw new Error("the digits need Node 20.16 or later");
    if (!folder) throw new Error("a CommonJS bundle cannot find the digits; leave mlp-playground out of the bundle");
    const path = process.getBuiltinModule("node:url").fileURLToPath(new URL(digitFile(piece), folder));
    if (!files.existsSync(path))
      throw new Error(`the digits need the file ${path}; copy it there from the package's dist/site`);
    // The base64 is the file's last string.
    return files.readFileSync(path, "latin1").split('"').at(-2) ?? "";
  };

function decode(text: string, piece: number): Uint8Array {
  try {
    return unzlibSync(fromBase64(text));
  } catch (cause) {
    throw new Error(`${digitFile(piece)} is damaged; copy it from dist/site again`, { cause });
  }
}

/** What the core gets when it asks for a piece: its bytes, or the reason why there are none. */
export function digitPiece(source: DigitSource, piece: number): Uint8Array | string {
  try {
    return decode(source(piece), piece);
  } catch (error) {
    return (error as Error).message;
  }
}
