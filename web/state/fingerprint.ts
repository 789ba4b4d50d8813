import type { Experiment } from "../../bindings/src/types/index.ts";
import { cellsOf, isTable } from "./worker/flat-table.ts";

type Data = NonNullable<Experiment["data"]>;

/** 64 bits of a multiply-and-rotate hash. The browser's own digests are missing on plain http. */
export function keyOf(words: Uint8Array | Uint32Array): string {
  let [low, high] = [words.length, 0x811c9dc5];
  for (let at = 0; at < words.length; at++) {
    low = Math.imul(((low << 13) | (low >>> 19)) ^ (words[at] as number), 0x9e3779b1);
    high = Math.imul(((high << 7) | (high >>> 25)) + low, 0x85ebca6b);
  }
  return [low, high].map((half) => (half >>> 0).toString(36)).join("-");
}

/** Views ask on every frame, and a table may have millions of cells. */
const keys = new WeakMap<object, string>();

function keyOnce(of: object, words: () => Uint8Array | Uint32Array): string {
  const key = keys.get(of) ?? keyOf(words());
  keys.set(of, key);
  return key;
}

/** Equal for tables with the same numbers, and empty for built-in data. */
export function rowsKey(data: Data | undefined): string {
  return isTable(data) ? keyOnce(data.inputs, () => new Uint32Array(cellsOf(data).buffer)) : "";
}

/**
 * Tells one data set from another: a table by its cells and names, and built-in data by its kind or formula. Settings
 * such as the test share are no part of it.
 */
export function fingerprint(data: Data): string {
  if (!isTable(data)) return ("formula" in data && data.formula) || (data.kind as string);
  const { task, inputNames, targetName, classes } = data;
  const names = () => new TextEncoder().encode(JSON.stringify([task, inputNames, targetName, classes]));
  return `${rowsKey(data)}-${keyOnce(data, names)}`;
}
