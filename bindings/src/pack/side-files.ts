// What is large and optional is a classic script beside the page's own. Running one only lists a function under the
// file's name, and calling that function gives what the file exports. So its text can be had without a request, for a
// worker or for a packed page.

/** The module that each file is built from. The pieces of the digits are side files too, which hold only data. */
export const SIDE_FILES = {
  "mlp-playground-workbooks.js": "bindings/src/tables/xlsx.ts",
};

export type SideFile = keyof typeof SIDE_FILES;

export const WORKBOOKS: SideFile = "mlp-playground-workbooks.js";

/** The file's function, if the file has been run in this page or worker. */
export const sideFunction = (name: string): (() => unknown) | undefined =>
  (globalThis as { mlpPlaygroundFiles?: Record<string, () => unknown> }).mlpPlaygroundFiles?.[name];

/** The text of a side file, given its function or that function's text. */
export const sideFileText = (name: string, code: unknown): string =>
  `(self.mlpPlaygroundFiles=self.mlpPlaygroundFiles||{})["${name}"]=${code};\n`;
