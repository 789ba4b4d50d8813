import { html, nothing, type TemplateResult } from "lit";
import { isTable } from "../worker/flat-table.ts";
import type { Context, Shown } from "./context.ts";
import { helpButton } from "./controls.ts";
import { curves } from "./curves.ts";
import { decisionPlot } from "./decision-plot.ts";
import type { Topic } from "./help.ts";
import { drawTools } from "./own-data/draw-tools.ts";
import { drawingIn } from "./own-data/drawing.ts";
import { easel, onEscape, shownWhileDrawing } from "./own-data/easel.ts";
import { outcomesPlot, outcomesSwitch } from "./own-data/outcomes.ts";
import { sliceChoice } from "./own-data/slice.ts";
import { isShown, panel } from "./part.ts";

function pictures(context: Context, shown: Shown | undefined): TemplateResult {
  const { outcomesView } = context.state;
  const hasPlot = shown && isShown(context, "plot");
  const hasOutcomes = hasPlot && isTable(shown.experiment.data);
  const topics: Topic[] = ["plot", "showTest", "curves", "logScale"];
  const plot = (of: Shown) =>
    hasOutcomes && outcomesView
      ? outcomesPlot(context, of, outcomesView)
      : [decisionPlot(context, of), sliceChoice(context, of.plane)];
  return html`<div class="heading">
      <h2>Result</h2>
      ${hasOutcomes ? outcomesSwitch(context, shown.plane) : nothing}
      ${helpButton(context, "result", hasOutcomes ? [...topics, "slice", "outcomes"] : topics)}
    </div>
    <div class="answer">
      ${hasPlot ? html`<div class="main">${plot(shown)}</div>` : nothing}
      ${shown ? panel(context, "curves", () => curves(context, shown)) : nothing}
    </div>`;
}

/** Drawing takes the curves' room too. */
function drawingBoard(context: Context, shown: Shown | undefined): TemplateResult | undefined {
  const drawing = drawingIn(context);
  if (!shown || !drawing) return;
  const drawn = shownWhileDrawing(context, drawing, shown);
  return html`${drawTools(context, drawing, drawn.plane)}${easel(context, drawing, drawn)}`;
}

export function resultPanel(context: Context): TemplateResult {
  const { shown } = context.state;
  return html`<section class="panel result" aria-label="Result" @keydown=${(event: KeyboardEvent) => onEscape(context.store, event)}>
    ${drawingBoard(context, shown) ?? pictures(context, shown)}
  </section>`;
}
