import { html, nothing, type TemplateResult } from "lit";
import { markRadius } from "../../../bindings/src/figures/marks.ts";
import { formatCount, formatNumber, formatShare } from "../../../bindings/src/format.ts";
import type { Plane, Surface } from "../../../bindings/src/types/inspection.ts";
import { withAxes } from "../../ui/axes.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { pixels, surfaceImage } from "../../ui/drawing/image.ts";
import { strokeBoundary, strokeCurve } from "../../ui/drawing/lines.ts";
import { drawPoints, markPath, ROUND_MARK } from "../../ui/drawing/marks.ts";
import { paint } from "../../ui/drawing/paint.ts";
import { classColour, css, type Palette } from "../../ui/drawing/palette.ts";
import { plotAxes } from "../../ui/drawing/scales.ts";
import { helpOf } from "../../ui/help.ts";
import { isFree } from "../../ui/part.ts";
import { styled } from "../../ui/styled.ts";
import { probe } from "./probe.ts";
import { showsTestPoints, toggleTestPoints } from "./state.ts";

function summary({ plane, frame: { metrics } }: Shown): string {
  const part = (name: string, count: number, accuracy: number | null, loss: number | null) =>
    `${formatCount(count)} ${name} points, ${accuracy === null ? `loss ${formatNumber(loss)}` : `${formatShare(accuracy)} right`}`;
  const parts = [part("training", plane.train.count, metrics.trainAccuracy, metrics.trainLoss)];
  if (plane.test.count > 0) parts.push(part("test", plane.test.count, metrics.testAccuracy, metrics.testLoss));
  return `The network's answer over ${plane.axes.map(({ name }) => name).join(" and ")}: ${parts.join("; ")}.`;
}

function shading(surface: Surface, plane: Plane, palette: Palette): unknown {
  if (plane.axes.length === 1) return nothing;
  return html`<canvas class="shading" ${pixels([surface, palette], () => surfaceImage(surface, plane, palette, 0.36))}></canvas>`;
}

function answerLine(surface: Surface, plane: Plane, palette: Palette): TemplateResult {
  const line = paint([surface, palette], (pen, size) => {
    pen.strokeStyle = palette.text;
    pen.lineWidth = plane.axes.length === 1 ? 2.2 : 1.5;
    if (plane.axes.length === 1) strokeCurve(pen, size, surface.values, plotAxes(plane)[1]);
    else strokeBoundary(pen, size, surface);
  });
  return html`<canvas class="boundary" ${line}></canvas>`;
}

/** What each unit of a lone hidden layer adds to a fitted curve. With the output's bias, they sum to it. */
function contributions({ palette }: Context, shown: Shown): unknown {
  const { contributions: curves } = shown.frame.picture;
  if (curves.length === 0) return nothing;
  const inspected = shown.frame.questions.unit?.[0];
  const selected = inspected?.layer === 0 ? inspected.unit : undefined;
  const lines = paint([curves, palette], (pen, size) => {
    for (const [unit, values] of curves.entries()) {
      pen.strokeStyle = css(
        classColour(palette, 2 + (unit % 6)),
        selected === undefined || unit === selected ? 0.8 : 0.35,
      );
      pen.lineWidth = unit === selected ? 2.4 : 1.2;
      strokeCurve(pen, size, values, plotAxes(shown.plane)[1]);
    }
  });
  return html`<canvas class="contributions" ${lines}></canvas>`;
}

function dataPoints({ palette, state }: Context, plane: Plane): TemplateResult {
  const showTest = showsTestPoints(state);
  const points = paint([plane, palette, showTest], (pen, size) => {
    const count = plane.train.points.length + plane.test.points.length;
    const radius = markRadius(size.width, count, plane.axes.length);
    if (showTest) drawPoints(pen, size, plane, plane.test.points, palette, { radius: radius - 0.3, hollow: true });
    drawPoints(pen, size, plane, plane.train.points, palette, { radius });
  });
  return html`<canvas class="points" ${points}></canvas>`;
}

function mark(shape: number, colour: string, hollow = false): TemplateResult {
  return html`<svg class="mark" viewBox="-7 -7 14 14" aria-hidden="true">
    <path d=${markPath(shape, 4)} fill=${hollow ? "none" : colour} stroke=${hollow ? colour : "none"} stroke-width="1.4" />
  </svg>`;
}

function legend(context: Context, { plane, frame }: Shown): TemplateResult {
  const { store, state, palette } = context;
  const { classes, target, axes, train, test } = plane;
  const ramp = styled({ "--low": css(classColour(palette, 0)), "--high": css(classColour(palette, 1)) });
  const scale = html`<li class="ramp">${formatNumber(target.low)}<i ${ramp}></i>${formatNumber(target.high)}</li>`;
  const line = html`<li><i class="swatch line"></i>${axes.length === 1 ? "Network" : "Boundary"}</li>`;
  return html`<ul class="legend">
    ${classes.map((name, index) => html`<li title=${name}>${mark(index, css(classColour(palette, index)))}<span>${name}</span></li>`)}
    ${classes.length === 0 && axes.length === 2 ? scale : line}
    ${frame.picture.contributions.length > 0 ? html`<li title="What each hidden unit adds to the curve: its output times its weight."><i class="swatch units"></i>Each unit</li>` : nothing}
    <li class="split">${mark(ROUND_MARK, palette.muted)}${formatCount(train.count)} train</li>
    ${
      test.count > 0
        ? html`<li><button class="quiet" aria-pressed=${showsTestPoints(state)} ?disabled=${!isFree(context, "showTest")} title="${helpOf("showTest")} Click to show or hide them."
            @click=${() => toggleTestPoints(store)}>${mark(ROUND_MARK, palette.muted, true)}${formatCount(test.count)} test</button></li>`
        : nothing
    }
  </ul>`;
}

/** `overlay` lies over the plot's area, and takes its pointer. */
export function decisionPlot(context: Context, shown: Shown, overlay?: unknown): TemplateResult {
  const { plane, frame } = shown;
  const { surface } = frame.picture;
  const layers = [
    shading(surface, plane, context.palette),
    contributions(context, shown),
    dataPoints(context, plane),
    answerLine(surface, plane, context.palette),
    probe(context, shown),
    overlay,
  ];
  return html`<div class="decision">
    <div class="fit"><div>${withAxes(plotAxes(plane), summary(shown), layers)}</div></div>
    ${legend(context, shown)}
  </div>`;
}
