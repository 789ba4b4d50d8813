import { directive } from "lit/async-directive.js";
import type uPlot from "uplot";
import { formatTick } from "../../../bindings/src/format.ts";
import { type Size, SizedDirective } from "./paint.ts";
import type { Palette } from "./palette.ts";
import { inTurn } from "./turns.ts";

export interface Series {
  values: (number | null)[];
  colour: string;
  dashed?: boolean;
  width?: number;
  /** A shaded range around the line. */
  band?: [low: (number | null)[], high: (number | null)[]];
}

/** Lines over epochs. */
export interface Chart {
  epochs: number[];
  series: Series[];
  palette: Palette;
  scale: "linear" | "log" | "share";
  /** The axis runs at least this far. */
  lastEpoch: number;
  /** Epochs to mark with a line. */
  marks?: number[];
  /** Spaces the epochs by their logarithm, from 1 on. */
  logEpochs?: boolean;
  /** A faint line of its own epochs, which the axes do not make room for. */
  ghost?: { epochs: number[]; values: (number | null)[] };
}

/** A logarithmic axis has no zero, and a loss below this is rounding. */
const LOG_FLOOR = 1e-12;

function verticalRange(scale: Chart["scale"], min: number | null, max: number | null): uPlot.Range.MinMax {
  if (scale === "share") return [-0.02, 1.02];
  if (scale === "linear") return [0, (max || 1) * 1.05];
  const low = Math.floor(Math.log10(min ?? 0.1));
  return [10 ** low, 10 ** Math.max(low + 1, Math.ceil(Math.log10(max ?? 1)))];
}

function decades(min: number, max: number): number[] {
  const [low, high] = [Math.round(Math.log10(min)), Math.round(Math.log10(max))];
  const step = Math.ceil((high - low) / 4);
  return Array.from(
    { length: Math.floor((high - low) / step) + 1 },
    (_, index) => 10 ** (high - index * step),
  ).reverse();
}

/** Round steps up to the loss of a run that is about to overflow. */
const STEPS = Array.from({ length: 100 }, (_, index) =>
  [1, 2, 5].map((step) => Number(`${step}e${index - 16}`)),
).flat();

/** A band's edge. uPlot fills the band with the opacity of its edge. */
const EDGE: uPlot.Series = { stroke: "transparent", alpha: 0.14, width: 0.1, points: { show: false } };

/** It is in the same script, but is run only after the first drawing, which its start-up would hold back. */
let Plot: typeof uPlot | undefined;

class ChartDirective extends SizedDirective<HTMLElement, Chart> {
  #plot: uPlot | undefined;
  #chart!: Chart;
  #look = "";

  protected draw(target: HTMLElement, { width, height }: Size, chart: Chart): void {
    this.#chart = chart;
    if (!Plot) {
      setTimeout(async () => {
        Plot = (await import("uplot")).default;
        this.refresh();
      });
      return;
    }
    const floored = (value: number | null) => (value === null ? null : Math.max(value, LOG_FLOOR));
    const given = [...chart.series.map(({ values }) => values), ...chart.series.flatMap(({ band }) => band ?? [])];
    const lines = given.map((values) => (chart.scale === "log" ? values.map(floored) : values));
    const data: uPlot.AlignedData = [chart.epochs, ...lines];
    const look = JSON.stringify([
      chart.scale,
      chart.palette.text,
      chart.series.map(({ values: _, band, ...style }) => [style, !!band]),
    ]);
    if (!this.#plot || look !== this.#look) {
      this.#look = look;
      this.#plot?.destroy();
      this.#plot = new Plot({ width, height, ...this.#options(chart) }, data, target);
      return;
    }
    if (this.#plot.width !== width || this.#plot.height !== height) this.#plot.setSize({ width, height });
    const plot = this.#plot;
    inTurn(this, () => plot === this.#plot && plot.setData(data));
  }

  #options({ palette, scale, series, logEpochs }: Chart): Omit<uPlot.Options, "width" | "height"> {
    const axis: uPlot.Axis = { stroke: palette.muted, font: palette.font, gap: 3, ticks: { show: false } };
    const label = (value: number) => (scale === "share" ? `${Math.round(value * 100)}%` : formatTick(value));
    const splits: Record<Chart["scale"], uPlot.Axis.Splits | undefined> = {
      share: [0, 0.5, 1],
      log: (_plot, _axis, min, max) => decades(min, max),
      linear: undefined,
    };
    const banded = series.filter(({ band }) => band);
    const firstEdge = 1 + series.length;
    return {
      padding: [6, 12, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      bands: banded.map(({ colour }, index) => ({
        series: [firstEdge + 2 * index + 1, firstEdge + 2 * index],
        fill: colour,
      })),
      scales: {
        x: { time: false, distr: logEpochs ? 3 : 1, range: () => [logEpochs ? 1 : 0, this.#chart.lastEpoch] },
        y: { distr: scale === "log" ? 3 : 1, range: (_plot, min, max) => verticalRange(scale, min, max) },
      },
      axes: [
        {
          ...axis,
          size: 18,
          space: 44,
          incrs: STEPS.filter((step) => step >= 1),
          grid: { show: false },
          ...(logEpochs && {
            splits: (_plot, _axis, _min, max) => decades(1, 10 ** Math.max(1, Math.floor(Math.log10(max)))),
            filter: (_plot, ticks) => ticks,
          }),
          values: (_plot, ticks) => ticks.map(formatTick),
        },
        {
          ...axis,
          size: 38,
          space: 20,
          incrs: STEPS,
          grid: { stroke: palette.line, width: 1 },
          splits: splits[scale],
          filter: (_plot, ticks) => ticks,
          values: (_plot, ticks) => ticks.map(label),
        },
      ],
      series: [
        {},
        ...series.map(({ colour, dashed, width = 1.6 }) => ({
          stroke: colour,
          width,
          dash: dashed ? [4 * devicePixelRatio, 3 * devicePixelRatio] : undefined,
          spanGaps: true,
          points: { show: (plot: uPlot) => plot.data[0].length === 1, size: 4, fill: colour },
        })),
        ...banded.flatMap(() => [EDGE, EDGE]),
      ],
      hooks: { drawAxes: [(plot) => this.#drawMarks(plot), (plot) => this.#drawGhost(plot)] },
    };
  }

  #drawGhost(plot: uPlot): void {
    const { ctx: pen, bbox } = plot;
    const { ghost, palette } = this.#chart;
    if (!ghost) return;
    pen.save();
    pen.beginPath();
    pen.rect(bbox.left, bbox.top, bbox.width, bbox.height);
    pen.clip();
    pen.beginPath();
    for (const [index, epoch] of ghost.epochs.entries()) {
      const y = plot.valToPos(Math.max(LOG_FLOOR, ghost.values[index] ?? 0), "y", true);
      pen.lineTo(plot.valToPos(epoch, "x", true), Math.max(-1e4, y));
    }
    Object.assign(pen, { strokeStyle: palette.muted, globalAlpha: 0.35, lineWidth: 1.5 * devicePixelRatio });
    pen.setLineDash([]);
    pen.stroke();
    pen.restore();
  }

  #drawMarks(plot: uPlot): void {
    const { ctx: pen, bbox } = plot;
    pen.save();
    pen.fillStyle = this.#chart.palette.muted;
    for (const epoch of this.#chart.marks ?? []) {
      const x = Math.round(plot.valToPos(epoch, "x", true));
      pen.fillRect(x, bbox.top, 1, bbox.height);
      pen.fillRect(x - 2 * devicePixelRatio, bbox.top, 4 * devicePixelRatio + 1, 4 * devicePixelRatio);
    }
    pen.restore();
  }

  protected override disconnected(): void {
    super.disconnected();
    this.#plot?.destroy();
    this.#plot = undefined;
  }
}

/** `<div ${chart([a, b], {…})}>` holds a line chart that is redrawn whenever a, b or its size changes. */
export const chart = directive(ChartDirective);
