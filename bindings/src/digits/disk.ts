import { type DigitSource, digitFile } from "./pieces.ts";

/** Reads the pieces from a folder's URL under Node, whose modules are not imported, as that would break a browser's bundle. */
export const digitsOnDisk =
  (folder: string | undefined): DigitSource =>
  (piece) => {
    const files = globalThis.process?.getBuiltinModule?.("node:fs");
    if (!folder) return;
    const path = new URL(digitFile(piece), folder);
    if (!files?.existsSync(path)) return;
    // The base64 is the file's last string.
    return files.readFileSync(path, "latin1").split('"').at(-2);
  };
