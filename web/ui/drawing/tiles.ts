import type { Picture, Plane } from "../../../bindings/src/types/inspection.ts";
import { emphasis, position, tileSide } from "./diagram-layout.ts";
import { largestSize, surfaceImage, unitImage } from "./image.ts";
import { strokeCurve } from "./lines.ts";
import type { Size } from "./paint.ts";
import { css, type Palette, signColour } from "./palette.ts";

// All tiles share one canvas, because a canvas each costs the browser more than drawing them does.

/** A unit's output along a single input. */
export function drawUnitCurve(pen: CanvasRenderingContext2D, size: Size, values: Float32Array, palette: Palette): void {
  const reach = 1.2 * Math.max(1, largestSize(values));
  pen.fillStyle = css(palette.neutral);
  pen.fillRect(0, 0, size.width, size.height);
  pen.fillStyle = palette.line;
  pen.fillRect(0, size.height / 2 - 0.5, size.width, 1);
  pen.strokeStyle = palette.text;
  pen.lineWidth = 1.5;
  strokeCurve(pen, size, values, { name: "", low: -reach, high: reach });
}

/** A bar for each of a unit's biases, which grows from the middle: left if negative, right if positive. */
function drawBiases(pen: CanvasRenderingContext2D, side: number, biases: number[], palette: Palette): void {
  const width = (side + 2) / biases.length - 2;
  for (const [piece, bias] of biases.entries()) {
    const middle = piece * (width + 2) + width / 2;
    pen.fillStyle = palette.line;
    pen.fillRect(middle - width / 2, side + 3, width, 4);
    pen.fillStyle = css(signColour(palette, bias));
    pen.fillRect(middle, side + 3, (Math.sign(bias) * emphasis(bias) * width) / 2, 4);
    pen.fillStyle = palette.muted;
    pen.fillRect(middle - 0.5, side + 3, 1, 4);
  }
}

// Not an OffscreenCanvas, which would stop the script in an old browser before it could say why.
const atlas = Object.assign(document.createElement("canvas"), { width: 1, height: 1 });

/** Puts every tile's image into the atlas, a column of the diagram to a row, and the answer in a row below. */
function fillAtlas(picture: Picture, plane: Plane, palette: Palette): void {
  const { columns, tileSide: cells, surface } = picture;
  const width = Math.max(surface.side, ...columns.map(({ count }) => count * cells));
  const height = columns.length * cells + surface.side;
  if (atlas.width < width || atlas.height < height) Object.assign(atlas, { width, height });
  const pen = atlas.getContext("2d");
  for (const [column, { count, tiles }] of columns.entries()) {
    for (let shown = 0; shown < count; shown++) {
      const values = tiles.subarray(shown * cells ** 2, (shown + 1) * cells ** 2);
      pen?.putImageData(unitImage(values, cells, palette), shown * cells, column * cells);
    }
  }
  pen?.putImageData(surfaceImage(surface, plane, palette, 1), 0, columns.length * cells);
}

export function drawTiles(
  pen: CanvasRenderingContext2D,
  size: Size,
  picture: Picture,
  plane: Plane,
  palette: Palette,
): void {
  const { columns, tileSide: cells, surface } = picture;
  const side = tileSide(picture, size);
  const isFlat = plane.axes.length === 2;
  if (isFlat) fillAtlas(picture, plane, palette);
  // Stopping short of the edge keeps the next image in the atlas from bleeding in.
  const stretch = (left: number, top: number, width: number) =>
    pen.drawImage(atlas, left + 0.9, top + 0.9, width - 1.8, width - 1.8, 0, 0, side, side);
  for (const [column, { count, tiles, units }] of columns.entries()) {
    for (let shown = 0; shown < count; shown++) {
      const [x, y] = position(picture, column, shown);
      pen.save();
      pen.translate(x * size.width - side / 2, y * size.height - side / 2);
      if (!isFlat) {
        drawUnitCurve(pen, { width: side, height: side }, tiles.subarray(shown * cells, (shown + 1) * cells), palette);
      } else if (column === columns.length - 1 && plane.outputs === 1) {
        // A lone output is the answer itself, and takes the colours of the main plot.
        stretch(0, columns.length * cells, surface.side);
      } else {
        stretch(shown * cells, column * cells, cells);
      }
      drawBiases(pen, side, units[shown]?.b ?? [], palette);
      pen.restore();
    }
  }
}
