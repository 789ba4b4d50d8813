// The network of pictures: the picture that goes in, a block of tiles for each hidden layer, and a bar for each output.

import { range } from "d3-array";
import { formatNumber, formatShare } from "../format.ts";
import type { FullExperiment, Image, Look, Picture, PictureColumn, Plane } from "../types/index.ts";
import { type ColumnLayout, type Layout, type Place, tilePoint } from "./diagram-layout.ts";
import type { Figure } from "./frame.ts";
import { type Mark, type Point, rect, text } from "./marks.ts";
import { shortened } from "./names.ts";
import { networkFigure } from "./network.ts";
import { answerName, evidenceHeatmap, inkHeatmap, pictureAt, pictureMark, unitPictureHeatmap } from "./pictures.ts";
import { PAPER, signColour, type Theme } from "./theme.ts";
import { type Box, bandMark, boxOf, skipMarks, wireMarks, wires } from "./wires.ts";

interface Scene {
  layout: Layout;
  picture: Picture;
  plane: Plane;
  look: Look;
  theme: Theme;
}

/** About as wide as a letter of the page's small text. */
const LETTER = 6.2;
const CAPTION = 18;
/** The room for a percentage after a bar. */
const SHARE_WIDTH = 32;
const LEAST_SHARE_WRITTEN = 0.005;

const columnWidth = ({ layout }: Scene) => layout.columns[0]?.width ?? 0;

/** The picture that goes in lies above the middle, and what speaks for the answer below it. */
function inputBox(scene: Scene): Box {
  const side = Math.min(112, columnWidth(scene) - 12, scene.layout.size.height / 2 - CAPTION - 8);
  const [left, bottom] = [(columnWidth(scene) - side) / 2, scene.layout.size.height / 2 - CAPTION];
  return { left, right: left + side, top: bottom - side, bottom };
}

function inputMarks(scene: Scene): Mark[] {
  const { plane, look, theme } = scene;
  const { left, right, top, bottom } = inputBox(scene);
  const [side, image] = [right - left, plane.image as Image];
  const caption = (y: number, words: string) =>
    text([left + side / 2, y + 10], shortened(words, Math.floor(columnWidth(scene) / LETTER)), {
      fill: theme.muted,
      font: theme.font,
    });
  const below = bottom + CAPTION + 8;
  const evidence = () => [
    pictureMark([left, below], side, evidenceHeatmap(look, image, theme), theme.line),
    caption(
      below + side,
      `${columnWidth(scene) < 18 * LETTER ? "why" : "for and against"} ${answerName(plane, look.answer)}`,
    ),
  ];
  return [
    pictureMark([left, top], side, inkHeatmap(look.pixels, image, theme), theme.muted),
    caption(bottom, look.target === null ? "your drawing" : `labelled ${answerName(plane, look.target)}`),
    ...(look.evidence.some((share) => share !== 0) ? evidence() : []),
  ];
}

/** Under each tile, a bar of what its unit gives for this picture, as a share of the most that any in its layer does. */
function hiddenMarks({ layout, picture, look, theme }: Scene, column: number): Mark[] {
  const { count, tiles } = picture.columns[column] as PictureColumn;
  const [{ side, hasBars }, image] = [layout.columns[column] as ColumnLayout, picture.image as Image];
  const values = look.values[column - 1] ?? new Float32Array();
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  return range(count).flatMap((index) => {
    const [x, y] = tilePoint(layout, column, index, [-1, -1]);
    const value = values[index] ?? 0;
    const fill = value < 0 ? signColour(theme, value) : theme.text;
    const bar = (share: number, colour: string) =>
      rect(x, y + 1.04 * side, share * side, 0.08 * side, { fill: colour });
    return [
      pictureMark([x, y], side, unitPictureHeatmap(pictureAt(tiles, image, index), column - 1, image, theme)),
      ...(hasBars ? [bar(1, theme.line), bar(Math.abs(value) / largest, fill)] : []),
    ];
  });
}

function outputMarks(scene: Scene): Mark[] {
  const { layout, picture, plane, look, theme } = scene;
  const [{ size }, column, image] = [layout, picture.columns.length - 1, picture.image as Image];
  const { count, tiles } = picture.columns[column] as PictureColumn;
  const { side } = layout.columns[column] as ColumnLayout;
  const font = { ...theme.font, size: Math.min(theme.font.size, side + 2) };
  const namesFitTiles = tiles.length === 0 && plane.classes.every((name) => [...name].length <= 2);
  return range(count).flatMap((index) => {
    // A single output stands for class 1.
    const label = count === 1 ? 1 : index;
    const [x, y] = tilePoint(layout, column, index, [1 + 8 / side, 0]);
    const corner: Point = [x - 4 - side, y - side / 2];
    const isAnswer = label === look.answer;
    const style = { fill: theme.text, font: isAnswer ? { ...font, weight: "bold" as const } : font };
    const tile =
      tiles.length > 0
        ? pictureMark(corner, side, unitPictureHeatmap(pictureAt(tiles, image, index), 0, image, theme))
        : rect(...corner, side, side, { fill: theme.neutral });
    const belief = look.beliefs[label];
    if (belief === undefined) return [tile, text([x, y], formatNumber(look.answer), { ...style, anchor: "start" })];
    const hasShare = size.width - x > 2.2 * SHARE_WIDTH;
    const [length, height] = [size.width - x - 4 - (hasShare ? SHARE_WIDTH : 0), Math.min(16, side)];
    const fill = signColour(theme, isAnswer && look.target !== null && look.target !== label ? -1 : 1);
    const name = shortened(answerName(plane, label), Math.max(8, Math.floor(length / LETTER)), plane.classes);
    return [
      tile,
      rect(x, y - height / 2, length, height, { fill: theme.line, opacity: 0.6 }),
      rect(x, y - height / 2, length * belief, height, { fill, opacity: namesFitTiles ? 1 : 0.5 }),
      namesFitTiles ? text([x - 4 - side / 2, y], name, style) : text([x + 3, y], name, { ...style, anchor: "start" }),
      ...(hasShare && belief >= LEAST_SHARE_WRITTEN
        ? [text([size.width - 2, y], formatShare(belief), { ...style, anchor: "end" })]
        : []),
    ];
  });
}

/** The weights of a `lit` unit are drawn as lines. */
export function pictureNetworkMarks(scene: Scene, lit?: Place): Mark[] {
  const { picture, layout, theme } = scene;
  const columns = range(1, picture.columns.length);
  const box = (column: number) => (column === 0 ? inputBox(scene) : boxOf(layout, column));
  return [
    ...columns.map((column) => bandMark(box(column - 1), box(column), theme)),
    ...inputMarks(scene),
    ...columns.slice(0, -1).flatMap((column) => hiddenMarks(scene, column)),
    ...outputMarks(scene),
    ...skipMarks(picture, layout, theme),
    ...wireMarks(wires(picture, layout, lit), theme, () => true),
  ];
}

/** `look` is the picture that the network is shown with. */
export function pictureNetworkFigure(experiment: FullExperiment, plane: Plane, picture: Picture, look: Look): Figure {
  return networkFigure(experiment, plane, picture, (layout) =>
    pictureNetworkMarks({ layout, picture, plane, look, theme: PAPER }),
  );
}
