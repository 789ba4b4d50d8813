// The side file of Side by side: two results, and their curves between them.
import { html, nothing, type TemplateResult } from "lit";
import { answerName, inkHeatmap, pictureAt, verdictOn, wallSummary } from "../../../bindings/src/figures/pictures.ts";
import { capitalized } from "../../../bindings/src/format.ts";
import type { Image, Wall, WallPicture } from "../../../bindings/src/types/index.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { pixels } from "../../ui/drawing/paint.ts";
import { addFeature } from "../../ui/features.ts";
import { notices } from "../../ui/notices.ts";
import { isShown, panel } from "../../ui/part.ts";
import { describeExperiment } from "../compare/plan.ts";
import { trendSentence } from "../diagnosis/status-panel.ts";
import { decisionPlot } from "../train/decision-plot.ts";
import { readout } from "../train/readout.ts";
import { AS_IN_TRAIN, pairControls } from "./controls.ts";
import { pairCurves } from "./curves.ts";
import { raceOf } from "./race.ts";
import { type Plan, type Standing, standing } from "./state.ts";
import styles from "./styles.css";

function mistakes({ palette }: Context, { plane }: Shown, wall: Wall): TemplateResult {
  const image = plane.image as Image;
  const one = (picture: WallPicture, index: number) => html`<figure>
    <canvas role="img" aria-label=${verdictOn(plane, picture)}
      ${pixels([wall, palette], () => inkHeatmap(pictureAt(wall.pixels, image, index), image, palette))}></canvas>
    <figcaption>${answerName(plane, picture.actual)}${picture.actual === picture.predicted ? nothing : html`<b>→${answerName(plane, picture.predicted)}</b>`}</figcaption>
  </figure>`;
  return html`<div class="pair-wall">${wall.pictures.map(one)}</div><p class="note">${wallSummary(plane, wall)}</p>`;
}

function sidePanel(context: Context, run: Standing["runs"][number], side: number, name: string): TemplateResult {
  const { hidden, locked } = context.state;
  // The run's own store, under the teacher's rules.
  const own = { ...context, store: run.store, state: { ...run.state, hidden, locked } };
  const { shown } = run.state;
  const playing = !!standing.of(context.state)?.playing;
  const plot = (of: Shown) => (of.frame.wall ? mistakes(own, of, of.frame.wall) : decisionPlot(own, of, html``));
  const open =
    () => html`<button class="chip" aria-label="Open in Train: ${name}" title="Shows this run in Train, with its network."
    @click=${() => raceOf(context.store).open(side)}>Open in Train</button>`;
  return html`<section class="panel result side-${side}" aria-label=${name}>
    <div class="heading"><h2><i class="swatch"></i>${name}</h2>${panel(context, "views", open)}</div>
    ${panel(own, "readout", readout)}
    ${shown && isShown(context, "plot") ? plot(shown) : nothing}
    ${isShown(context, "trend") ? html`<p class="trend">${shown && trendSentence(shown.frame.trend, playing)}</p>` : nothing}
    ${notices(own)}
  </section>`;
}

function results(context: Context, plan: Plan, { runs }: Standing): TemplateResult {
  const names = plan.sides.map(({ level }) => level ?? AS_IN_TRAIN);
  const states = runs.map(({ state }) => state);
  const start =
    () => html`<p class="note">Both start from Train's settings and seed: ${describeExperiment(context, plan.base)}.
    One seed can be luck; Compare tries many.</p>`;
  return html`<div class="pair-results">
      ${runs.map((run, side) => sidePanel(context, run, side, names[side] as string))}
      ${panel(context, "curves", () => pairCurves(context, states, names))}
    </div>
    ${panel(context, "comparePlan", start)}`;
}

export function pairView(context: Context): unknown {
  const now = standing.of(context.state);
  if (!now) return nothing;
  return html`<div class="view pair-view">
    ${pairControls(context, now)}
    ${now.fault ? html`<p class="notice error" role="alert">These two cannot be shown side by side. ${capitalized(now.fault)}.</p>` : nothing}
    ${now.plan ? results(context, now.plan, now) : nothing}
  </div>`;
}

addFeature({
  styles,
  follow: (store) => (store.state.view === "pair" || standing.of(store.state)) && raceOf(store).follow(),
});
