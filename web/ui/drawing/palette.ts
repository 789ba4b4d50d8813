import { classColours, type Theme } from "../../../bindings/src/figures/theme.ts";

/** The style sheet's colours, for canvases, which cannot read them. */
export interface Palette extends Theme {
  dark: boolean;
}

const NAMED_CLASSES = 8;

export function readPalette(host: HTMLElement, dark: boolean): Palette {
  // The browser resolves the theme and any notation that a host page uses, and a canvas gives the channels.
  const probe = document.createElement("span");
  probe.className = `theme-probe ${dark ? "dark" : "light"}`;
  probe.style.font = "var(--font)";
  host.shadowRoot?.append(probe);
  const pen = new OffscreenCanvas(1, 1).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  const resolve = (colour: string) => {
    probe.style.color = colour;
    pen.fillStyle = getComputedStyle(probe).color;
    pen.fillRect(0, 0, 1, 1);
    const channels = [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)];
    return `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
  };
  const named = (name: string) => resolve(`var(--${name})`);
  const namedClasses = Array.from({ length: NAMED_CLASSES }, (_, index) => `var(--class-${index})`);
  const palette = {
    dark,
    font: { family: getComputedStyle(probe).fontFamily, size: 11 },
    text: named("text"),
    muted: named("muted"),
    line: named("line"),
    surface: named("surface"),
    train: named("train"),
    validation: named("validation"),
    test: named("test"),
    neutral: named("neutral"),
    classes: classColours(namedClasses, dark).map(resolve),
  };
  probe.remove();
  return palette;
}

/** Warm near the input and cool near the output, with the lightness changing too. */
export function depthColour({ dark }: Palette, layer: number, layers: number): string {
  const share = layer / Math.max(1, layers - 1);
  return `oklch(${(dark ? 0.85 : 0.72) - 0.27 * share} 0.16 ${75 - 175 * share})`;
}
