import { unparse } from "papaparse/papaparse.min.js";

/** Text that a spreadsheet would take for a formula. Apostrophes in front count too, so that a guard can be told from them. */
const FORMULA = /^'*[=+\-@\t\r]/;

/** Text that a spreadsheet would take for a formula gets an apostrophe in front. */
export function toCsv(rows: (string | number | null)[][]): string {
  return `${unparse(rows, { escapeFormulae: FORMULA, newline: "\n" })}\n`;
}

/** Takes that apostrophe off again. One that has its pair at the end of the cell is a quotation mark. */
export const withoutGuard = (cell: string): string =>
  cell[0] === "'" && FORMULA.test(cell) && !cell.endsWith("'") ? cell.slice(1) : cell;
