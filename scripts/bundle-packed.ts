// The engine, the style sheets, the help and the lessons are compressed together with xz, which saves a fifth more than
// a server's gzip. web/state/packed.ts unpacks them.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { WASM } from "./bundle.ts";
import { orderFunctions } from "./order-functions.ts";
import { ensurePrefix } from "./toolchain.ts";

const ORDERED_WASM = "build/wasm/ordered.wasm";
const IMPORT = `import { texts, unpacked } from ${JSON.stringify(resolve("web/state/packed.ts"))};`;

/** Only bundling shows whether a text is for the script, which packs it, or for a side file. Until then it has a mark. */
export class Texts {
  readonly #marked = new Map<string, string>();
  readonly #packed: string[] = [];

  #mark(name: string, text: string): string {
    this.#marked.set(`text:${name}`, text);
    return `texts[${JSON.stringify(`text:${name}`)}]`;
  }

  /** The source of a module that exports a function which gives the text. */
  textModule(name: string, text: string): string {
    return `${IMPORT} export default () => ${this.#mark(name, text)};`;
  }

  /** The source of a module whose export has this value once the engine has been unpacked. */
  jsonModule(name: string, value: unknown): string {
    const text = this.#mark(name, JSON.stringify(value));
    return `${IMPORT} let value; unpacked.push(() => { value = JSON.parse(${text}) }); export { value as default };`;
  }

  /** Replaces the marks in bundled code. */
  fill(code: string, isInScript: boolean): string {
    return code.replace(/([\w$]+)\[("text:[^"]+")\]/g, (_, texts, mark) => {
      const text = this.#marked.get(JSON.parse(mark)) as string;
      return isInScript ? `${texts}[${this.#packed.push(text) - 1}]` : JSON.stringify(text);
    });
  }

  /** The engine and then the texts, as one compressed stream. */
  packWithEngine(): { base64: string; engineBytes: number } {
    orderFunctions(WASM, ORDERED_WASM);
    const engine = readFileSync(ORDERED_WASM);
    const input = Buffer.concat([engine, Buffer.from(this.#packed.join("\0"))]);
    const options = ["--stdout", "--check=crc32", "--lzma2=preset=9e,dict=2MiB,lc=4,pb=0,nice=128"];
    const stream = execFileSync(join(ensurePrefix("xz", ["xz"]), "bin", "xz"), options, { input });
    return { base64: stream.toString("base64"), engineBytes: engine.length };
  }
}
