import { build, type Plugin } from "esbuild";
import { browserslistToTargets, transform } from "lightningcss";
import { OLDEST_BROWSERS } from "../web/state/browsers.ts";

const targets = browserslistToTargets(Object.entries(OLDEST_BROWSERS).map((browser) => browser.join(" ")));

/** Imports a style sheet as text, with nesting and light-dark() rewritten for the oldest browsers. */
export const styles: Plugin = {
  name: "css as text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      // Lightning CSS cannot find a package's style sheet, and esbuild cannot rewrite light-dark().
      const { outputFiles } = await build({ entryPoints: [path], bundle: true, write: false });
      const code = Buffer.concat(outputFiles.map(({ contents }) => contents));
      return { contents: transform({ filename: path, code, targets, minify: true }).code, loader: "text" };
    });
  },
};
