import type { Picture } from "../../../bindings/src/types/inspection.ts";
import type { Place } from "./diagram-layout.ts";
import { emphasis, position, tileSide } from "./diagram-layout.ts";
import type { Size } from "./paint.ts";
import { css, type Palette, signColour } from "./palette.ts";

export interface Wire extends Required<Place> {
  weight: number;
  from: [number, number];
  to: [number, number];
}

export function wires(picture: Picture, size: Size): Wire[] {
  const half = tileSide(picture, size) / 2;
  const places = picture.columns.map(({ count }, column) =>
    Array.from({ length: count }, (_, shown) => position(picture, column, shown)),
  );
  return picture.columns.flatMap(({ first, units }, column) =>
    units.flatMap(({ w }, shown) =>
      w.flatMap((weights, piece) =>
        Array.from(weights, (weight, input): Wire => {
          const [x0, y0] = places[column - 1]?.[input] ?? [0, 0];
          const [x1, y1] = places[column]?.[shown] ?? [0, 0];
          const spread = ((piece + 0.5) / w.length - 0.5) * 1.6 * half;
          return {
            column,
            unit: first + shown,
            input: (picture.columns[column - 1]?.first ?? 0) + input,
            piece,
            weight,
            from: [x0 * size.width + half, y0 * size.height],
            to: [x1 * size.width - half, y1 * size.height + spread],
          };
        }),
      ),
    ),
  );
}

export function touches(wire: Wire, { column, unit, input, piece }: Place): boolean {
  const ends = wire.column === column && wire.unit === unit;
  if (input !== undefined) return ends && wire.input === input && wire.piece === piece;
  return ends || (wire.column === column + 1 && wire.input === unit);
}

/** Beyond this many, curves bunch into a rope and are slow to draw, so the lines are straight. */
const MOST_CURVED = 160;

export function drawWires(
  pen: CanvasRenderingContext2D,
  all: Wire[],
  palette: Palette,
  isLit: ((wire: Wire) => boolean) | undefined,
  outlined?: Place,
): void {
  const [negative, positive] = [css(signColour(palette, -1)), css(signColour(palette, 1))];
  for (const wire of all) {
    const [[x0, y0], [x1, y1]] = [wire.from, wire.to];
    const size = emphasis(wire.weight);
    const usual = 0.2 + 0.7 * size;
    pen.globalAlpha = !isLit ? usual : isLit(wire) ? 1 : usual / 5;
    pen.strokeStyle = wire.weight === 0 ? palette.muted : wire.weight < 0 ? negative : positive;
    pen.lineWidth = 0.4 + 3.4 * size;
    pen.beginPath();
    pen.moveTo(x0, y0);
    if (all.length > MOST_CURVED) pen.lineTo(x1, y1);
    else pen.bezierCurveTo((x0 + x1) / 2, y0, (x0 + x1) / 2, y1, x1, y1);
    pen.stroke();
    if (outlined && touches(wire, outlined)) {
      pen.save();
      Object.assign(pen, { globalAlpha: 1, strokeStyle: palette.text, lineWidth: 2 });
      pen.setLineDash([5, 4]);
      pen.stroke();
      pen.restore();
    }
  }
  pen.globalAlpha = 1;
}

const REACH = 5;
const SAMPLES = 60;

/** The wire that passes nearest to a point, if any is within reach. */
export function wireAt(all: Wire[], x: number, y: number): Wire | undefined {
  let nearest: Wire | undefined;
  let shortest = REACH;
  for (const wire of all) {
    const [[x0, y0], [x1, y1]] = [wire.from, wire.to];
    for (let step = 0; step <= SAMPLES && x >= x0 && x <= x1; step++) {
      const t = step / SAMPLES;
      const [across, down] = all.length > MOST_CURVED ? [t, t] : [1.5 * t * (1 - t) + t ** 3, t * t * (3 - 2 * t)];
      const distance = Math.hypot(x0 + (x1 - x0) * across - x, y0 + (y1 - y0) * down - y);
      if (distance < shortest) [nearest, shortest] = [wire, distance];
    }
  }
  return nearest;
}
