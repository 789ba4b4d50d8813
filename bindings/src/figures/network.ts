import { sum } from "d3-array";
import { formatPart, formatShare } from "../format.ts";
import type { FullExperiment, Picture, Plane } from "../types/index.ts";
import { sliceNote } from "./decision.ts";
import { columnShares, type Layout, layOut, tilePoint, widthOf } from "./diagram-layout.ts";
import { type Figure, LONGEST_NAME, titled, widest } from "./frame.ts";
import { type Mark, type Point, rect, text } from "./marks.ts";
import { shortened } from "./names.ts";
import { PAPER } from "./theme.ts";
import { tileMarks } from "./tiles.ts";
import { bandMarks, skipMarks, weightLabels, wireMarks, wires } from "./wires.ts";

/** A network of pictures is drawn by `ofPictures`: see `pictureNetworkFigure`. */
export function networkFigure(
  experiment: FullExperiment,
  plane: Plane,
  picture: Picture,
  ofPictures?: (layout: Layout) => Mark[],
): Figure {
  const counts = picture.columns.map(({ count }) => count);
  const size = {
    width: Math.round(Math.max(ofPictures ? 720 : 0, 150 * sum(columnShares(plane, counts)))),
    height: ofPictures ? 400 : Math.min(560, 50 * Math.max(6, ...counts)),
  };
  const layout = layOut(picture, plane, size);
  const named = layout.columns[0]?.isBlock ? [] : plane.features.slice(0, counts[0]);
  const names = named.map((name) => shortened(name, LONGEST_NAME, plane.features));
  const borders = layout.columns.flatMap(({ side, centres, isBlock }, column) =>
    (isBlock && side < 16 ? [] : centres).flatMap(([x, y], unit) => [
      rect(...tilePoint(layout, column, unit, [-1, -1]), side, side, { stroke: PAPER.muted }),
      ...(column === 0 ? [text([x - side / 2 - 6, y], names[unit] ?? "", { anchor: "end" })] : []),
    ]),
  );
  const kinds = ["input", ...[...experiment.layers, experiment.output].map(({ activation }) => activation)];
  const captions = picture.columns.flatMap((drawn, column) => {
    const width = widthOf(experiment, plane, column);
    const units = formatPart(drawn.count || width, width);
    const { left = 0, width: across = 0 } = layout.columns[column] ?? {};
    const at: Point = [left + across / 2, size.height + 12];
    const { norm, dropout } = experiment.layers[column - 1] ?? {};
    const rows = [`${units} × ${kinds[column]}`, norm && `${norm} norm`, dropout && `dropout ${formatShare(dropout)}`];
    return rows.filter(Boolean).map((words, row) => text([at[0], at[1] + 15 * row], `${words}`, { fill: PAPER.muted }));
  });
  const lines = wires(picture, layout);
  const marks = ofPictures
    ? ofPictures(layout)
    : [
        ...bandMarks(layout, PAPER),
        ...wireMarks(lines, PAPER),
        ...skipMarks(picture, layout, PAPER),
        ...tileMarks(layout, picture, plane, PAPER),
        ...weightLabels(lines, layout, PAPER),
      ];
  const note = ofPictures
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
