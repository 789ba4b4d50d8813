import { writeLink } from "./link.ts";
import type { Setup } from "./setup.ts";

/** Browsers take more, but mail, chat and course pages cut a longer link without a word. */
const LONGEST_LINK = 64_000;

/** More numbers than this never deflate to a link worth having, and finding that out would hold the page up. */
const MOST_NUMBERS = 150_000;

function countNumbers(value: unknown): number {
  // Pictures in base64 are long strings.
  if (typeof value === "string") return Math.max(1, value.length / 8);
  if (typeof value !== "object" || value === null) return 1;
  const members = Array.isArray(value) ? value : Object.values(value);
  let count = 0;
  for (let at = 0; at < members.length && count <= MOST_NUMBERS; at++) count += countNumbers(members[at]);
  return count;
}

/** The part of a link from its "#" on, or nothing if the setup is too large for one. */
export async function linkIfItFits(setup: Setup): Promise<string | undefined> {
  if (countNumbers(setup) > MOST_NUMBERS) return;
  const link = await writeLink(setup);
  return link.length <= LONGEST_LINK ? link : undefined;
}
