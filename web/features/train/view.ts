import { html, nothing, type TemplateResult } from "lit";
import { classMap } from "lit/directives/class-map.js";
import type { Context } from "../../ui/context.ts";
import { isFilled, slot } from "../../ui/features.ts";
import { panel } from "../../ui/part.ts";
import { dataPanel } from "./data-panel.ts";
import { networkPanel } from "./network-panel.ts";
import { resultPanel } from "./result-panel.ts";
import { toolbar } from "./toolbar.ts";
import { trainingPanel } from "./training-panel.ts";

export function trainView(context: Context): TemplateResult {
  const [beside, dock] = [slot(context, "beside"), slot(context, "dock")];
  const look = classMap({ inspecting: isFilled(beside), docked: isFilled(dock) });
  return html`<div class="view train-view ${look}">
    ${panel(context, "toolbar", toolbar)}
    <div class="band stage">
      ${panel(context, "data", dataPanel)}${beside}
      ${panel(context, "network", networkPanel)}${panel(context, "result", resultPanel)}
    </div>
    ${slot(context, "below")}
    <div class="band">${panel(context, "training", trainingPanel)}${slot(context, "status")}</div>
    ${isFilled(dock) ? html`<div class="dock">${dock}</div>` : nothing}
  </div>`;
}
