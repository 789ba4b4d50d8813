import { range } from "d3-array";
import { formatPart, formatShare } from "../format.ts";
import type { FullExperiment, Look, Picture, PictureColumn, Plane } from "../types/index.ts";
import { curveMark, sliceNote } from "./decision.ts";
import { emphasis, rowCount, tilePoint, tileSide, widthOf } from "./diagram-layout.ts";
import { type Figure, LONGEST_NAME, titled, widest } from "./frame.ts";
import { outputRange, surfaceHeatmap, unitHeatmap } from "./heatmap.ts";
import { group, type Mark, type Point, rect, type Size, text } from "./marks.ts";
import { shortened } from "./names.ts";
import { pictureNetworkMarks } from "./picture-network.ts";
import { PAPER, signColour, type Theme } from "./theme.ts";
import { skipMarks, wireMarks, wires } from "./wires.ts";

/** A unit's output along a single input. */
export function unitCurveMarks(size: Size, values: Float32Array, theme: Theme): Mark[] {
  const high = 1.2 * outputRange(values);
  return [
    rect(0, 0, size.width, size.height, { fill: theme.neutral }),
    rect(0, size.height / 2 - 0.5, size.width, 1, { fill: theme.line }),
    curveMark(size, values, { name: "", low: -high, high }, { stroke: theme.text, width: 1.5 }),
  ];
}

/** Under a tile, a bar for each of its unit's biases. It grows from the middle: left if negative, right if positive. */
function biasMarks(side: number, biases: number[], theme: Theme): Mark[] {
  const width = (side + 2) / biases.length - 2;
  return biases.flatMap((bias, piece) => {
    const middle = piece * (width + 2) + width / 2;
    const bar = (from: number, length: number, fill: string) => rect(middle + from, side + 3, length, 4, { fill });
    const length = (emphasis(bias) * width) / 2;
    const value = bar(bias < 0 ? -length : 0, length, signColour(theme, bias));
    return [bar(-width / 2, width, theme.line), value, bar(-0.5, 1, theme.muted)];
  });
}

/** Moves the marks that `draw` makes for each tile to that tile's top left corner. */
function atTiles(size: Size, picture: Picture, draw: (column: number, index: number) => Mark[]): Mark[] {
  return picture.columns.flatMap(({ count }, column) => {
    const half = tileSide(picture, size, column) / 2;
    return range(count).map((at) => group(tilePoint(picture, size, column, at, [-half, -half]), draw(column, at)));
  });
}

/** Each unit's output over the plane, with its biases. */
export function tileMarks(size: Size, picture: Picture, plane: Plane, theme: Theme): Mark[] {
  const side = tileSide(picture, size);
  const tile = { width: side, height: side };
  const cells = picture.tileSide ** plane.axes.length;
  return atTiles(size, picture, (column, index) => {
    const { tiles, units } = picture.columns[column] as PictureColumn;
    const values = tiles.subarray(index * cells, (index + 1) * cells);
    const biases = biasMarks(side, units[index]?.b ?? [], theme);
    if (plane.axes.length === 1) return [...unitCurveMarks(tile, values, theme), ...biases];
    // A lone output is the answer itself, and takes the colours of the main plot.
    const isAnswer = column === picture.columns.length - 1 && plane.outputs === 1;
    const heatmap = isAnswer
      ? surfaceHeatmap(picture.surface, plane, theme, 1)
      : unitHeatmap(values, picture.tileSide, theme);
    return [{ kind: "heatmap", size: tile, heatmap }, ...biases];
  });
}

/** Tiles are then 42 pixels wide where there is room: three for every two of a digit's. */
const PICTURES_HEIGHT = 357;

/** A network of pictures needs a `look`, which is the picture that it is shown with. */
export function networkFigure(experiment: FullExperiment, plane: Plane, picture: Picture, look?: Look): Figure {
  const columns = picture.columns.length;
  const size = look
    ? { width: Math.max(720, 130 * columns), height: PICTURES_HEIGHT }
    : { width: 130 * columns, height: 50 * rowCount(picture) };
  const { first, count } = picture.columns[0] as PictureColumn;
  const names = plane.features.slice(first, first + count).map((name) => shortened(name, LONGEST_NAME, plane.features));
  const borders = atTiles(size, picture, (column, index) => {
    const side = tileSide(picture, size, column);
    const name = column === 0 ? [text([-6, side / 2], names[index] ?? "", { anchor: "end" })] : [];
    return [rect(0, 0, side, side, { stroke: PAPER.muted }), ...name];
  });
  const kinds = ["input", ...[...experiment.layers, experiment.output].map(({ activation }) => activation)];
  const captions = picture.columns.flatMap((drawn, column) => {
    const width = widthOf(experiment, plane, column);
    const units = formatPart(drawn.count || width, width);
    const at: Point = [((column + 0.5) / columns) * size.width, size.height + 12];
    const { norm, dropout } = experiment.layers[column - 1] ?? {};
    const rows = [`${units} × ${kinds[column]}`, norm && `${norm} norm`, dropout && `dropout ${formatShare(dropout)}`];
    return rows.filter(Boolean).map((words, row) => text([at[0], at[1] + 15 * row], `${words}`, { fill: PAPER.muted }));
  });
  const marks = look
    ? pictureNetworkMarks({ size, picture, plane, look, theme: PAPER })
    : [
        ...wireMarks(wires(picture, size), PAPER),
        ...skipMarks(picture, size, PAPER),
        ...tileMarks(size, picture, plane, PAPER),
      ];
  const note = look
    ? "First-layer tiles are weights: blue is positive, orange negative. Deeper tiles show what excites a unit most."
    : ["Tiles are units' outputs and lines are weights: blue is positive, orange negative.", sliceNote(plane)]
        .join(" ")
        .trim();
  const extraRows = Math.max(0, ...experiment.layers.map(({ norm, dropout }) => Number(!!norm) + Number(!!dropout)));
  const left = Math.max(16, widest(names) - 24);
  return titled("The network", note, left, { ...size, height: size.height + 32 + 15 * extraRows }, [
    ...marks,
    ...borders,
    ...captions,
  ]);
}
