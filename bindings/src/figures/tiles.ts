// A tile is a small picture of one unit's output over the plane, with a bar for its bias under it.

import type { Picture, PictureColumn, Plane } from "../types/index.ts";
import { curveMark } from "./decision.ts";
import { emphasis, type Layout, tilePoint } from "./diagram-layout.ts";
import { outputRange, surfaceHeatmap, unitHeatmap } from "./heatmap.ts";
import { dot, group, type Mark, rect, type Size, segment } from "./marks.ts";
import { CIRCLE, symbolPath } from "./symbols.ts";
import { classColour, signColour, type Theme } from "./theme.ts";

/** A hidden unit's colour, on its tile and on the plot of what each unit adds to a curve. */
export const unitColour = (theme: Theme, unit: number): string => classColour(theme, 2 + (unit % 6));

/** A unit's output along a single input. */
function unitCurveMarks(size: Size, values: Float32Array, theme: Theme, stroke = theme.text): Mark[] {
  const high = 1.2 * outputRange(values);
  return [
    rect(0, 0, size.width, size.height, { fill: theme.neutral }),
    rect(0, size.height / 2 - 0.5, size.width, 1, { fill: theme.line }),
    curveMark(size, values, { name: "", low: -high, high }, { stroke, width: size.width > 30 ? 2 : 1.5 }),
  ];
}

/** One unit's output at any size. `values` is a square grid or, with one input, a row. */
export function unitMarks(
  size: Size,
  values: Float32Array,
  { picture, plane, theme }: { picture: Picture; plane: Plane; theme: Theme },
  column: number,
  unit: number,
): Mark[] {
  if (plane.axes.length === 1) {
    const hasColour = column === 1 && picture.contributions.length > 0;
    return unitCurveMarks(size, values, theme, hasColour ? unitColour(theme, unit) : undefined);
  }
  // A lone output is the answer itself, and takes the colours of the main plot.
  const isAnswer = column === picture.columns.length - 1 && plane.outputs === 1;
  const heatmap = isAnswer
    ? surfaceHeatmap(picture.surface, plane, theme, 1)
    : unitHeatmap(values, Math.sqrt(values.length), theme);
  return [{ kind: "heatmap", size, heatmap }];
}

function tileOf(picture: Picture, column: number, unit: number): Float32Array {
  const { tiles, count } = picture.columns[column] as PictureColumn;
  const cells = tiles.length / count;
  return tiles.subarray(unit * cells, (unit + 1) * cells);
}

/** A bar for each of a unit's biases. It grows from the middle: left if negative, right if positive. */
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

export function tileMarks(layout: Layout, picture: Picture, plane: Plane, theme: Theme): Mark[] {
  return layout.columns.flatMap(({ side, centres, hasBars }, column) => {
    const isOutlet = layout.isJoined && column === layout.columns.length - 1;
    return centres.map(([x], unit) => {
      const half = side / 2;
      const onwards = segment([half, half], [layout.size.width - x + half, half], { stroke: theme.muted, width: 2 });
      const face =
        isOutlet && plane.outputs === 1
          ? [dot([half, half], symbolPath(CIRCLE, half / 2), { fill: theme.muted })]
          : unitMarks(
              { width: side, height: side },
              tileOf(picture, column, unit),
              { picture, plane, theme },
              column,
              unit,
            );
      const biases = hasBars ? biasMarks(side, picture.columns[column]?.units[unit]?.b ?? [], theme) : [];
      return group(tilePoint(layout, column, unit, [-1, -1]), [...(isOutlet ? [onwards] : []), ...face, ...biases]);
    });
  });
}
