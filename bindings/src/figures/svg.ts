import { range } from "d3-array";
import type { Figure } from "./frame.ts";
import { type Heatmap, ringsAbove } from "./heatmap.ts";
import { BASELINE, type Line, type Mark, type Point, path, rect, type Size, type Style } from "./marks.ts";
import { PAPER } from "./theme.ts";

/** A heatmap is written as this many filled contours, because a host page's policy may forbid an embedded image. */
const BANDS = 16;

const rounded = (value: number) => Math.round(value * 100) / 100;
const translation = (at: Point) => `translate(${at.map(rounded).join(" ")})`;

/** XML cannot hold control characters or half a surrogate pair, even as references. */
function escaped(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ").replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/** Attributes are escaped here. `children` is markup. */
function tag(name: string, attributes: object, children?: string): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? "" : ` ${key}="${typeof value === "number" ? rounded(value) : escaped(value)}"`,
  );
  return `<${name}${written.join("")}${children === undefined ? "/>" : `>${children}</${name}>`}`;
}

function paintOf({ fill, stroke, width, dash, opacity }: Style): object {
  const line = { stroke, "stroke-width": width, "stroke-dasharray": dash?.join(" "), "stroke-opacity": opacity };
  return { fill, "fill-opacity": fill && opacity, ...(stroke && line) };
}

function pathData(line: Line): string {
  return line.map((step, at) => (at === 0 ? "M" : step.length > 2 ? "C" : "L") + step.map(rounded).join(" ")).join("");
}

function contourBands({ side, levels, scale, colours, classes }: Heatmap, { width, height }: Size): string {
  const inPixels = (ring: Line) => ring.map(([x = 0, y = 0]) => [(x * width) / side, (y * height) / side]);
  const regions = colours.map((fill, index) => {
    const signAt = (at: number) => ((classes ? classes[at] === index : index === 1) ? 1 : -1);
    const strength = levels.map((level, at) => signAt(at) * level * scale);
    const bands = range(BANDS).flatMap((band) => {
      const rings = ringsAbove(strength, side, (band + 0.5) / BANDS).map(inPixels);
      // Each band lies on those before it, and this opacity makes all the steps of colour equal.
      return rings.length > 0 ? [path(rings, { fill, opacity: 1 / (BANDS - band) })] : [];
    });
    return tag("g", { fill, "fill-rule": "evenodd" }, bands.map(markup).join(""));
  });
  return regions.join("");
}

/** A path for each shade of each colour, made of the runs of pixels in a row that have it. */
function pixelBands({ side, rows = side, levels, scale, colours }: Heatmap, { width, height }: Size): string {
  const shades = levels.map((level) => Math.round(level * scale * BANDS));
  const paths = new Map<number, string>();
  for (let at = 0, length = 1; at < shades.length; at += length) {
    const shade = shades[at] as number;
    for (length = 1; (at + length) % side > 0 && shades[at + length] === shade; ) length++;
    const run = `M${at % side} ${Math.floor(at / side)}h${length}v1h-${length}z`;
    if (shade !== 0) paths.set(shade, (paths.get(shade) ?? "") + run);
  }
  const bands = [...paths].map(([shade, d]) =>
    tag("path", { d, ...paintOf({ fill: colours[Number(shade > 0)], opacity: Math.abs(shade) / BANDS }) }),
  );
  const viewBox = `0 0 ${side} ${rows}`;
  return tag(
    "svg",
    { width, height, viewBox, preserveAspectRatio: "none", "shape-rendering": "crispEdges" },
    bands.join(""),
  );
}

function markup(mark: Mark): string {
  switch (mark.kind) {
    case "path":
      return tag("path", { d: mark.lines.map(pathData).join(""), ...paintOf(mark.style) });
    case "rect":
      return tag("rect", { x: mark.at[0], y: mark.at[1], ...mark.size, ...paintOf(mark.style) });
    case "dot":
      return tag("path", { d: mark.symbol, transform: translation(mark.at), ...paintOf(mark.style) });
    case "heatmap": {
      const { heatmap, size } = mark;
      const bands = (heatmap.rows ? pixelBands : contourBands)(heatmap, size);
      return markup(rect(0, 0, size.width, size.height, { fill: heatmap.background })) + bands;
    }
    case "text": {
      const { fill, font, anchor, angle } = mark.style;
      const transform = translation(mark.at) + (angle ? ` rotate(${angle})` : "");
      const type = { "font-family": font.family, "font-size": font.size, "font-weight": font.weight };
      return tag("text", { transform, y: BASELINE, "text-anchor": anchor, fill, ...type }, escaped(mark.words));
    }
    case "group": {
      const inside = mark.marks.map(markup).join("");
      return tag("g", { transform: translation(mark.at) }, mark.clip ? tag("svg", mark.clip, inside) : inside);
    }
  }
}

/** The text of an SVG file. It has no script, style or link, so it is as safe inside a page as in a report. */
export function toSvg(figure: Figure): string {
  const [width, height] = [Math.ceil(figure.width), Math.ceil(figure.height)];
  const root = { xmlns: "http://www.w3.org/2000/svg", role: "img", viewBox: `0 0 ${width} ${height}`, width, height };
  const marks = [rect(0, 0, width, height, { fill: PAPER.surface }), ...figure.marks];
  const title = tag("title", {}, escaped(figure.title));
  return `${tag("svg", { ...root, "stroke-linejoin": "round", fill: "none" }, title + marks.map(markup).join(""))}\n`;
}
