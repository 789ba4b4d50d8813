// What is large and optional is a classic script beside the page's own. Running one only lists a function under the
// file's name, and calling that function gives what the file holds. So its text can be had without a request, for a
// packed page.
import { usesMarkup } from "../lesson.ts";
import type { Setup } from "../setup.ts";

export interface SideFileEntry {
  /** The module that it is built from. */
  module: string;
  /** What it is for, as the subject of "… needs the file". */
  need: string;
  /** Whether a packed page with this setup must hold it. */
  isUsedBy?(setup: Setup): boolean;
  /** Whether the page may offer it. A packed page then holds it too, unless the page that packs it lacks the file. */
  isExtra?: boolean | ((setup: Setup) => boolean);
}

export const WORKBOOKS = "mlp-playground-workbooks.js";
export const PICTURES = "mlp-playground-pictures.js";

/**
 * The page reaches each of these modules by `import()` alone. The workbook reader is for workers, and shares no code
 * with the page. The pieces of the digits are side files too, which hold only data.
 */
export const SIDE_FILES: Record<string, SideFileEntry> = {
  [WORKBOOKS]: { module: "bindings/src/tables/xlsx.ts", need: "Reading a workbook", isExtra: true },
  "mlp-playground-teaching.js": { module: "web/features/teach/views.ts", need: "Making or marking a challenge" },
  [PICTURES]: {
    module: "web/features/pictures/views.ts",
    need: "Showing pictures",
    // An experiment may lie in a challenge, a comparison or a lesson too.
    isUsedBy: (setup) => /"kind":"digits"|"image":\{/.test(JSON.stringify(setup)),
    isExtra: true,
  },
  "mlp-playground-lesson-editor.js": { module: "web/features/write-lesson/view.ts", need: "Writing a lesson" },
  "mlp-playground-lesson-text.js": {
    module: "web/features/lessons/markdown.ts",
    need: "Showing this lesson's lists, links and formulas",
    isUsedBy: ({ lesson }) => typeof lesson === "object" && usesMarkup(lesson),
  },
  "mlp-playground-landscape.js": {
    module: "web/features/landscape/view.ts",
    need: "Landscape",
    isUsedBy: (setup) => JSON.stringify(setup).includes('"landscape"'),
    isExtra: true,
  },
  "mlp-playground-own-data.js": {
    module: "web/features/own-data/views.ts",
    need: "Typing a formula, predicting new rows or ranking inputs",
    isUsedBy: (setup) => /"formula"|"kind":"table"/.test(JSON.stringify(setup)),
    isExtra: true,
  },
  "mlp-playground-courses.js": {
    module: "web/features/lessons/courses.ts",
    need: "This lesson",
    isExtra: ({ lesson, hide = [] }) =>
      typeof lesson === "string" || !hide.some((name) => /^(views|header)$/.test(name)),
  },
  "mlp-playground-present.js": { module: "web/features/present/view.ts", need: "Present", isExtra: true },
  "mlp-playground-pair.js": {
    module: "web/features/pair/view.ts",
    need: "Side by side",
    isUsedBy: ({ view, pair }) => view === "pair" || !!pair,
    isExtra: true,
  },
};

/** What the function of a file in `SIDE_FILES` gives. */
export interface SideCode {
  /** It fits only the script with the same mark, since the two share minified names. */
  build: string;
  /** The file's modules, each as a function that gives its exports. The main one has the file's name. */
  parts: Record<string, () => unknown>;
}

/** The names of the files that a packed page with this setup holds, apart from the digits. */
export const sideFilesOf = (setup: Setup): string[] =>
  Object.keys(SIDE_FILES).filter((name) => SIDE_FILES[name]?.isUsedBy?.(setup));

export const extraFilesOf = (setup: Setup): string[] =>
  Object.keys(SIDE_FILES).filter((name) => {
    const isExtra = SIDE_FILES[name]?.isExtra;
    return typeof isExtra === "function" ? isExtra(setup) : isExtra;
  });

/** The function of each side file that has been run in this page or worker. */
export const sideFunctions = (): Record<string, (() => unknown) | undefined> =>
  (globalThis as { mlpPlaygroundFiles?: Record<string, () => unknown> }).mlpPlaygroundFiles ?? {};

/** The text of a side file, given its function or that function's text. */
export const sideFileText = (name: string, code: unknown): string =>
  `(self.mlpPlaygroundFiles=self.mlpPlaygroundFiles||{})["${name}"]=${code};\n`;
