import type { TableColumn } from "./types.ts";

const NAMES_SHOWN = 4;

/** The columns that are left out, in a group for each reason: the first few names, and how many more there are. */
export function leftOutByReason(columns: TableColumn[]): { names: string[]; more: number; reason: string }[] {
  const groups = new Map<string, TableColumn[]>();
  for (const column of columns) {
    if (column.role !== "ignored" || !column.reason) continue;
    // Two reasons end in details of their own column, which a group leaves out.
    const kind = column.reason
      .replace(/^is empty in .*/, "is empty in half its rows or more")
      .replace(/, such as .*/s, "");
    if (!groups.has(kind)) groups.set(kind, []);
    groups.get(kind)?.push(column);
  }
  return [...groups].map(([kind, members]) => ({
    names: members.slice(0, NAMES_SHOWN).map(({ name }) => name),
    more: Math.max(0, members.length - NAMES_SHOWN),
    reason: members.length > 1 ? kind : (members[0]?.reason ?? kind),
  }));
}
