import { html, nothing, type TemplateResult } from "lit";
import { isTable } from "../../state/worker/flat-table.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { helpButton } from "../../ui/controls.ts";
import type { Topic } from "../../ui/help.ts";
import { isShown, panel } from "../../ui/part.ts";
import { easel, onEscape, shownWhileDrawing } from "../draw/easel.ts";
import { drawingIn } from "../draw/state.ts";
import { drawTools } from "../draw/tools.ts";
import { importanceChart } from "../outcomes/importance.ts";
import { outcomesSide, showsImportance } from "../outcomes/state.ts";
import { outcomesPlot, outcomesSwitch } from "../outcomes/view.ts";
import { pictureViews } from "../pictures/on-demand.ts";
import { predictButton } from "../predict/view.ts";
import { curves } from "./curves.ts";
import { decisionPlot } from "./decision-plot.ts";
import { sliceChoice } from "./slice.ts";

function pictures(context: Context, shown: Shown | undefined): TemplateResult {
  const hasPlot = shown && isShown(context, "plot");
  const hasOutcomes = hasPlot && isTable(shown.experiment.data);
  const topics: Topic[] = ["plot", "showTest", "curves", "logScale"];
  const plot = (of: Shown) => {
    if (showsImportance(context.state)) return importanceChart(of);
    if (outcomesSide(context.state, of.plane)) return outcomesPlot(context, of);
    return [decisionPlot(context, of), sliceChoice(context, of.plane)];
  };
  return html`<div class="heading">
      <h2>Result</h2>
      ${hasOutcomes ? predictButton(context, shown) : nothing}
      ${helpButton(context, "result", hasOutcomes ? [...topics, "slice", "outcomes", "importance", "predict"] : topics)}
    </div>
    ${hasOutcomes ? outcomesSwitch(context, shown.plane) : nothing}
    <div class="answer">
      ${hasPlot ? html`<div class="main">${plot(shown)}</div>` : nothing}
      ${shown ? panel(context, "curves", () => curves(context, shown)) : nothing}
    </div>`;
}

function inPlaceOfPlane(context: Context, shown: Shown): TemplateResult {
  const views = pictureViews(context.store);
  if (!views) return html`<div class="heading"><h2>Result</h2></div>`;
  const { leavesRoomForCurves, PICTURE_TOPICS, pictureResult, pictureTabs } = views;
  const hasPlot = isShown(context, "plot");
  return html`<div class="heading">
      <h2>Result</h2>
      ${hasPlot ? pictureTabs(context, shown) : nothing}
      ${helpButton(context, "result", [...PICTURE_TOPICS, "curves", "logScale"])}
    </div>
    <div class="answer">
      ${hasPlot ? html`<div class="main">${pictureResult(context, shown)}</div>` : nothing}
      ${!hasPlot || leavesRoomForCurves(context, shown) ? panel(context, "curves", () => curves(context, shown)) : nothing}
    </div>`;
}

/** Drawing takes the curves' room too. */
function drawingBoard(context: Context, shown: Shown | undefined): TemplateResult | undefined {
  const drawing = drawingIn(context);
  if (!shown || !drawing) return;
  const drawn = shownWhileDrawing(context, drawing, shown);
  return html`${drawTools(context, drawing, drawn.plane)}${easel(context, drawing, drawn.plane, (paper) => decisionPlot(context, drawn, paper))}`;
}

export function resultPanel(context: Context): TemplateResult {
  const { shown } = context.state;
  return html`<section class="panel result" aria-label="Result" @keydown=${(event: KeyboardEvent) => onEscape(context.store, event)}>
    ${shown?.plane.image ? inPlaceOfPlane(context, shown) : (drawingBoard(context, shown) ?? pictures(context, shown))}
  </section>`;
}
