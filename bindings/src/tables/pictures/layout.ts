// Which columns of a text file are a picture's pixels, and which is its label.

export interface Wanted {
  /** Whether the user has said that these are pictures, so that they need not look like any. */
  isSure?: boolean;
  /** The size of a trained network's pictures. */
  image?: { width: number; height: number };
  /** Whether a picture without its label is dropped. */
  needsLabels?: boolean;
  header?: boolean;
  /** The label's column, by its name or index. */
  target?: string | number;
  missing?: string[];
}

export interface Layout {
  /** One for each column, and empty without a header. */
  names: string[];
  header: boolean;
  /** A trained network's pictures may have none. */
  label?: number;
  /** The column of each pixel, row by row. */
  pixels: number[];
}

export const numberIn = (cell = "") => (cell === "" ? Number.NaN : Number(cell.replace(",", ".")));
export const isWord = (cell: string) => !Number.isFinite(numberIn(cell));

/** A label has a name that says so, or else the most even values that are few enough to be classes. */
function labelAmong(columns: number[], names: string[], sample: string[][], mostClasses: number): number | undefined {
  const unevenness = (at: number) => {
    if (/^(labels?|class|target|digit|y)$/i.test(names[at] ?? "")) return 0;
    const counts = new Map<string, number>();
    for (const { [at]: cell = "" } of sample) counts.set(cell, (counts.get(cell) ?? 0) + 1);
    const isId = counts.size > mostClasses || (counts.size === sample.length && columns.length > 1);
    return isId ? sample.length - 0.5 : Math.max(...counts.values());
  };
  return columns.toSorted((a, b) => unevenness(a) - unevenness(b))[0];
}

/** The columns that are named alike but for their numbers, as pixel0 and pixel1 are, in the order of those numbers. */
function namedAlike(names: string[]): number[] {
  const forms = names.map((name) => name.replace(/\d+/g, "0"));
  const usual = forms.toSorted()[forms.length >> 1];
  const { compare } = new Intl.Collator("en", { numeric: true });
  return [...forms.keys()].filter((at) => forms[at] === usual).sort((a, b) => compare(`${names[a]}`, `${names[b]}`));
}

/** From a file's first line and a sample of the others. Nothing if they have no room for a picture. */
export function findLayout(first: string[], rest: string[][], wanted: Wanted, mostClasses: number): Layout | undefined {
  const { image, target } = wanted;
  const all = [...first.slice(0, first.findLastIndex(Boolean) + 1).keys()];
  const size = image ? image.width * image.height : Math.floor(Math.sqrt(all.length)) ** 2;
  const isNumbered = first.slice(2, size).every((cell, at) => +cell === +(first[1] ?? "") + at + 1);
  const header = wanted.header ?? (isNumbered || first.filter(isWord).length > size / 2);
  const names = all.map((at) => (header ? (first[at] ?? "") : ""));
  const named = header ? namedAlike(names) : [];
  const isNamed = named.length === size;
  if (!isNamed && all.length > size + 1) return;
  const others = isNamed ? all.filter((at) => !named.includes(at)) : all.length > size ? [0, size] : [];
  const chosen = others.find((at) => [names[at], `${at}`].includes(`${target}`));
  if (target != null && chosen === undefined) return;
  const label = chosen ?? labelAmong(others, names, header ? rest : [first, ...rest], mostClasses);
  const pixels = isNamed ? named : all.filter((at) => at !== label);
  return pixels.length === size && (image || label !== undefined) ? { names, header, label, pixels } : undefined;
}
