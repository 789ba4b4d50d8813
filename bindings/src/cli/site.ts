import { readdirSync, readFileSync } from "node:fs";

/** dist/site, which lies beside the folder that the command is bundled into. */
const SITE = new URL("../site/", import.meta.url);

export const siteFile = (name: string): string => readFileSync(new URL(name, SITE), "utf8");

export const siteFileNames = (): string[] => readdirSync(SITE);
