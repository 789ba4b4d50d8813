import { directive } from "lit/directive.js";
import { tickLabels } from "../../../bindings/src/figures/frame.ts";
import { type Chart, chartAxes, chartMarks } from "../../../bindings/src/figures/line-chart.ts";
import { group, type Size } from "../../../bindings/src/figures/marks.ts";
import { Paint } from "./paint.ts";
import type { Palette } from "./palette.ts";

/** Room for the ticks' labels. The style sheet has the same numbers, for `.chart > .over`. */
const MARGIN = { top: 6, right: 12, bottom: 18, left: 38 };
/** How many line charts are redrawn in one refresh of the screen. Any more wait, so that the plots keep their rate. */
const CHARTS_PER_REFRESH = 2;

/** A chart that is already waiting keeps its place, and gets the newer drawing. */
const waiting = new Map<Paint, () => void>();
let drawn = 0;

function drawWaiting(): void {
  for (const [owner, draw] of waiting) {
    if (drawn === CHARTS_PER_REFRESH) return;
    if (drawn++ === 0) requestAnimationFrame(beginRefresh);
    waiting.delete(owner);
    draw();
  }
}

function beginRefresh(): void {
  drawn = 0;
  drawWaiting();
}

const paintInTurn = directive(
  class extends Paint {
    protected override refresh(): void {
      waiting.set(this, () => super.refresh());
      // Text on a canvas makes the browser lay out the page, so it waits until all views have been updated.
      queueMicrotask(drawWaiting);
    }
  },
);

/** `<canvas ${chart([a, b], {…})}>` holds a line chart that is redrawn whenever a, b or its size changes. */
export function chart(dependencies: unknown[], { palette, ...lines }: Chart & { palette: Palette }): unknown {
  return paintInTurn(dependencies, ({ width, height }: Size) => {
    const size = { width: width - MARGIN.left - MARGIN.right, height: height - MARGIN.top - MARGIN.bottom };
    if (size.width <= 0 || size.height <= 0) return [];
    const axes = chartAxes(size, lines);
    const marks = [...tickLabels(size, axes, palette, 3), ...chartMarks(size, lines, axes, palette)];
    return [group([MARGIN.left, MARGIN.top], marks)];
  });
}
