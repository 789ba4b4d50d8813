import { Engine } from "../../bindings/src/engine.ts";
import type { Catalog } from "../../bindings/src/types/index.ts";
import { missingFeatures, NEEDED_BROWSERS } from "./browsers.ts";
import { unpack } from "./packed.ts";

/** What every element on a page shares. This engine only validates and describes; training is for workers. */
export interface Runtime {
  wasm: ArrayBuffer;
  engine: Engine;
  readonly catalog: Catalog;
}

async function start(): Promise<Runtime> {
  const missing = missingFeatures();
  if (missing.length > 0) {
    throw new Error(
      `This browser is too old for the playground: it lacks ${missing.join(", ")}. Use ${NEEDED_BROWSERS}.`,
    );
  }
  try {
    const wasm = await unpack();
    const engine = await Engine.start(wasm);
    let catalog: Catalog | undefined;
    return {
      wasm,
      engine,
      get catalog() {
        catalog ??= engine.catalog();
        return catalog;
      },
    };
  } catch (cause) {
    throw new Error(
      `The playground cannot start here. It needs WebAssembly with SIMD, as in ${NEEDED_BROWSERS}, ` +
        "and a page that allows WebAssembly to run.",
      { cause },
    );
  }
}

let started: Promise<Runtime> | undefined;

export function runtime(): Promise<Runtime> {
  started ??= start();
  return started;
}
