// Modules that the build provides.

declare module "built:worker" {
  const source: string;
  export default source;
}

declare module "built:compressed-wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.html" {
  const text: string;
  export default text;
}

declare module "built:own-text" {
  /** The text of the running script. */
  export default function ownText(): string;
}
