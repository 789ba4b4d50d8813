/** The colours and font of a drawing. A colour that is mixed with another is written as #rrggbb. */
export interface Theme extends Record<"text" | "muted" | "line" | "surface" | "train" | "validation" | "test", string> {
  /** The colour of zero, and of the boundary between classes. */
  neutral: string;
  /** Class 0 and negative numbers share the first, class 1 and positive numbers the second. */
  classes: string[];
  font: { family: string; size: number; weight?: "bold" };
}

const MOST_CLASSES = 32;
const GOLDEN_ANGLE = 137.5;
const PAPER_CLASSES = ["#e0741b", "#2670d6", "#0b9a72", "#c0529b", "#a38a00", "#6a4bc4", "#b3261e", "#4d5a6b"];

/** A colour for every class: the named ones first, and then hues that lie far apart. */
export function classColours(named: string[], dark: boolean): string[] {
  const spread = (index: number) => `hsl(${(index * GOLDEN_ANGLE) % 360},60%,${dark ? 62 : 42}%)`;
  return Array.from({ length: MOST_CLASSES }, (_, index) => named[index] ?? spread(index));
}

/** The page's light colours, which an exported figure takes whatever the screen's theme. */
export const PAPER: Theme = {
  text: "#1a2030",
  muted: "#5a6376",
  line: "#e1e4ea",
  surface: "#ffffff",
  train: "#1a2030",
  validation: "#07795a",
  test: "#9340c9",
  neutral: "#fbfbfc",
  classes: classColours(PAPER_CLASSES, false),
  font: { family: "Helvetica, Arial, sans-serif", size: 12 },
};

export const classColour = (theme: Theme, index: number): string => theme.classes[index] ?? theme.neutral;
export const signColour = (theme: Theme, value: number): string => classColour(theme, value < 0 ? 0 : 1);

/** The red, green and blue of a colour that is a share of the way from one to another. */
export function mix(from: string, to: string, share: number): number[] {
  const channel = (colour: string, at: number) => Number.parseInt(colour.slice(at, at + 2), 16);
  return [1, 3, 5].map((at) => Math.round((1 - share) * channel(from, at) + share * channel(to, at)));
}
