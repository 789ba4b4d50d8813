import { build } from "esbuild";
import { browserslistToTargets, transform } from "lightningcss";
import { OLDEST_BROWSERS } from "../web/state/browsers.ts";

const targets = browserslistToTargets(Object.entries(OLDEST_BROWSERS).map((browser) => browser.join(" ")));

/** A style sheet's text, with nesting and light-dark() rewritten for the oldest browsers. */
export async function readStyles(path: string): Promise<string> {
  // Lightning CSS cannot find a package's style sheet, and esbuild cannot rewrite light-dark().
  const { outputFiles } = await build({ entryPoints: [path], bundle: true, write: false });
  const code = Buffer.concat(outputFiles.map(({ contents }) => contents));
  return transform({ filename: path, code, targets, minify: true }).code.toString();
}
