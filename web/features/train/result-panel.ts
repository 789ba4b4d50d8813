import { html, nothing, type TemplateResult } from "lit";
import { isTable } from "../../state/worker/flat-table.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { helpButton } from "../../ui/controls.ts";
import type { Topic } from "../../ui/help.ts";
import { isShown, panel } from "../../ui/part.ts";
import { roving } from "../../ui/roving.ts";
import { easel, onEscape, shownWhileDrawing } from "../draw/easel.ts";
import { drawingIn } from "../draw/state.ts";
import { drawTools } from "../draw/tools.ts";
import { outcomesSide, showsImportance } from "../outcomes/state.ts";
import { outcomesPlot, outcomesSwitch } from "../outcomes/view.ts";
import { ownDataViews } from "../own-data/on-demand.ts";
import { pictureViews } from "../pictures/on-demand.ts";
import { predictButton } from "../predict/button.ts";
import { curves } from "./curves.ts";
import { decisionPlot } from "./decision-plot.ts";
import { readout } from "./readout.ts";
import { sliceChoice } from "./slice.ts";

function heading(context: Context, topics: Topic[]): TemplateResult {
  return html`<div class="heading">
    <h2>Result</h2>${panel(context, "readout", readout)}${helpButton(context, "result", topics)}
  </div>`;
}

function pictures(context: Context, shown: Shown | undefined): TemplateResult {
  const hasPlot = shown && isShown(context, "plot");
  const hasOutcomes = hasPlot && isTable(shown.experiment.data);
  const topics: Topic[] = ["plot", "showTest", "curves", "logScale"];
  const plot = (of: Shown) => {
    if (showsImportance(context.state)) return ownDataViews(context.store)?.importanceChart(of);
    if (outcomesSide(context.state, of.plane)) return outcomesPlot(context, of);
    return [decisionPlot(context, of), sliceChoice(context, of.plane)];
  };
  const views = (of: Shown) =>
    html`<div class="views">${outcomesSwitch(context, of.plane)}${predictButton(context, of)}</div>`;
  return html`${heading(context, hasOutcomes ? [...topics, "slice", "outcomes", "importance", "predict"] : topics)}
    <div class="answer">
      ${shown ? panel(context, "curves", () => curves(context, shown)) : nothing}
      ${shown ? panel(context, "plot", () => html`<div class="main">${hasOutcomes ? views(shown) : nothing}${plot(shown)}</div>`) : nothing}
    </div>`;
}

function inPlaceOfPlane(context: Context, shown: Shown): TemplateResult {
  const views = pictureViews(context.store);
  if (!views) return heading(context, ["curves", "logScale"]);
  const { PICTURE_TOPICS, pictureResult, pictureTabs } = views;
  const tabs = html`<div class="views" role="toolbar" aria-label="Views of the result" ${roving()}>${pictureTabs(context, shown)}</div>`;
  return html`${heading(context, [...PICTURE_TOPICS, "curves", "logScale"])}
    <div class="answer">
      ${panel(context, "curves", () => curves(context, shown))}
      ${panel(context, "plot", () => html`<div class="main">${tabs}${pictureResult(context, shown)}</div>`)}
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
