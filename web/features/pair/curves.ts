// The curves of both runs of a pair, on one chart for the loss and one for the accuracy.
import { html, nothing, type TemplateResult } from "lit";
import type { Measure } from "../../../bindings/src/figures/curves.ts";
import { classColour } from "../../../bindings/src/figures/theme.ts";
import { formatNumber, formatShare } from "../../../bindings/src/format.ts";
import type { Metrics } from "../../../bindings/src/types/index.ts";
import { isComparable, lastEpochOf } from "../../state/curve.ts";
import type { State } from "../../state/state.ts";
import { chartBox } from "../../ui/chart-box.ts";
import type { Context } from "../../ui/context.ts";
import { chart } from "../../ui/drawing/chart.ts";
import { helpOf } from "../../ui/help.ts";
import { isLogScale, toggleLogScale } from "../train/state.ts";

/** The first two colours mean the classes on the plots. */
const sideColour = ({ palette }: Context, side: number) => classColour(palette, side === 0 ? 5 : 2);

function curveChart(context: Context, states: State[], names: string[], kind: Measure): TemplateResult {
  const { store, state, palette } = context;
  const curves = states.map(({ curve }) => curve);
  // A long curve is thinned out, each at other epochs. A line passes over the epochs that it has no value for.
  const epochs = [...new Set(curves.flat().map(({ epoch }) => epoch))].sort((a, b) => a - b);
  const line = (curve: Metrics[], rows: "train" | "test") => {
    const byEpoch = new Map(curve.map((point) => [point.epoch, point[`${rows}${kind}`]]));
    return epochs.map((epoch) => byEpoch.get(epoch) ?? null);
  };
  const series = curves.flatMap((curve, side) => {
    const colour = sideColour(context, side);
    return [
      { values: line(curve, "train"), colour, width: 2.2 },
      { values: line(curve, "test"), colour, dashed: true },
    ];
  });
  const logScale = isLogScale(state);
  const scale = kind === "Accuracy" ? "share" : logScale ? "log" : "linear";
  const lastEpoch = Math.max(states[0]?.shown?.plane.image ? 2 : 20, ...curves.map(lastEpochOf));
  const format = kind === "Loss" ? formatNumber : formatShare;
  const ends = curves.map((curve, side) => `${format(curve.at(-1)?.[`train${kind}`])} with ${names[side]}`);
  const logButton = html`<button class="chip" aria-pressed=${logScale} aria-label="Log scale" title=${helpOf("logScale")}
    @click=${() => toggleLogScale(store)}>log</button>`;
  return html`<div class="curve ${kind.toLowerCase()}">
    <div class="title"><h3>${kind}</h3><span class="when">by epoch</span>${kind === "Loss" ? logButton : nothing}</div>
    ${chartBox({
      summary: `Training ${kind.toLowerCase()} is ${ends.join(", and ")}.`,
      lines: chart([...curves, palette, scale], { epochs, series, scale, lastEpoch, palette }),
    })}
  </div>`;
}

export function pairCurves(context: Context, states: State[], names: string[]): unknown {
  const [left, right] = states;
  if (!left || !right) return nothing;
  const planes = states.flatMap(({ shown }) => shown?.plane ?? []);
  const key = (side: number) => html`<span class="side-${side}"><i class="swatch"></i><b>${names[side]}</b></span>`;
  return html`<section class="panel pair-curves" aria-label="Curves">
    ${curveChart(context, states, names, "Loss")}
    ${planes.some(({ classes }) => classes.length > 0) ? curveChart(context, states, names, "Accuracy") : nothing}
    <div class="values">
      ${key(0)}${key(1)}${planes.some(({ test }) => test.count > 0) ? html`<span>Solid: training. Dashed: test.</span>` : nothing}
    </div>
    ${isComparable(left.experiment, right.experiment) ? nothing : html`<p class="note">The two losses measure different things, so the lower is not the better.</p>`}
  </section>`;
}
