import type { Setup } from "../setup.ts";
import { escapeText, SCRIPT_NAME, titleOf, writeAttributes } from "./markup.ts";

/** The texts of the site's two files. The build sees to it that the script can stand inside a script element. */
export interface Site {
  page: string;
  script: string;
  /** The texts of the side files that the exercise uses. */
  sideFiles?: string[];
}

/** The site's page with this setup and the script inside it: one file that needs no other. */
export function writePage({ page, script, sideFiles = [] }: Site, setup: Setup): string {
  const parts = new Map([
    ["<title>MLP Playground<", `<title>${escapeText(titleOf(setup))}<`],
    ["<mlp-playground standalone", `<mlp-playground standalone${writeAttributes(setup)}`],
    [` src="${SCRIPT_NAME}">`, `>${sideFiles.join("")}${script}`],
  ]);
  // In one pass, so that nothing that was put in is searched again.
  return page.replace(new RegExp([...parts.keys()].join("|"), "g"), (found) => parts.get(found) ?? found);
}
