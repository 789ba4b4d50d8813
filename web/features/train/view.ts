import { html, nothing, type TemplateResult } from "lit";
import { classMap } from "lit/directives/class-map.js";
import type { Context } from "../../ui/context.ts";
import { isFilled, slot } from "../../ui/features.ts";
import { notices } from "../../ui/notices.ts";
import { isShown, panel } from "../../ui/part.ts";
import { reveal } from "../../ui/reveal.ts";
import { closeTool, isOpen } from "../../ui/tools.ts";
import { dataPanel, isDataLocked } from "./data-panel.ts";
import { taskLine } from "./first-visit.ts";
import { networkPanel } from "./network-panel.ts";
import { resultPanel } from "./result-panel.ts";
import { pointAt } from "./state.ts";
import { toolbar } from "./toolbar.ts";
import { trainingPanel } from "./training-panel.ts";

/** Escape closes the tool that has the focus, or else the inspector, unless something nearer has a use for the key. */
function onEscape(context: Context, event: KeyboardEvent): void {
  if (event.key !== "Escape" || event.defaultPrevented) return;
  const isTaken = [...context.root.querySelectorAll("dialog, [popover]")].some((one) => one.clientHeight > 0);
  const around = (event.target as Element).closest<HTMLElement>(
    "[data-panel], [data-tool][aria-pressed=true]",
  )?.dataset;
  const name = around?.panel ?? around?.tool ?? "unit";
  if (!isTaken && isOpen(context.state, name) && isShown(context, "inspect")) {
    event.preventDefault();
    closeTool(context, name);
  }
  pointAt(context.store);
}

/** The workbench, where the network is built, stands beside the outcome, which stays in sight. */
export function trainView(context: Context): TemplateResult {
  const [beside, below] = [slot(context, "beside"), slot(context, "below")];
  const data = panel(context, "data", dataPanel);
  const isFolded = isDataLocked(context);
  const hasSide = isFilled(beside) || (data !== nothing && !isFolded);
  const look = classMap({ "has-side": hasSide, inspecting: isFilled(beside), docked: isFilled(below) });
  return html`<div class="view train-view ${look}" @keydown=${(event: KeyboardEvent) => onEscape(context, event)}>
    <div class="workbench">
      <div class="message">${taskLine(context)}${notices(context)}</div>
      ${panel(context, "toolbar", toolbar)}
      <div class="stage">
        ${hasSide ? html`<div class="side">${isFolded ? nothing : data}${beside}</div>` : nothing}
        ${panel(context, "network", networkPanel)}
      </div>
      ${isFilled(below) ? html`<div class="dock">${below}</div>` : nothing}
      ${panel(context, "training", trainingPanel)}${isFolded ? data : nothing}
    </div>
    <div class="outcome" @click=${({ target }: Event) => (target as Element).closest(".views") && reveal(context, ".outcome")}>${panel(context, "result", resultPanel)}${slot(context, "status")}</div>
  </div>`;
}
