import { html, nothing, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import {
  bestMark,
  guessingLevel,
  isSampled,
  learningCurves,
  type Measure,
} from "../../../bindings/src/figures/curves.ts";
import { countOf, formatEpoch, formatNumber } from "../../../bindings/src/format.ts";
import type { Rates } from "../../../bindings/src/types/core.ts";
import { lastEpochOf } from "../../state/curve.ts";
import type { State } from "../../state/state.ts";
import type { Questions } from "../../state/worker/session.ts";
import { chartBox, nearest, pointAlongCharts, pointerAlongCharts } from "../../ui/chart-box.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { chart } from "../../ui/drawing/chart.ts";
import { helpOf, labelOf } from "../../ui/help.ts";
import { isLogScale, toggleLogScale } from "./state.ts";

/** In epochs. Pictures teach a network most within the first. */
const shortestAxis = (shown?: Shown) => (shown?.plane.image ? 2 : 20);

/** What the curves ask of a frame. The rates reach to the frame's own epoch, or further if the run is rewound. */
export function curveQuestions({ experiment, curve, shown }: State): Questions {
  const schedules = [experiment, ...(experiment.changes ?? []).map(({ change }) => change)].map((one) => one.schedule);
  const isScheduled = schedules.some((schedule) => typeof schedule === "object" && schedule.kind !== "constant");
  const reached = lastEpochOf(curve);
  const until = Math.max(shortestAxis(shown), (shown?.frame.metrics.epoch ?? 0) < reached ? Math.ceil(reached) : 0);
  return { best: [], rates: isScheduled ? [{ until }] : undefined };
}

/** The learning rate by epoch, on the same axis as the loss above it. */
function rateChart({ store, state, palette }: Context, { epochs, rates }: Rates, lastEpoch: number): TemplateResult {
  const series = [{ values: rates, colour: palette.muted }];
  const highest = Math.max(...rates);
  return html`<div class="rates" title=${helpOf("schedule")}>
    ${chartBox({
      summary: `The learning rate goes from ${formatNumber(rates[0])} to ${formatNumber(rates.at(-1))}.`,
      lines: chart([rates, palette], {
        epochs,
        series,
        scale: "linear",
        lastEpoch,
        palette,
        ticks: [...new Set([0, Number(highest.toPrecision(2))])],
      }),
      pointer: pointerAlongCharts(state),
      onPointer: (share) => pointAlongCharts(store, share),
    })}
  </div>`;
}

/** Dragging along the loss curve shows the network as it was. */
function timeline({ store, state }: Context, epoch: number, lastEpoch: number): unknown {
  const reached = Math.floor(lastEpochOf(state.curve));
  if (reached === 0) return nothing;
  const seek = (event: Event) => store.run.seek((event.target as HTMLInputElement).valueAsNumber);
  // While it is dragged, the thumb follows the pointer and not the frames that trail behind it.
  const follow = (input: Element | undefined) => {
    if (input instanceof HTMLInputElement && !input.matches(":active")) input.valueAsNumber = store.run.epochSought;
  };
  return html`<input class="timeline ${epoch < reached ? "rewound" : ""}" type="range" min="0" max=${lastEpoch}
    aria-label=${labelOf("timeline")} aria-valuetext="Epoch ${epoch} of ${reached}" title=${helpOf("timeline")}
    ${ref(follow)} @input=${seek} @change=${({ target }: Event) => {
      (target as HTMLInputElement).valueAsNumber = store.run.epochSought;
    }} />`;
}

function curveChart(context: Context, shown: Shown, kind: Measure): TemplateResult {
  const { store, state, palette } = context;
  const { curve, previousCurve, experiment } = state;
  const [curvePointer, logScale] = [pointerAlongCharts(state), isLogScale(state)];
  const { metrics: latest, best, trend } = shown.frame;
  const rates = kind === "Loss" ? shown.frame.rates : undefined;
  const lastEpoch = Math.max(shortestAxis(shown), lastEpochOf(curve));
  const read = (curvePointer === undefined ? undefined : nearest(curve, curvePointer * lastEpoch)) ?? latest;
  const isRewound = latest.epoch < lastEpochOf(curve);
  const { format, ...drawn } = learningCurves(curve, kind, shown.plane.test.count > 0, logScale, palette);
  const lines = chart(
    [
      curve,
      previousCurve,
      palette,
      logScale,
      experiment.changes,
      drawn.series.length,
      best?.epoch,
      trend.guessing.loss,
    ],
    {
      ...drawn,
      palette,
      lastEpoch,
      marked: bestMark(best, kind, palette),
      guessing: guessingLevel(trend, kind),
      flaggedEpochs: experiment.changes?.map(({ epoch }) => epoch).filter((epoch) => epoch <= lastEpoch),
      previous: {
        epochs: previousCurve.map(({ epoch }) => epoch),
        values: previousCurve.map((point) => point[`train${kind}`]),
      },
    },
  );
  const start = curve[0]?.[`train${kind}`];
  const summary = `Training ${kind.toLowerCase()} went from ${format(start)} to ${format(latest[`train${kind}`])} in ${countOf(Math.floor(latest.epoch), "epoch")}.`;
  const isLatest = read === latest && !isRewound;
  const sample = isLatest ? "of a sample" : `at ${formatEpoch(read.epoch)}, sample`;
  const when = isSampled(read) ? sample : isLatest ? "by epoch" : `at ${formatEpoch(read.epoch)}`;
  const logButton = html`<button class="chip" aria-pressed=${logScale} aria-label="Log scale" title=${helpOf("logScale")}
    @click=${() => toggleLogScale(store)}>log</button>`;
  return html`<div class="curve ${kind.toLowerCase()}">
    <div class="title">
      <h3 title=${helpOf("curves")}>${kind}</h3>
      <span class="when" title=${isSampled(read) ? helpOf("sample") : nothing}>${when}</span>
      ${kind === "Loss" ? logButton : nothing}
    </div>
    ${chartBox({
      summary,
      lines,
      pointer: curvePointer ?? (isRewound && kind !== "Loss" ? latest.epoch / lastEpoch : undefined),
      onPointer: (share) => pointAlongCharts(store, share),
      overlay: kind === "Loss" ? timeline(context, Math.floor(latest.epoch), lastEpoch) : nothing,
    })}
    ${rates ? rateChart(context, rates, lastEpoch) : nothing}
    <div class="values">
      ${drawn.series.map(({ side }) => html`<span class=${side}><i class="swatch"></i>${side} <b>${format(read[`${side}${kind}`])}</b></span>`)}
      ${rates ? html`<span class="rate"><i class="swatch"></i>rate <b>${formatNumber(rates.rates[rates.epochs.findLastIndex((epoch) => epoch <= read.epoch)])}</b></span>` : nothing}
    </div>
  </div>`;
}

export function curves(context: Context, shown: Shown): TemplateResult {
  return html`<div class="curves">
    ${curveChart(context, shown, "Loss")}
    ${shown.plane.classes.length > 0 ? curveChart(context, shown, "Accuracy") : nothing}
  </div>`;
}
