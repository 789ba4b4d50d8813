import { writeResult } from "./streams.ts";

/** Text as one line that cannot move the cursor, change colours or reverse what follows it. */
export function plain(text: string): string {
  return text.replace(/[\t\r\n\u2028\u2029]+/g, " ").replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, unicodeEscape);
}

export function unicodeEscape(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

export function print(...lines: string[]): void {
  writeResult(lines.map((line) => `${plain(line)}\n`).join(""));
}

/** One line on standard error, which leaves standard output to the result. */
export function warn(line: string): void {
  process.stderr.write(`mlp-playground: ${plain(line)}\n`);
}

export function printJson(value: unknown): void {
  // JSON.stringify escapes the control characters below 32 only.
  writeResult(`${JSON.stringify(value).replace(/\p{Cc}/gu, unicodeEscape)}\n`);
}

/** Lines of aligned columns. The columns numbered in `left` hold words, and the rest numbers. */
export function table(rows: string[][], left = [0]): string[] {
  const cells = rows.map((row) => row.map(plain));
  const widths = (cells[0] ?? []).map((_, at) => Math.max(...cells.map((row) => row[at]?.length ?? 0)));
  const pad = (cell: string, at: number) => cell[left.includes(at) ? "padEnd" : "padStart"](widths[at] ?? 0);
  return cells.map((row) => row.map(pad).join("  ").trimEnd());
}

/** A paragraph as indented lines that fit the terminal. */
export function wrap(text: string, indent = ""): string[] {
  const width = Math.max(Math.min(process.stdout.columns || 100, 100) - indent.length, 20);
  const lines = plain(text).match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S+`, "g")) ?? [];
  return lines.map((line) => indent + line);
}
