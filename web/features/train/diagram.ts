import { html, nothing, type TemplateResult } from "lit";
import { directive } from "lit/directive.js";
import { classMap } from "lit/directives/class-map.js";
import { guard } from "lit/directives/guard.js";
import { type Layout, layOut, type Place } from "../../../bindings/src/figures/diagram-layout.ts";
import type { Mark, Size } from "../../../bindings/src/figures/marks.ts";
import { tileMarks } from "../../../bindings/src/figures/tiles.ts";
import {
  bandMarks,
  skipMarks,
  touches,
  type Wire,
  weightLabels,
  wireAt,
  wireMarks,
  wires,
} from "../../../bindings/src/figures/wires.ts";
import type { Finding } from "../../../bindings/src/types/index.ts";
import type { Store } from "../../state/store.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { paint, SizedDirective } from "../../ui/drawing/paint.ts";
import { features as allFeatures } from "../../ui/features.ts";
import { fittedName } from "../../ui/fitted-name.ts";
import { roving } from "../../ui/roving.ts";
import { styled } from "../../ui/styled.ts";
import { unitName } from "../../ui/unit-names.ts";
import { findingsOnShow } from "../diagnosis/state.ts";
import { select, selectionOf } from "../inspect/state.ts";
import { figures, stepFocus } from "../one-step/figures.ts";
import { stepOf } from "../one-step/state.ts";
import { pictureViews } from "../pictures/on-demand.ts";
import { diagramLeaders, showsNotes } from "./first-visit.ts";
import { diagramRoom, placePointedAt, pointAt } from "./state.ts";
import { tileBox } from "./tile-box.ts";
import { tooltip } from "./tooltip.ts";

/** Keeps the diagram's room in the state. The style sheet says whether the result stands beside it. */
const measured = directive(
  class extends SizedDirective<Element, Store> {
    protected draw(element: Element, { width, height }: Size, store: Store): void {
      const isBeside = getComputedStyle(element).getPropertyValue("--beside") !== "";
      diagramRoom.set(store, { width, height, isBeside });
    }
  },
);

/** The frames around the tiles, which are what pointers, keys and screen readers meet. */
function unitButtons(shown: Shown, layout: Layout, finding?: Finding): unknown {
  const selected = selectionOf(shown);
  const { features } = shown.plane;
  return layout.columns.map(({ centres, side, isBlock, left }, column) =>
    centres.map(([x], unit) => {
      const isSelected = selected?.column === column && selected.unit === unit;
      const flagged = finding?.layer === column - 1 && !!finding.units?.includes(unit);
      const isOutput = column === layout.columns.length - 1;
      const look = classMap({
        output: isOutput,
        outlet: isOutput && layout.isJoined && centres.length === 1,
        tiny: side < 16,
        selected: isSelected,
        flagged,
        off: isSelected && !!shown.frame.unit?.without,
      });
      const name = html`<span class="name" ${styled({ "max-width": `${x - left - side / 2 - 4}px` })}>${fittedName(features[unit] ?? "", features)}</span>`;
      return html`<button class="unit ${look}" data-column=${column} data-unit=${unit} aria-describedby="tooltip"
        aria-label="${column === 0 ? "Input " : ""}${unitName(shown, column, unit)}" aria-description=${flagged ? finding?.title : nothing}
        ${styled(tileBox(layout, column, unit))}>${column === 0 && !isBlock ? name : nothing}</button>`;
    }),
  );
}

function marksOf({ store, state, palette }: Context, shown: Shown, layout: Layout): Mark[] {
  const { plane, frame } = shown;
  const { picture, look } = frame;
  const pointedAt = placePointedAt(state);
  const followed = frame.explainStep && selectionOf(shown);
  if (look)
    return (
      pictureViews(store)?.pictureNetworkMarks(
        { layout, picture, plane, look, theme: palette },
        pointedAt ?? followed,
      ) ?? []
    );
  const isLit = pointedAt ? (wire: Wire) => touches(wire, pointedAt) : stepFocus(shown, stepOf(state).stage);
  const lines = wires(picture, layout, pointedAt ?? followed);
  return [
    ...bandMarks(layout, palette),
    ...wireMarks(lines, palette, isLit, followed),
    ...skipMarks(picture, layout, palette),
    ...tileMarks(layout, picture, plane, palette),
    ...weightLabels(lines, layout, palette, isLit),
  ];
}

function placeOf({ target }: Event): Place | undefined {
  const { column, unit } = (target as Element).closest<HTMLElement>(".unit")?.dataset ?? {};
  return column ? { column: Number(column), unit: Number(unit) } : undefined;
}

function drawing(context: Context, shown: Shown, layout: Layout): TemplateResult {
  const { store, state, palette } = context;
  const { picture, look } = shown.frame;
  const pointedAt = placePointedAt(state);
  const selected = selectionOf(shown);
  // Only the first finding flags its units, because the sentence under the plots describes only that one.
  const [first] = findingsOnShow(state);
  const finding = first?.units?.length ? first : undefined;
  const marks = [selected?.column, selected?.unit, !!shown.frame.unit?.without, layout.isJoined];
  const buttons = guard([shown.plane, layout.size, finding, marks.join()], () => unitButtons(shown, layout, finding));
  const pointAtWire = ({ offsetX, offsetY }: PointerEvent) =>
    look || pointAt(store, wireAt(wires(picture, layout), offsetX, offsetY));
  // Not the wire that is pointed at, which is forgotten as the press takes the focus from a unit.
  const selectWire = ({ offsetX, offsetY }: MouseEvent) => {
    const wire = !look && wireAt(wires(picture, layout), offsetX, offsetY);
    if (wire) select(context, wire);
  };
  const point = (event: Event) => pointAt(store, placeOf(event));
  const leave = () => pointAt(store);
  const click = (event: Event) => {
    const place = placeOf(event);
    if (place?.column) select(context, place);
    else point(event);
  };
  const ofPictures = look && pictureViews(store);
  const dependencies = [picture, ofPictures, layout.size, layout.isJoined, palette, pointedAt, stepOf(state).stage];
  return html`<canvas class="wires" aria-hidden="true" ${paint(dependencies, () => marksOf(context, shown, layout))}
      @pointermove=${pointAtWire} @pointerdown=${pointAtWire} @click=${selectWire}
      @pointerleave=${(event: PointerEvent) => event.pointerType === "touch" || leave()}></canvas>
    ${ofPictures?.lookSummary(shown)}
    <div role="toolbar" aria-label="Units" ${roving("columns")} @pointerover=${point} @pointerout=${leave} @click=${click}
      @focusin=${(event: Event) => (event.target as Element).matches(":focus-visible") && point(event)} @focusout=${leave}>${buttons}</div>
    ${allFeatures.map(({ overDiagram }) => overDiagram?.(context, shown, layout))}
    ${figures(context, shown, layout)}${showsNotes(context) ? diagramLeaders(layout, wires(picture, layout)) : nothing}
    ${pointedAt ? tooltip(shown, layout, pointedAt) : nothing}`;
}

export function diagram(context: Context, shown: Shown): TemplateResult {
  const { plane, frame } = shown;
  const room = diagramRoom.of(context.state);
  const layout = room && layOut(frame.picture, plane, room, room.isBeside);
  return html`<div class="diagram ${frame.look ? "of-pictures" : ""}" ${measured([], context.store)}>
    ${layout ? drawing(context, shown, layout) : nothing}
  </div>`;
}
