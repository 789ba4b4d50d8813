import wasm from "built:wasm";
import { digitsOnDisk, loadedDigits } from "./digits/source.ts";
import { Engine } from "./engine.ts";

/** The package's modules lie in a folder beside the site's. Bundled as CommonJS, they have no address. */
export const SITE_FOLDER = import.meta.url?.replace(/[^/]*$/, "../site/");

let started: Promise<Engine> | undefined;

/** The engine that the package's functions share. It starts on first use. */
export function engine(): Promise<Engine> {
  started ??= Engine.start(wasm, globalThis.process?.versions?.node ? digitsOnDisk(SITE_FOLDER) : loadedDigits);
  return started;
}
