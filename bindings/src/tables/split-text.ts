import { parse } from "papaparse/papaparse.min.js";

export interface Splitting {
  delimiter: string;
  /** Splitting ends at the line with one more broken quote than this, since each may cost a pass over the text. */
  mostBroken: number;
  /** Hears each row, the line that it starts on, and where in the text it ends. Returning false ends the splitting. */
  onRow(cells: string[], line: number, end: number): unknown;
}

/** Splits a text into rows. A quote that is broken costs only its own line, and those lines are returned. */
export function splitText(text: string, { delimiter, mostBroken, onRow }: Splitting): number[] {
  const broken: number[] = [];
  let [line, cursor, goesOn] = [1, 0, true];
  const passLine = () => {
    cursor = text.indexOf("\n", cursor) + 1 || text.length;
    line++;
  };
  while (goesOn && cursor < text.length && broken.length <= mostBroken) {
    const start = cursor;
    goesOn = false;
    parse<string[]>(text.slice(start), {
      delimiter,
      newline: "\n",
      // The fast mode splits the whole text before the first row can be checked against the limits.
      fastMode: false,
      step({ data, errors, meta }, parser) {
        if (errors.length > 0) {
          broken.push(line);
          passLine();
          goesOn = true;
          return parser.abort();
        }
        if (onRow(data, line, start + meta.cursor) === false) return parser.abort();
        // A quoted cell can hold line breaks.
        while (cursor < start + meta.cursor) passLine();
      },
    });
  }
  return broken;
}
