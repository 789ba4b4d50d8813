// Pictures as data: one of them, what speaks for and against an answer, and the wall of them.

import { formatCount, formatNumber, formatPart, formatShare } from "../format.ts";
import type { Image, Look, Plane, Wall, WallPicture } from "../types/index.ts";
import { type Figure, titled } from "./frame.ts";
import type { Heatmap } from "./heatmap.ts";
import { group, type Mark, type Point, rect, type Size, text } from "./marks.ts";
import { shortened } from "./names.ts";
import { PAPER, type Theme } from "./theme.ts";

/** One of several pictures that lie one after another. */
export function pictureAt(all: Float32Array, { width, height }: Image, index: number): Float32Array {
  return all.subarray(index * width * height, (index + 1) * width * height);
}

/** Ink in the colour of text, on the background of a plot. */
export function inkHeatmap(pixels: Float32Array, { width, height }: Image, theme: Theme): Heatmap {
  const levels = pixels.map((level) => Math.min(1, Math.abs(level)));
  return { side: width, rows: height, levels, scale: 1, background: theme.neutral, colours: [theme.text, theme.text] };
}

/** So many times the typical size of a picture's numbers is drawn in full colour, so that one outlier cannot pale the rest. */
const FULL_COLOUR = 3;

/** Numbers with a sign for each pixel, such as weights. Zeros do not count towards their typical size. */
function signedPixelHeatmap(values: Float32Array, { width, height }: Image, theme: Theme, full = FULL_COLOUR) {
  let [squares, count] = [0, 0];
  for (const value of values) [squares, count] = [squares + value * value, count + Number(value !== 0)];
  const largest = full * Math.sqrt(squares / count) || 1;
  const levels = values.map((value) => Math.max(-1, Math.min(1, value / largest)));
  const colours = theme.classes.slice(0, 2);
  return { side: width, rows: height, levels, scale: 1, background: theme.neutral, colours } satisfies Heatmap;
}

export const evidenceHeatmap = ({ evidence }: Look, image: Image, theme: Theme): Heatmap =>
  signedPixelHeatmap(evidence, image, theme, 1.5);

/** A unit's picture is its weights in the first layer, and a mean of pictures in any other. */
export function unitPictureHeatmap(values: Float32Array, layer: number, image: Image, theme: Theme): Heatmap {
  return (layer === 0 ? signedPixelHeatmap : inkHeatmap)(values, image, theme);
}

/** A picture as large as fits a square, in the middle of it. */
export function pictureMark([x, y]: Point, side: number, heatmap: Heatmap, frame?: string): Mark {
  const { side: across, rows = across } = heatmap;
  const scale = side / Math.max(across, rows);
  // On whole pixels, so that its edges are sharp.
  const size: Size = { width: Math.round(across * scale), height: Math.round(rows * scale) };
  const border = frame ? [rect(0, 0, size.width, size.height, { stroke: frame })] : [];
  const corner: Point = [Math.round(x + (side - size.width) / 2), Math.round(y + (side - size.height) / 2)];
  return group(corner, [{ kind: "heatmap", size, heatmap }, ...border]);
}

/** A class's name, or a number. */
export const answerName = ({ classes }: Plane, answer: number): string => classes[answer] ?? formatNumber(answer);

/** "7 (93%)" */
export function answerText(plane: Plane, { answer, beliefs }: Look): string {
  return answerName(plane, answer) + (beliefs.length > 0 ? ` (${formatShare(beliefs[answer])})` : "");
}

/** "4 taken for 9 (93%)" */
export function verdictOn(plane: Plane, { actual, predicted, confidence }: WallPicture): string {
  const sureness = plane.classes.length > 0 ? ` (${formatShare(confidence)})` : "";
  const reading = actual === predicted ? ", read rightly" : ` taken for ${answerName(plane, predicted)}`;
  return answerName(plane, actual) + reading + sureness;
}

/** "2,000 test pictures" */
function picturesCounted({ side, count, counted }: Pick<Wall, "side" | "count" | "counted">): string {
  return `${formatPart(counted, count)} ${side === "test" ? "test" : "training"} picture${count === 1 ? "" : "s"}`;
}

export function wallSummary({ classes }: Plane, wall: Wall): string {
  if (classes.length === 0) return `${picturesCounted(wall)}, the largest errors first`;
  return `${formatCount(wall.wrong)} wrong among ${picturesCounted(wall)}`;
}

export function wallFigure(plane: Plane, wall: Wall, epoch: number): Figure {
  const image = plane.image as Image;
  const [across, side, pitch] = [8, 56, { x: 76, y: 96 }];
  const name = (answer: number) => shortened(answerName(plane, answer), 8, plane.classes);
  const marks = wall.pictures.flatMap(({ actual, predicted }, index) => {
    const [x, y] = [(index % across) * pitch.x, Math.floor(index / across) * pitch.y];
    const heatmap = inkHeatmap(pictureAt(wall.pixels, image, index), image, PAPER);
    const said = actual === predicted ? [] : [text([x + side / 2, y + side + 25], `→ ${name(predicted)}`)];
    return [
      pictureMark([x, y], side, heatmap, PAPER.muted),
      text([x + side / 2, y + side + 11], name(actual), { fill: PAPER.muted }),
      ...said,
    ];
  });
  const size = { width: across * pitch.x, height: Math.ceil(wall.pictures.length / across) * pitch.y };
  const note = `${wallSummary(plane, wall)} at epoch ${formatCount(epoch)}. Under each: what it is → the answer.`;
  return titled("The most confident mistakes", note, 16, size, marks);
}
