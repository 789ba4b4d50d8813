import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { curveMark } from "../../../bindings/src/figures/decision.ts";
import { surfaceHeatmap } from "../../../bindings/src/figures/heatmap.ts";
import { plotAxes } from "../../../bindings/src/figures/scales.ts";
import { formatCount, formatNumber, formatShare } from "../../../bindings/src/format.ts";
import { MOST_PICTURED_RUNS } from "../../../bindings/src/pool/jobs.ts";
import type { ComparisonResult, Metrics, Plane, Surface } from "../../../bindings/src/types/index.ts";
import type { Context } from "../../ui/context.ts";
import { paint, pixels } from "../../ui/drawing/paint.ts";
import type { Palette } from "../../ui/drawing/palette.ts";
import { reveal } from "../../ui/reveal.ts";
import { comparerOf } from "./comparer.ts";
import type { Contest } from "./state.ts";
import { detailOf, showWholeWall } from "./state.ts";
import { swatch, type VariantOnShow } from "./variants.ts";

const SEEDS_AT_FIRST = 48;

function thumbnail(surface: Surface, plane: Plane, palette: Palette): TemplateResult {
  if (plane.axes.length === 2)
    return html`<canvas ${pixels([surface, palette], () => surfaceHeatmap(surface, plane, palette, 0.85))}></canvas>`;
  const up = plotAxes(plane)[1];
  const curve = paint([surface, palette], (size) => [curveMark(size, surface.values, up, { stroke: palette.text })]);
  return html`<canvas ${curve}></canvas>`;
}

/** Pictures have no plane to draw, so a run shows how well it reads them. */
function score({ testAccuracy, trainAccuracy, testLoss, trainLoss }: Metrics): string {
  const accuracy = testAccuracy ?? trainAccuracy;
  return accuracy === null ? formatNumber(testLoss ?? trainLoss) : formatShare(accuracy);
}

/** The label of the fixed control that keeps this run from being opened in Train, or "". */
function lockOn({ state }: Context, { locks }: Contest, variant: VariantOnShow, seed: number): string {
  const isOtherSeed =
    state.fixed.includes("seed") && seed !== state.experiment.seed && !state.hidden.has("comparePlan");
  return locks?.[variant.index] || (isOtherSeed ? "Seed" : "");
}

function tile(
  context: Context,
  contest: Contest,
  hasGoal: boolean,
  variant: VariantOnShow,
  run: number,
  seed: number,
): unknown {
  const [record, plane] = [contest.records[run], contest.planes?.[variant.index]];
  const lock = lockOn(context, contest, variant, seed);
  return guard([record, plane, context.palette, lock], () => {
    if (!record || !plane) return html`<i class="run"></i>`;
    const { status, epoch } = record.metrics;
    const failed = status === "diverged" || (hasGoal && status !== "converged");
    const ending = status !== "training" ? `${status} at` : hasGoal ? "not converged by" : "as it was at";
    const label = `${variant.name}, seed ${seed}: ${ending} epoch ${formatCount(epoch)}`;
    const face = record.surface ? thumbnail(record.surface, plane, context.palette) : score(record.metrics);
    const help = lock ? `This exercise fixes ${lock}, so it does not open in Train.` : "Click to open it in Train.";
    const open = () => comparerOf(context.store).open(record) && reveal(context, ".view", "start");
    return html`<button class="run ${record.surface ? "" : "scored"} ${failed ? "failed" : ""}" aria-label=${record.surface ? label : `${label}, ${face}`} title="${label}. ${help}" ?disabled=${lock !== ""}
      @click=${open}>${face}</button>`;
  });
}

export function wall(
  context: Context,
  contest: Contest,
  result: ComparisonResult,
  variants: VariantOnShow[],
): TemplateResult {
  const { store, state } = context;
  const pictured = Math.min(result.seeds, Math.floor(MOST_PICTURED_RUNS / result.variants.length));
  const count = detailOf(state).wholeWall ? pictured : Math.min(pictured, SEEDS_AT_FIRST);
  const locks = new Set(
    variants.map((variant) => lockOn(context, contest, variant, contest.experiment.seed + count - 1)),
  );
  locks.delete("");
  const opening =
    locks.size > 0
      ? `This exercise fixes ${[...locks].join(", ")}, so runs that differ in that do not open.`
      : "Click one to open it.";
  const scored = contest.records.find(
    (record) => record && !record.surface && record.run < MOST_PICTURED_RUNS,
  )?.metrics;
  const shown = scored
    ? `Each shows its ${scored.testLoss === null ? "training" : "test"} ${scored.trainAccuracy === null ? "loss" : "accuracy"}. `
    : "";
  const row = (variant: VariantOnShow) =>
    Array.from({ length: count }, (_, at) =>
      tile(
        context,
        contest,
        result.hasGoal,
        variant,
        at * result.variants.length + variant.index,
        contest.experiment.seed + at,
      ),
    );
  return html`<section class="panel wall" aria-label="Every run">
    <div class="heading">
      <h2>${count < result.seeds ? `The first ${formatCount(count)} seeds` : "Every seed"}<span class="caption">${shown}A cross marks a run
        that ${result.hasGoal ? "missed the goal" : "diverged"}. ${opening}</span></h2>
      ${count < pictured ? html`<button class="chip" title="Shows a plot for every seed." @click=${() => showWholeWall(store)}>Show ${formatCount(pictured)}</button>` : nothing}
    </div>
    ${variants.map(
      (variant) =>
        html`<div role="group" aria-label=${variant.name}><h3>${swatch(variant)}${variant.name}</h3><div class="runs">${row(variant)}</div></div>`,
    )}
  </section>`;
}
