import { html, nothing, type TemplateResult } from "lit";
import { symbolPath } from "../../../bindings/src/figures/symbols.ts";
import { classColour } from "../../../bindings/src/figures/theme.ts";
import { capitalized, countOf, formatNumber } from "../../../bindings/src/format.ts";
import type { Plane } from "../../../bindings/src/types/index.ts";
import type { Context } from "../../ui/context.ts";
import { iconButton, slider } from "../../ui/controls.ts";
import { countIn, finishDrawing } from "./easel.ts";
import { type Brush, classesUpTo, valueAt } from "./sketch.ts";
import { changeDrawing, clearDrawing, type Drawing, labelOn, lacksPoints, stepsOf, travel } from "./state.ts";

const BRUSH_HELP: Record<Brush, string> = {
  add: "Click for one point, or drag for a line of them.",
  spray: "Scatters points around the pointer.",
  erase: "Removes the points under the pointer, of any class.",
};

function classChoice({ store, palette, catalog }: Context, drawing: Drawing, plane: Plane): TemplateResult {
  const { brush } = drawing;
  const label = labelOn(plane, drawing);
  const names = classesUpTo(plane.classes, label);
  const choose = (index: number) => changeDrawing(store, { label: index, brush: brush === "erase" ? "add" : brush });
  const isFull = names.length >= catalog.limits.classes || label >= plane.classes.length;
  return html`<div class="chips classes" role="group" aria-label="Class of new points">
    ${names.map(
      (name, index) => html`<button class="chip" aria-pressed=${index === label} aria-label=${name}
        title="New points are of ${name}." @click=${() => choose(index)}>
        <svg class="mark" viewBox="-7 -7 14 14" aria-hidden="true">
          <path d=${symbolPath(index, 4.4)} fill=${classColour(palette, index)} />
        </svg>
      </button>`,
    )}
    ${iconButton("plus", "Add a class", () => choose(names.length), isFull)}
  </div>`;
}

function targetChoice(context: Context, drawing: Drawing, plane: Plane): unknown {
  if (plane.classes.length > 0) return classChoice(context, drawing, plane);
  if (plane.axes.length === 1) return nothing;
  return slider(
    { label: "Value", help: "The number that new points ask the network to predict." },
    {
      value: drawing.level,
      range: { min: 0, max: 1, step: 0.05 },
      text: formatNumber(valueAt(plane.target, drawing.level)),
      set: (level) => changeDrawing(context.store, { level }),
    },
  );
}

/** Takes the place of the result's heading. */
export function drawTools(context: Context, drawing: Drawing, plane: Plane): TemplateResult {
  const { store, state } = context;
  const { past, future } = stepsOf(state, drawing);
  const [finish, finishHelp] = lacksPoints(context)
    ? ["Cancel", "Puts the tools away, and goes back to the earlier data."]
    : ["Done", "Puts the tools away. The points stay, and travel in the link."];
  return html`<div class="heading">
      <h2>Draw <span class="note">${countOf(countIn(plane), "point")}</span></h2>
      ${iconButton("undo", "Undo", () => travel(store, "past"), past.length === 0)}
      ${iconButton("redo", "Redo", () => travel(store, "future"), future.length === 0)}
      <button class="quiet" title="Removes every point, to start from nothing." @click=${() => clearDrawing(store)}>Clear</button>
      <button class="chip primary" title=${finishHelp}
        @click=${(event: Event) => finishDrawing(store, event)}>${finish}</button>
    </div>
    <div class="draw-tools">
      <div class="chips" role="group" aria-label="Tool">
        ${Object.entries(BRUSH_HELP).map(
          ([brush, help]) => html`<button class="chip" aria-pressed=${brush === drawing.brush} title=${help}
            @click=${() => changeDrawing(store, { brush: brush as Brush })}>${capitalized(brush)}</button>`,
        )}
      </div>
      ${targetChoice(context, drawing, plane)}
    </div>`;
}
