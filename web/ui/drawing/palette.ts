export type Rgb = readonly [number, number, number];

/** The style sheet's colours, for canvases, which cannot read them. */
export interface Palette {
  dark: boolean;
  font: string;
  text: string;
  muted: string;
  line: string;
  surface: string;
  /** The colour of zero, and of the boundary between classes. */
  neutral: Rgb;
  /** Class 0 and negative numbers share the first, class 1 and positive numbers the second. */
  classes: Rgb[];
  train: string;
  test: string;
}

const NAMED_CLASSES = 8;
const MOST_CLASSES = 32;
const GOLDEN_ANGLE = 137.5;

export function readPalette(host: HTMLElement, dark: boolean): Palette {
  // The browser resolves the theme and any notation that a host page uses, and a canvas gives the channels.
  const probe = document.createElement("span");
  probe.className = `theme-probe ${dark ? "dark" : "light"}`;
  probe.style.font = "var(--font)";
  host.shadowRoot?.append(probe);
  const pen = new OffscreenCanvas(1, 1).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  const resolve = (colour: string): Rgb => {
    probe.style.color = colour;
    pen.fillStyle = getComputedStyle(probe).color;
    pen.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0] = pen.getImageData(0, 0, 1, 1).data;
    return [red, green, blue];
  };
  const named = (name: string) => css(resolve(`var(--${name})`));
  const palette = {
    dark,
    font: `11px ${getComputedStyle(probe).fontFamily}`,
    text: named("text"),
    muted: named("muted"),
    line: named("line"),
    surface: named("surface"),
    train: named("train"),
    test: named("test"),
    neutral: resolve("var(--neutral)"),
    classes: Array.from({ length: MOST_CLASSES }, (_, index) =>
      resolve(index < NAMED_CLASSES ? `var(--class-${index})` : `hsl(${index * GOLDEN_ANGLE} 60% ${dark ? 62 : 42}%)`),
    ),
  };
  probe.remove();
  return palette;
}

export function css(colour: Rgb, alpha = 1): string {
  return `rgb(${colour.join(" ")} / ${alpha})`;
}

export function classColour(palette: Palette, index: number): Rgb {
  return palette.classes[index] ?? palette.neutral;
}

export function signColour(palette: Palette, value: number): Rgb {
  return classColour(palette, value < 0 ? 0 : 1);
}

/** From neutral at 0 to the colour at 1. */
export function tint({ neutral }: Palette, colour: Rgb, share: number): Rgb {
  const channel = (at: 0 | 1 | 2) => Math.round(neutral[at] + share * (colour[at] - neutral[at]));
  return [channel(0), channel(1), channel(2)];
}

/** From the negative colour at −1, through neutral, to the positive colour at 1. */
export function diverging(palette: Palette, value: number): Rgb {
  return tint(palette, signColour(palette, value), Math.min(1, Math.abs(value)));
}

/** Warm near the input and cool near the output, with the lightness changing too. */
export function depthColour({ dark }: Palette, layer: number, layers: number): string {
  const share = layer / Math.max(1, layers - 1);
  return `oklch(${(dark ? 0.85 : 0.72) - 0.27 * share} 0.16 ${75 - 175 * share})`;
}
