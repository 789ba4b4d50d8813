// The digits lie in pieces beside the page's script. Each is a side file that gives its bytes, deflated and in base64.
import { sideFileText } from "../pack/side-files.ts";

const CREDIT =
  "/* From the MNIST database of handwritten digits, by Yann LeCun, Corinna Cortes and Christopher J. C. Burges. " +
  "Licence: https://creativecommons.org/licenses/by-sa/3.0/ */";

export const digitFile = (piece: number) => `mlp-playground-digits-${String(piece + 1).padStart(2, "0")}.js`;

/** The text of a piece's file. Its credit goes wherever it does, into a packed page too. */
export const digitFileText = (piece: number, base64: string): string =>
  `${CREDIT}\n${sideFileText(digitFile(piece), `function(){return"${base64}"}`)}`;
