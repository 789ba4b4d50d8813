// The digits lie in pieces beside the page's script. Each is a side file that gives its bytes, deflated and in base64.
import { unzlibSync } from "fflate";

/** Gives a piece's base64, if it is at hand. The core asks in the middle of a call, so it cannot wait for a download. */
export type DigitSource = (piece: number) => string | undefined;

export const digitFile = (piece: number) => `mlp-playground-digits-${String(piece + 1).padStart(2, "0")}.js`;

/** What the core gets when it asks for a piece: its bytes, or the reason why there are none. */
export function digitPiece(source: DigitSource, piece: number): Uint8Array | string {
  const name = digitFile(piece);
  try {
    const text = source(piece);
    if (text === undefined)
      return `the digits need the file ${name}; copy it from dist/site to where mlp-playground.js is`;
    const letters = atob(text);
    return unzlibSync(new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at)));
  } catch {
    return `${name} is damaged, or cannot be read; copy it from dist/site again`;
  }
}
