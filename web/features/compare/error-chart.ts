import { html, nothing } from "lit";
import { type PlotAxis, shareOf } from "../../../bindings/src/figures/scales.ts";
import { classColour } from "../../../bindings/src/figures/theme.ts";
import { formatNumber, formatTick } from "../../../bindings/src/format.ts";
import type { ComparisonResult, VariantResult } from "../../../bindings/src/types/index.ts";
import { Slice } from "../../state/slice.ts";
import { chartBox } from "../../ui/chart-box.ts";
import type { Context } from "../../ui/context.ts";
import { chart } from "../../ui/drawing/chart.ts";
import { offeredFactors } from "./plan.ts";
import { type Contest, detailOf } from "./state.ts";
import { bandOf, swatch, valuesOf } from "./variants.ts";

/** Its own, since the other charts share a pointer along the epochs. */
const pointing = new Slice<number | undefined>(undefined);

/** Values that span this ratio or more are spaced by their logarithm. */
const WIDE = 10;
/** The least share of the axis between two labels, which is room enough on a phone. */
const LABEL_SPACE = 0.11;

/** Where ascending values lie along an axis. A logarithm has no zero, so zero stands one usual step before the rest. */
function axisOf(values: number[]): { places: number[]; across: PlotAxis } {
  const positive = values.filter((value) => value > 0);
  const [least = 1, most = 1] = [positive[0], positive.at(-1)];
  const isLog = most >= WIDE * least && values.every((value) => value >= 0);
  const step = Math.log(most / least) / (positive.length - 1);
  const places = isLog ? values.map((value) => (value > 0 ? Math.log(value / least) : -step)) : values;
  const [low, high] = [places[0] as number, places.at(-1) as number];
  const ticks: number[] = [];
  for (const place of places) if (!(place - (ticks.at(-1) as number) < LABEL_SPACE * (high - low))) ticks.push(place);
  const format = (place: number) => formatTick(values[places.indexOf(place)] as number, 3);
  const margin = 0.02 * (high - low);
  return { places, across: { name: "", low: low - margin, high: high + margin, ticks, format } };
}

/** The factor that is drawn along the x-axis: the last one that is a number, and has more than one value. */
export const chartedFactor = ({ factors = [] }: Contest) => factors.findLast(({ values = [] }) => values.length > 1);

/** The error against a factor that is a number. In a grid, the other factor stays at the cell that is chosen. */
export function errorChart(context: Context, contest: Contest, result: ComparisonResult): unknown {
  const { store, state, palette } = context;
  const factor = chartedFactor(contest);
  if (!factor?.values) return nothing;
  const { focusedVariant } = detailOf(state);
  const width = result.grid?.columns.length ?? 1;
  const [row, column] = [Math.floor(focusedVariant / width), focusedVariant % width];
  const isDown = factor === contest.factors?.[0];
  const variants = factor.values.map(
    (_, at) => result.variants[isDown ? at * width + column : row * width + at] as VariantResult,
  );
  const held = isDown ? result.grid?.columns[column] : result.grid?.rows[row];

  const classifies = Boolean(variants[0]?.final.trainAccuracy);
  // Rounded to whole percents, an error of 18.5% and its accuracy in the table would add up to 101%.
  const percent = (share?: number | null) => (typeof share === "number" ? `${formatTick(100 * share, 3)}%` : "–");
  const format = classifies ? percent : formatNumber;
  const sides = [
    ["Training", "trainError"],
    ["Test", "testError"],
  ] as const;
  const series = sides
    .filter(([, key]) => variants.some((variant) => variant[key]))
    .map(([name, key], at) => ({
      name,
      ...bandOf(variants.map((variant) => variant[key])),
      colour: at === 0 ? palette.muted : classColour(palette, 2),
      dashed: at === 0,
      width: 2,
    }));
  const { places, across } = axisOf(factor.values);
  const pointer = pointing.of(state);
  // Without a pointer, it reads the level with the least error.
  const distances = places.map((place, at) =>
    pointer === undefined
      ? (series.at(-1)?.values[at] ?? Number.MAX_VALUE)
      : Math.abs(shareOf(across, place) - pointer),
  );
  const read = distances.indexOf(Math.min(...distances));
  const values = valuesOf(series);
  // One level that nearly diverges must not flatten the others.
  const isWild = !classifies && (values.at(-1) ?? 0) > WIDE * (values[Math.floor(0.75 * values.length)] ?? 0);
  const lines = chart([result, palette, focusedVariant], {
    epochs: places,
    lastEpoch: 1,
    across,
    series,
    palette,
    scale: isWild ? "log" : "linear",
    format: classifies ? percent : undefined,
  });
  const { label } = offeredFactors(context, contest.experiment).find(({ name }) => name === factor.name) ?? factor;
  const title = `${label}: training and test error${held ? `, with ${held}` : ""}`;
  const note = `${classifies ? "share of wrong answers" : "root mean square error"}${result.hasGoal ? " at the goal or the last epoch" : ""}: median and interquartile range`;
  return html`<section class="panel races by-value" aria-label="Error by value"><div>
    <div class="title"><h3>${series.length > 1 ? title : title.replace(" and test", "")}</h3><span class="when">${note}</span></div>
    ${chartBox({ summary: `${title}: ${note}. The values with the least error follow.`, lines, pointer: shareOf(across, places[read] as number), onPointer: (share) => pointing.set(store, share) })}
    <ul class="readings">
      <li>${pointer === undefined ? `Least ${series.at(-1)?.name.toLowerCase()} error at` : "At"} ${factor.levels[read]}:</li>
      ${series.map((line) => html`<li>${swatch(line)}${line.name} <b>${format(line.values[read])}</b></li>`)}
    </ul>
  </div></section>`;
}
