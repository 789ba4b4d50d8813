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
