import { strToU8, zipSync } from "fflate";
import type { Setup } from "../setup.ts";
import { escapeText, titleOf } from "./markup.ts";
import { type Site, writePage } from "./page.ts";
import { shortName } from "./short-name.ts";

/** The most that SCORM 1.2's schema allows. */
const LONGEST_TITLE = 200;
/** A fixed date, so that the same setup always gives the same bytes. */
const WRITTEN = new Date(2000, 0);

function writeManifest(identifier: string, title: string): string {
  const heading = `<title>${escapeText([...title].slice(0, LONGEST_TITLE).join(""))}</title>`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="${identifier}" version="1"
  xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
  <organizations default="course">
    <organization identifier="course">
      ${heading}
      <item identifier="exercise" identifierref="page">${heading}</item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <file href="index.html"/>
    </resource>
  </resources>
</manifest>
`;
}

/** A SCORM 1.2 package whose one item is the self-contained page. */
export function writeScorm(site: Site, setup: Setup): Uint8Array<ArrayBuffer> {
  const files = {
    "imsmanifest.xml": strToU8(writeManifest(shortName(JSON.stringify(setup)), titleOf(setup))),
    "index.html": strToU8(writePage(site, setup)),
  };
  return zipSync(files, { mtime: WRITTEN }) as Uint8Array<ArrayBuffer>;
}
