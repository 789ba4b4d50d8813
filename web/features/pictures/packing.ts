import { digitFileText, piecesOfSetup } from "../../../bindings/src/digits/packing.ts";
import type { Setup } from "../../../bindings/src/setup.ts";
import { loadDigits } from "../../state/digits.ts";
import type { Store } from "../../state/store.ts";

/** The texts of the files of digits that a packed page with this setup holds. */
export async function digitsToPack(store: Store, setup: Setup): Promise<string[]> {
  const pieces = piecesOfSetup(store.runtime.engine, setup);
  const texts = await loadDigits(store, pieces, store.closing);
  return pieces.map((piece, at) => digitFileText(piece, texts[at] as string));
}
