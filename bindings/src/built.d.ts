// Modules that the build provides.

declare module "built:loader" {
  export default function load(options: {
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
    digitPiece(piece: number): Uint8Array | string;
  }): Promise<import("./native.ts").NativeModule>;
}

declare module "built:wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "built:thread" {
  const source: string;
  export default source;
}

/** The built-in lessons that the page's script does not hold, by name. scripts/lessons.ts provides them. */
declare module "examples:more-lessons" {
  const lessons: Record<string, import("./types/index.ts").Lesson | undefined>;
  export default lessons;
}
