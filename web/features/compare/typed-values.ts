/** Train shows some settings in percent, and a level is a plain number. */
const asShare = (text: string) =>
  /^[\d.]+%$/.test(text) ? String(Number((Number.parseFloat(text) / 100).toPrecision(12))) : text;

/** A comma may group thousands, stand for the decimal point, or lie between values. */
function valuesIn(word: string): string[] {
  if (/^[1-9]\d{0,2}(,\d{3})+$/.test(word)) return [word.replaceAll(",", "")];
  if (/^-?\d+,\d+(%|e-?\d+)?$/i.test(word)) return [word.replace(",", ".")];
  // No value starts like the 05 of 0,05,0,1. Left whole, that is refused and not misread.
  return /,0\d/.test(word) ? [word] : word.split(",");
}

/** The values in a typed list, as the core reads them. */
export const typedValues = (text: string): string[] =>
  text
    .split(/,?(?:[\s;]+|$)/)
    .flatMap(valuesIn)
    .filter(Boolean)
    .map(asShare);
