// Numbers, strings and lists as Python and JavaScript both read them.
import { constantsOf, type ModelLayer } from "./model.ts";

const LINE_WIDTH = 110;
/** Up to here, powers of ten are exact. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/** Python would read a long run of digits as an integer, which its tensors overflow on. */
export function numberText(value: number): string {
  return Math.abs(value) < 1e15 ? String(value) : value.toExponential();
}

/** A short decimal that rounds to the same float32. Arithmetic finds it several times faster than `toPrecision`. */
function float32Text(value: number): string {
  const exponent = Math.floor(Math.log10(Math.abs(value)));
  for (let digits = 6; digits <= 9; digits++) {
    const scale = POWERS_OF_TEN[digits - 1 - exponent];
    if (scale === undefined) break;
    const rounded = Math.round(value * scale) / scale;
    if (Math.fround(rounded) === value) return String(rounded);
  }
  return numberText(Number(value.toPrecision(9)));
}

/**
 * Users' text as a string literal. Besides what would end the literal, this escapes what is invisible or reorders
 * the line, and `<`, which could end a script element.
 */
export function quote(text: string, language: "python" | "js"): string {
  return JSON.stringify(text).replace(/(?! )[<\p{C}\p{Z}]/gu, (character) => {
    const hex = (character.codePointAt(0) as number).toString(16);
    if (hex.length <= 4) return `\\u${hex.padStart(4, "0")}`;
    return language === "python" ? `\\U${hex.padStart(8, "0")}` : `\\u{${hex}}`;
  });
}

/** A list on one line if it is short, and otherwise filling lines that are `step` deeper than `indent`. */
export function listText(items: string[], indent: string, step: string): string {
  const rows: string[] = [];
  let row: string[] = [];
  let width = 0;
  for (const item of items) {
    if (width > 0 && indent.length + width + item.length > LINE_WIDTH - step.length) {
      rows.push(row.join(", "));
      row = [];
      width = 0;
    }
    row.push(item);
    width += item.length + ", ".length;
  }
  rows.push(row.join(", "));
  return rows.length === 1 ? `[${rows[0]}]` : stackText(rows, indent, step);
}

/** A list with an item a line. It has no trailing comma, so it is JSON too. */
function stackText(items: string[], indent: string, step: string): string {
  return `[\n${indent}${step}${items.join(`,\n${indent}${step}`)}\n${indent}]`;
}

/** Weights as a list, or as a list of rows that are `columns` long. */
export function weightsText(values: Float32Array, indent: string, columns?: number): string {
  if (columns === undefined) return listText(Array.from(values, float32Text), indent, "  ");
  const rows = Array.from({ length: values.length / columns }, (_, row) =>
    weightsText(values.subarray(row * columns, (row + 1) * columns), `${indent}  `),
  );
  return stackText(rows, indent, "  ");
}

/** A form's variables. A name after a dot is a member of something else, unless the dot ends a spread. */
const VARIABLE = /\.{3}|\.?\b[a-z]\w*/gi;

export const countUses = (form: string, name: string) =>
  form.match(VARIABLE)?.filter((word) => word === name).length ?? 0;

/** A layer's form with its constants written in, and its variables replaced as `replacements` say. */
export function fillForm(form: string, layer: ModelLayer, replacements: [string, string][] = []): string {
  const constants = [...constantsOf(layer)].map(([name, value]) => [name, numberText(value)] as const);
  const known = new Map([...constants, ...replacements]);
  return form.replace(VARIABLE, (word) => known.get(word) ?? word);
}

type Part = string | false | undefined;

/** Joins the parts that apply. */
export const joinParts = (separator: string, parts: Part[]) =>
  parts.filter((part) => typeof part === "string").join(separator);

export const lines = (...parts: Part[]) => joinParts("\n", parts);
