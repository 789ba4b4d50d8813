import { digitFile } from "../../../bindings/src/digits/pieces.ts";
import type { DigitSource } from "../../../bindings/src/digits/source.ts";

/** The pieces of the digits that the page has sent to this worker, which could not load them from file:// itself. */
export class DigitJobs {
  readonly #pieces = new Map<number, string>();

  keep(piece: number, base64: string): void {
    this.#pieces.set(piece, base64);
  }

  readonly source: DigitSource = (piece) => {
    const text = this.#pieces.get(piece);
    if (text === undefined) throw new Error(`${digitFile(piece)} has not been loaded`);
    return text;
  };
}
