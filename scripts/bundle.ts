import { resolve } from "node:path";
import type { Metafile, OnLoadResult, Plugin } from "esbuild";

export const WASM = "build/wasm/engine.wasm";

type Built = Record<string, OnLoadResult>;

/** Resolves `built:` and `examples:` imports: to the compiled engine, or to one of `modules`. */
export function provide(modules: Built = {}): Plugin {
  return {
    name: "built",
    setup(bundler) {
      bundler.onResolve({ filter: /^built:loader$/ }, () => ({ path: resolve("build/wasm/engine.cjs") }));
      bundler.onResolve({ filter: /^built:wasm$/ }, () => ({ path: "./wasm.js", external: true }));
      bundler.onResolve({ filter: /^(built|examples):/ }, ({ path }) => ({ path, namespace: "built" }));
      bundler.onLoad({ filter: /./, namespace: "built" }, ({ path }) => modules[path]);
    },
  };
}

/** The files that left something in a bundle. */
export function bundledFiles({ metafile }: { metafile?: Metafile }): string[] {
  const inputs = Object.values(metafile?.outputs ?? {}).flatMap((output) => Object.entries(output.inputs));
  return inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([path]) => path);
}
