/** The oldest browsers in which all of the page works, by their names in MDN's browser-compat-data. */
export const OLDEST_BROWSERS = { safari: "16.4", chrome: "111", edge: "111", firefox: "127" };

const { safari, chrome, edge, firefox } = OLDEST_BROWSERS;

export const NEEDED_BROWSERS = `Safari ${safari}, Chrome ${chrome}, Edge ${edge}, Firefox ${firefox} or later`;

/** The newest features that the page cannot do without. Without one it would start, and then draw nonsense. */
export function missingFeatures(): string[] {
  const features = {
    DecompressionStream: "DecompressionStream" in globalThis,
    OffscreenCanvas: "OffscreenCanvas" in globalThis,
    "color-mix()": CSS.supports("color: color-mix(in srgb, red, blue)"),
    ":has()": CSS.supports("selector(:has(a))"),
  };
  return Object.entries(features).flatMap(([name, isPresent]) => (isPresent ? [] : name));
}
