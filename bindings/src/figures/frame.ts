// What a figure has around its marks. The page writes its headings and legends in HTML instead.

import { ticks } from "d3-array";
import { formatTick } from "../format.ts";
import { group, type Mark, type Point, rect, type Size, type Style, segment, text } from "./marks.ts";
import { shortened } from "./names.ts";
import { type Axes, type PlotAxis, projectAxes } from "./scales.ts";
import { PAPER, type Theme } from "./theme.ts";

export interface Figure extends Size {
  /** A sentence that says what it shows. */
  title: string;
  marks: Mark[];
}

/** A line of a legend: a symbol drawn around the origin, and its meaning. */
export type Key = [symbol: Mark[], meaning: string];

interface Plot {
  heading: string;
  note?: string;
  axes: Axes;
  /** Of the area inside the axes, which clips the marks. */
  size: Size;
  keys: Key[];
  marks: Mark[];
}

/** About as wide as a letter of an exported figure. */
const LETTER_WIDTH = 6.8;
const KEY_HEIGHT = 20;
export const LONGEST_NAME = 26;
/** Enough to tell apart the ticks of a narrow range that is far from zero. */
const TICK_DIGITS = 12;

export const widest = (texts: string[]): number => LETTER_WIDTH * Math.max(0, ...texts.map(({ length }) => length));

export const lineKey = (meaning: string, style: Style): Key => [[segment([-9, 0], [9, 0], style)], meaning];

/** Puts a heading, and any note, above marks that have this size and a margin to their left. */
export function titled(heading: string, note: string | undefined, left: number, size: Size, marks: Mark[]): Figure {
  const top = note ? 52 : 36;
  const above = [text([left, 18], heading, { anchor: "start", font: { ...PAPER.font, size: 14, weight: "bold" } })];
  if (note) above.push(text([left, 37], note, { anchor: "start", fill: PAPER.muted }));
  return {
    width: left + Math.max(size.width, widest([note ?? ""])),
    height: top + size.height,
    title: note ? `${heading}. ${note}` : `${heading}.`,
    marks: [...above, group([left, top], marks)],
  };
}

function ticksOf(axis: PlotAxis): { tick: number; label: string }[] {
  const values = axis.ticks ?? ticks(axis.low, axis.high, 5);
  return values.map((tick) => ({ tick, label: axis.format?.(tick) ?? formatTick(tick, TICK_DIGITS) }));
}

/** The numbers along the bottom and left of a plot, a gap away from it. Crowded ones are thinned out. */
export function tickLabels(size: Size, [across, up]: Axes, { muted: fill, font }: Theme, gap: number): Mark[] {
  const place = projectAxes([across, up], size);
  const [below, beside] = [ticksOf(across), ticksOf(up)];
  const every = widest(below.map(({ label }) => label)) > size.width / below.length ? 2 : 1;
  const bottom = size.height + gap + font.size / 2;
  return [
    ...below.flatMap(({ tick, label }, at) => (at % every ? [] : text([place.x(tick), bottom], label, { fill, font }))),
    ...beside.map(({ tick, label }) => text([-gap, place.y(tick)], label, { fill, font, anchor: "end" })),
  ];
}

/** A plot with its heading, numbered and named axes, and legend. */
export function framed({ heading, note, axes, size, keys, marks }: Plot): Figure {
  const { width, height } = size;
  const place = projectAxes(axes, size);
  const left = Math.max(64, 38 + widest(ticksOf(axes[1]).map(({ label }) => label)));
  const meanings = keys.map(([, meaning]) => meaning).map((meaning, _, all) => shortened(meaning, LONGEST_NAME, all));
  const legend = keys.map(([symbol], at) =>
    group([width + 24, 8 + at * KEY_HEIGHT], [...symbol, text([15, 0], meanings[at] as string, { anchor: "start" })]),
  );
  const whole = { width: width + 50 + widest(meanings), height: Math.max(height + 48, keys.length * KEY_HEIGHT + 8) };
  return titled(heading, note, left, whole, [
    ...tickLabels(size, axes, PAPER, 7),
    ...ticksOf(axes[0]).map(({ tick }) => rect(place.x(tick) - 0.5, height, 1, 4, { fill: PAPER.muted })),
    ...ticksOf(axes[1]).map(({ tick }) => rect(-4, place.y(tick) - 0.5, 4, 1, { fill: PAPER.muted })),
    group([0, 0], marks, size),
    rect(0, 0, width, height, { stroke: PAPER.muted }),
    text([width / 2, height + 32], shortened(axes[0].name, width / LETTER_WIDTH)),
    text([16 - left, height / 2], shortened(axes[1].name, height / LETTER_WIDTH), { angle: -90 }),
    ...legend,
  ]);
}

/** Figures side by side, or one below another. */
export function joined(figures: Figure[], direction: "across" | "down"): Figure {
  const whole: Figure = { width: 0, height: 0, title: figures.map(({ title }) => title).join(" "), marks: [] };
  for (const { width, height, marks } of figures) {
    const at: Point = direction === "across" ? [whole.width, 0] : [0, whole.height];
    whole.marks.push(group(at, marks));
    whole.width = Math.max(whole.width, at[0] + width);
    whole.height = Math.max(whole.height, at[1] + height);
  }
  return whole;
}
