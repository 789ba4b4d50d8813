import type { Heatmap } from "../../../bindings/src/figures/heatmap.ts";
import { BASELINE, type Mark, type Point, type Style } from "../../../bindings/src/figures/marks.ts";
import { mix } from "../../../bindings/src/figures/theme.ts";

type Pen = CanvasRenderingContext2D;

const SHADES = 255;
const ramps = new Map<string, Uint32Array>();

/** Whole pixels from the background to a colour, worked out once, since a frame has some 70,000 to fill. */
function rampOf(background: string, colour: string): Uint32Array {
  let ramp = ramps.get(background + colour);
  if (!ramp) {
    const shades = Array.from({ length: SHADES + 1 }, (_, shade) => [...mix(background, colour, shade / SHADES), 255]);
    ramp = new Uint32Array(Uint8Array.from(shades.flat()).buffer);
    ramps.set(background + colour, ramp);
  }
  return ramp;
}

const imagesBySize = new Map<string, ImageData>();

/** A pixel for each cell. The next call overwrites the image. */
export function imageOf({ side, rows = side, levels, scale, background, colours, classes }: Heatmap): ImageData {
  const image = imagesBySize.get(`${side} ${rows}`) ?? new ImageData(side, rows);
  imagesBySize.set(`${side} ${rows}`, image);
  const pixels = new Uint32Array(image.data.buffer);
  const byColour = colours.map((colour) => rampOf(background, colour));
  const factor = scale * SHADES;
  for (let at = 0; at < pixels.length; at++) {
    const shade = ((levels[at] as number) * factor) | 0;
    const ramp = byColour[classes ? (classes[at] as number) | 0 : Number(shade >= 0)];
    pixels[at] = ramp ? (ramp[Math.abs(shade)] as number) : 0;
  }
  return image;
}

/** It grows if a picture is wider. */
const ATLAS_WIDTH = 256;
// All heatmaps of a drawing go into one atlas before any is drawn: writing to it in between would make the browser copy
// it each time. It is not an OffscreenCanvas, which would stop the script in an old browser before it could say why.
const atlas = Object.assign(document.createElement("canvas"), { width: ATLAS_WIDTH, height: 1 });
/** The pixels left off each edge of a heatmap, so that its neighbours in the atlas do not bleed in. */
const ATLAS_INSET = 0.9;

function heatmapsIn(marks: Mark[], found: Heatmap[] = []): Heatmap[] {
  for (const mark of marks) {
    if (mark.kind === "heatmap") found.push(mark.heatmap);
    if (mark.kind === "group") heatmapsIn(mark.marks, found);
  }
  return found;
}

/** Packs the heatmaps in rows, and gives the corner of each. */
function fillAtlas(heatmaps: Heatmap[]): Map<Heatmap, Point> {
  const corners = new Map<Heatmap, Point>();
  let [x, y, bottom] = [0, 0, 0];
  for (const heatmap of heatmaps) {
    if (atlas.width < heatmap.side) atlas.width = heatmap.side;
    if (x + heatmap.side > atlas.width) [x, y] = [0, bottom];
    corners.set(heatmap, [x, y]);
    x += heatmap.side;
    bottom = Math.max(bottom, y + (heatmap.rows ?? heatmap.side));
  }
  if (atlas.height < bottom) atlas.height = bottom;
  for (const [heatmap, corner] of corners) atlas.getContext("2d")?.putImageData(imageOf(heatmap), ...corner);
  return corners;
}

const ALIGNMENT = { start: "left", middle: "center", end: "right" } as const;

function applyStyle(pen: Pen, { fill, stroke, width = 1, opacity = 1 }: Style): void {
  pen.globalAlpha = opacity;
  if (fill) pen.fillStyle = fill;
  if (!stroke) return;
  pen.strokeStyle = stroke;
  pen.lineWidth = width;
}

function trace(pen: Pen, lines: number[][][]): void {
  pen.beginPath();
  for (const line of lines) {
    line.forEach((step, at) => {
      if (step.length > 2) pen.bezierCurveTo(...(step as [...Point, ...Point, ...Point]));
      else if (at > 0) pen.lineTo(step[0] as number, step[1] as number);
      else pen.moveTo(step[0] as number, step[1] as number);
    });
  }
}

export function drawMarks(pen: Pen, marks: Mark[]): void {
  const corners = fillAtlas(heatmapsIn(marks));
  const symbols = new Map<string, Path2D>();
  const draw = (mark: Mark): void => {
    if (mark.kind !== "group") applyStyle(pen, mark.kind === "heatmap" ? {} : mark.style);
    if (mark.kind === "path") {
      trace(pen, mark.lines);
      if (mark.style.fill) pen.fill();
      if (mark.style.dash) pen.setLineDash(mark.style.dash);
      if (mark.style.stroke) pen.stroke();
      if (mark.style.dash) pen.setLineDash([]);
    } else if (mark.kind === "rect") {
      if (mark.style.fill) pen.fillRect(...mark.at, mark.size.width, mark.size.height);
      if (mark.style.stroke) pen.strokeRect(...mark.at, mark.size.width, mark.size.height);
    } else if (mark.kind === "dot") {
      const symbol = symbols.get(mark.symbol) ?? new Path2D(mark.symbol);
      symbols.set(mark.symbol, symbol);
      pen.translate(...mark.at);
      if (mark.style.fill) pen.fill(symbol);
      if (mark.style.stroke) pen.stroke(symbol);
      pen.translate(-mark.at[0], -mark.at[1]);
    } else if (mark.kind === "heatmap") {
      const [x, y] = corners.get(mark.heatmap) as Point;
      const { heatmap, size } = mark;
      // Small squares of uneven sizes would look worse than blended ones.
      const isSharp = !!heatmap.rows && size.width * pen.getTransform().a >= 1.5 * heatmap.side;
      const inset = isSharp ? 0 : heatmap.rows ? 0.5 : ATLAS_INSET;
      const [width, height] = [heatmap.side - 2 * inset, (heatmap.rows ?? heatmap.side) - 2 * inset];
      pen.imageSmoothingEnabled = !isSharp;
      pen.drawImage(atlas, x + inset, y + inset, width, height, 0, 0, size.width, size.height);
    } else {
      pen.save();
      pen.translate(...mark.at);
      if (mark.kind === "text") {
        const { font, anchor, angle } = mark.style;
        pen.font = `${font.weight ?? "normal"} ${font.size}px ${font.family}`;
        pen.textAlign = ALIGNMENT[anchor];
        pen.rotate((angle * Math.PI) / 180);
        pen.fillText(mark.words, 0, BASELINE);
      } else {
        if (mark.clip) pen.clip(new Path2D(`M0 0H${mark.clip.width}V${mark.clip.height}H0Z`));
        mark.marks.forEach(draw);
      }
      pen.restore();
    }
  };
  pen.lineJoin = "round";
  marks.forEach(draw);
}
