// Modules that the build provides.

declare module "built:worker" {
  const source: string;
  export default source;
}

declare module "*.css" {
  /** That of a feature has no text until the engine has been unpacked. */
  export default function text(): string | undefined;
}

declare module "*.html" {
  const text: string;
  export default text;
}

declare module "built:own-text" {
  /** The text of the running script. */
  export default function ownText(): string;
}

declare module "built:script" {
  /** The running script, as scripts/bundle-site.ts puts it together. */
  const script: {
    /** A hash of its code and that of its side files. */
    build: string;
    packed: { base64: string; engineBytes: number };
    parts: Record<string, unknown>;
    /** Runs a part, once, and gives its exports. */
    imports: ((name: string) => unknown) & { later(name: string): Promise<unknown> };
    /** In element.js, an `import()` of each side file, which has a user's bundler take the file along. */
    bundled?: Record<string, () => Promise<unknown>>;
  };
  export default script;
}
