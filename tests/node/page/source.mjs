import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

/** Imports one of the page's TypeScript files, if it needs no browser. */
export function importSource(path) {
  const entryPoints = [fileURLToPath(new URL(`../../../${path}`, import.meta.url))];
  const [{ text }] = buildSync({ entryPoints, bundle: true, format: "esm", write: false }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(text)}`);
}
