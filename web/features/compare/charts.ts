import { html, nothing, type TemplateResult } from "lit";
import type { Series } from "../../../bindings/src/figures/line-chart.ts";
import { formatCount, formatNumber, formatShare } from "../../../bindings/src/format.ts";
import type { ComparisonResult } from "../../../bindings/src/types/index.ts";
import { chartBox, nearest, pointAlongCharts, pointerAlongCharts } from "../../ui/chart-box.ts";
import type { Context } from "../../ui/context.ts";
import { chart } from "../../ui/drawing/chart.ts";
import { bandOf, swatch, type VariantOnShow, valuesOf } from "./variants.ts";

interface Kind {
  title: string;
  note: string;
  scale: "share" | "log";
  format(value: number | null | undefined): string;
  points(variant: VariantOnShow): { epoch: number }[];
  line(variant: VariantOnShow): Pick<Series, "values" | "band">;
}

/** Losses that span less than this ratio get a linear axis. */
const NARROW = 10;

const CONVERGED: Kind = {
  title: "Converged",
  note: "share of seeds, by epoch",
  scale: "share",
  format: formatShare,
  points: ({ convergedBy }) => convergedBy,
  line: ({ convergedBy }) => ({ values: convergedBy.map(({ share }) => share) }),
};

const lossOf = (title: string, key: "loss" | "testLoss", isShared: boolean): Kind => ({
  title,
  note: `median and interquartile range, by epoch${isShared ? "" : "; the losses are of different kinds"}`,
  scale: "log",
  format: formatNumber,
  points: (variant) => variant[key],
  line: (variant) => bandOf(variant[key]),
});

function lineChart(
  { store, state, palette }: Context,
  result: ComparisonResult,
  variants: VariantOnShow[],
  kind: Kind,
): TemplateResult {
  const points = variants.map(kind.points).find(({ length }) => length > 0) ?? [];
  const series = variants.map((variant) => ({
    ...kind.line(variant),
    colour: variant.colour,
    dashed: variant.dashed,
    width: 2,
  }));
  const lastEpoch = Math.max(10, result.epochs);
  const pointer = pointerAlongCharts(state);
  const read = nearest(points, lastEpoch ** (pointer ?? 1));
  const valueAt = (at: number) => kind.format(read && series[at]?.values[points.indexOf(read)]);
  const epochs = points.map(({ epoch }) => epoch);
  const values = valuesOf(series);
  const lines = chart([result, palette, variants[0]?.index], {
    epochs,
    series,
    palette,
    // A logarithmic axis spans whole powers of ten, and would flatten a test loss that only doubles.
    scale: kind.scale === "log" && (values.at(-1) ?? 0) < NARROW * (values[0] ?? 0) ? "linear" : kind.scale,
    lastEpoch,
    logEpochs: true,
  });
  const summary = `${kind.title}: ${kind.note}. The values at the last epoch follow.`;
  return html`<div>
    <div class="title"><h3>${kind.title}</h3><span class="when">${kind.note}</span></div>
    ${chartBox({ summary, lines, pointer, onPointer: (share) => pointAlongCharts(store, share) })}
    <ul class="readings">
      <li>At ${formatCount(read?.epoch ?? 0)}:</li>
      ${variants.map((variant, at) => html`<li>${swatch(variant)}${variant.name} <b>${valueAt(at)}</b></li>`)}
    </ul>
  </div>`;
}

export function charts(context: Context, result: ComparisonResult, variants: VariantOnShow[]): TemplateResult {
  // The table has no column for a loss that the variants do not share.
  const isShared = result.table.columns.some(({ name }) => name.endsWith("Loss"));
  const hasTest = variants.some(({ testLoss }) => testLoss.length > 0);
  const kinds = [
    result.hasGoal && CONVERGED,
    lossOf("Training loss", "loss", isShared),
    hasTest && lossOf("Test loss", "testLoss", isShared),
  ];
  return html`<div class="races">${kinds.map((kind) => (kind ? lineChart(context, result, variants, kind) : nothing))}</div>`;
}
