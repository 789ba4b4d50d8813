import { html, nothing, type TemplateResult } from "lit";
import { answerMark, curveMark, dataMarks, shading } from "../../../bindings/src/figures/decision.ts";
import { plotAxes } from "../../../bindings/src/figures/scales.ts";
import { CIRCLE, symbolPath } from "../../../bindings/src/figures/symbols.ts";
import { classColour } from "../../../bindings/src/figures/theme.ts";
import { unitColour } from "../../../bindings/src/figures/tiles.ts";
import { formatCount, formatNumber, formatShare } from "../../../bindings/src/format.ts";
import { withAxes } from "../../ui/axes.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { paint, pixels } from "../../ui/drawing/paint.ts";
import { helpOf } from "../../ui/help.ts";
import { isFree } from "../../ui/part.ts";
import { pointable } from "../../ui/pointing.ts";
import { styled } from "../../ui/styled.ts";
import { boundaryLeader, boundaryNote } from "./first-visit.ts";
import { largeUnit } from "./large-unit.ts";
import { probe } from "./probe.ts";
import { showsTestPoints, toggleTestPoints } from "./state.ts";

function summary({ plane, frame: { metrics } }: Shown): string {
  const part = (name: string, count: number, accuracy: number | null, loss: number | null) =>
    `${formatCount(count)} ${name} points, ${accuracy === null ? `loss ${formatNumber(loss)}` : `${formatShare(accuracy)} right`}`;
  const parts = [part("training", plane.train.count, metrics.trainAccuracy, metrics.trainLoss)];
  if (plane.test.count > 0) parts.push(part("test", plane.test.count, metrics.testAccuracy, metrics.testLoss));
  return `The network's answer over ${plane.axes.map(({ name }) => name).join(" and ")}: ${parts.join("; ")}.`;
}

/** What each unit of a lone hidden layer adds to a fitted curve. With the output's bias, they sum to it. */
function contributions({ palette }: Context, shown: Shown): unknown {
  const { contributions: curves } = shown.frame.picture;
  if (curves.length === 0) return nothing;
  const inspected = shown.frame.questions.unit?.[0];
  const selected = inspected?.layer === 0 ? inspected.unit : undefined;
  const styleOf = (unit: number) => ({
    stroke: unitColour(palette, unit),
    opacity: selected === undefined || unit === selected ? 0.8 : 0.35,
    width: unit === selected ? 2.4 : 1.2,
  });
  const lines = paint([curves, palette], (size) =>
    curves.map((values, unit) => curveMark(size, values, plotAxes(shown.plane)[1], styleOf(unit))),
  );
  return html`<canvas class="contributions" ${lines}></canvas>`;
}

function mark(shape: number, colour: string, hollow = false): TemplateResult {
  return html`<svg class="mark" viewBox="-7 -7 14 14" aria-hidden="true">
    <path d=${symbolPath(shape, 4)} fill=${hollow ? "none" : colour} stroke=${hollow ? colour : "none"} stroke-width="1.4" />
  </svg>`;
}

function legend(context: Context, { plane, frame }: Shown): TemplateResult {
  const { store, state, palette } = context;
  const { classes, target, axes, train, test } = plane;
  const ramp = styled({ "--low": classColour(palette, 0), "--high": classColour(palette, 1) });
  const scale = html`<li class="ramp">${formatNumber(target.low)}<i ${ramp}></i>${formatNumber(target.high)}</li>`;
  const line = html`<li><i class="swatch line"></i>${axes.length === 1 ? "Network" : "Boundary"}</li>`;
  return html`<ul class="legend">
    ${classes.map((name, index) => html`<li title=${name}>${mark(index, classColour(palette, index))}<span>${name}</span></li>`)}
    ${classes.length === 0 && axes.length === 2 ? scale : line}
    ${frame.picture.contributions.length > 0 ? html`<li title="What each hidden unit adds to the curve: its output times its weight."><i class="swatch units"></i>Each unit</li>` : nothing}
    <li class="split">${mark(CIRCLE, palette.muted)}${formatCount(train.count)} train</li>
    ${
      test.count > 0
        ? pointable(
            context,
            ["showTest"],
            html`<li><button class="quiet" aria-pressed=${showsTestPoints(state)} ?disabled=${!isFree(context, "showTest")} title="${helpOf("showTest")} Click to show or hide them."
            @click=${() => toggleTestPoints(store)}>${mark(CIRCLE, palette.muted, true)}${formatCount(test.count)} test</button></li>`,
          )
        : nothing
    }
  </ul>`;
}

/** `overlay` lies over the plot's area, and takes its pointer. */
export function decisionPlot(context: Context, shown: Shown, overlay?: unknown): TemplateResult {
  const { plane, frame } = shown;
  const { surface } = frame.picture;
  const { palette, state } = context;
  const showTest = showsTestPoints(state);
  // Each layer has its own canvas, so that the points are not redrawn in every frame.
  const heatmap = pixels([surface, palette], () => shading(surface, plane, palette));
  const points = paint([plane, palette, showTest], (size) => dataMarks(size, plane, palette, showTest));
  const answer = paint([surface, palette], (size) => [answerMark(size, surface, plane, palette)]);
  const layers = [
    plane.axes.length === 2 ? html`<canvas class="shading" ${heatmap}></canvas>` : nothing,
    contributions(context, shown),
    html`<canvas class="points" ${points}></canvas><canvas class="boundary" ${answer}></canvas>`,
    overlay ? nothing : boundaryLeader(context, shown),
    largeUnit(context, shown),
    probe(context, shown),
    overlay,
  ];
  return html`<div class="decision">
    <div class="fit"><div>${withAxes(plotAxes(plane), summary(shown), layers)}</div></div>
    <div class="margin">${overlay ? nothing : boundaryNote(context, shown)}${legend(context, shown)}</div>
  </div>`;
}
