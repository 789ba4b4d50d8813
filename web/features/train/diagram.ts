import { html, nothing, type TemplateResult } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { guard } from "lit/directives/guard.js";
import { lanesAmong, type Place, position, rowCount, widthOf } from "../../../bindings/src/figures/diagram-layout.ts";
import { tileMarks } from "../../../bindings/src/figures/network.ts";
import { pictureNetworkMarks } from "../../../bindings/src/figures/picture-network.ts";
import { answerName, answerText } from "../../../bindings/src/figures/pictures.ts";
import { skipMarks, touches, type Wire, wireAt, wireMarks, wires } from "../../../bindings/src/figures/wires.ts";
import { formatCount, formatNumber } from "../../../bindings/src/format.ts";
import type { PictureColumn } from "../../../bindings/src/types/index.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { iconButton } from "../../ui/controls.ts";
import { paint } from "../../ui/drawing/paint.ts";
import { fittedName } from "../../ui/fitted-name.ts";
import { styled } from "../../ui/styled.ts";
import { unitName } from "../../ui/unit-names.ts";
import { explanation, findingsOnShow } from "../diagnosis/state.ts";
import { select, selectionOf } from "../inspect/state.ts";
import { figures, stepFocus } from "../one-step/figures.ts";
import { stepOf } from "../one-step/state.ts";
import { placePointedAt, pointAt, showUnitsFrom } from "./state.ts";

/** The frame around a tile, which is what pointers, keys and screen readers meet. */
function unitButton(context: Context, shown: Shown, column: number, index: number): TemplateResult {
  const { store, state } = context;
  const { picture } = shown.frame;
  const unit = (picture.columns[column]?.first ?? 0) + index;
  const [x, y] = position(picture, column, index);
  const selected = selectionOf(shown);
  const isSelected = selected?.column === column && selected.unit === unit;
  // Only the first finding flags its units, because the sentence under the plots describes only that one.
  const finding = findingsOnShow(state)
    .slice(0, 1)
    .find(({ layer, units }) => layer === column - 1 && units?.includes(unit));
  const look = classMap({
    output: column === picture.columns.length - 1,
    selected: isSelected,
    flagged: !!finding,
    off: isSelected && !!shown.frame.unit?.without,
  });
  const point = () => pointAt(store, { column, unit });
  const leave = () => pointAt(store);
  return html`<button class="unit ${look}" data-column=${column} aria-label=${column === 0 ? `Input ${unitName(shown, column, unit)}` : unitName(shown, column, unit)}
    aria-description=${finding?.title ?? nothing}
    aria-describedby="tooltip" ${styled({ left: `${100 * x}%`, top: `${100 * y}%` })}
    @pointerenter=${point} @focus=${point} @click=${() => (column === 0 ? point() : select(context, { column, unit }))} @pointerleave=${leave} @blur=${leave}>
    ${column === 0 ? html`<span class="name">${fittedName(shown.plane.features[unit] ?? "", shown.plane.features)}</span>` : nothing}
  </button>`;
}

/** Worked out from the frame at every render, so its numbers move with the run. */
function tooltip(shown: Shown, { column, unit, input, piece = 0 }: Place): unknown {
  const { picture } = shown.frame;
  const drawn = picture.columns[column];
  const index = unit - (drawn?.first ?? 0);
  const parameters = drawn?.units[index];
  const name = unitName(shown, column, unit);
  let [x, y] = position(picture, column, index);
  let lines = [name, parameters?.b.length ? `Bias ${parameters.b.map(formatNumber).join(", ")}` : "No bias"];
  const given = shown.frame.look?.values[column - 1]?.[unit];
  if (given !== undefined) lines[1] = `Gives ${formatNumber(given)}. ${lines[1]}`;
  if (column === 0) lines = [`Input ${name}`];
  if (input !== undefined) {
    const from = input - (picture.columns[column - 1]?.first ?? 0);
    const [x0, y0] = position(picture, column - 1, from);
    [x, y] = [(x + x0) / 2, (y + y0) / 2];
    lines = [`${unitName(shown, column - 1, input)} → ${name}`, `Weight ${formatNumber(parameters?.w[piece]?.[from])}`];
  }
  const style = styled({ left: `${100 * x}%`, top: `${100 * y}%`, "--share": x.toFixed(2) });
  return html`<div id="tooltip" class="tooltip ${y < 0.3 ? "below" : ""}" role="tooltip" ${style}>
    <span>${lines[0]}</span><b>${lines[1]}</b>
  </div>`;
}

/** For a screen reader, what the canvas shows of the picture that is sent through the network. */
function lookSummary({ plane, frame: { look } }: Shown): unknown {
  if (!look) return nothing;
  const given = look.target === null ? "your drawing" : `a picture labelled ${answerName(plane, look.target)}`;
  return html`<span role="img" aria-label="For ${given}, the network says ${answerText(plane, look)}."></span>`;
}

export function diagram(context: Context, shown: Shown): TemplateResult {
  const { store, state, palette } = context;
  const { picture, look } = shown.frame;
  const pointedAt = placePointedAt(state);
  const { stage } = stepOf(state);
  const selected = selectionOf(shown);
  const drawing = paint([picture, palette, pointedAt, stage], (size) => {
    if (look)
      return pictureNetworkMarks(
        { size, picture, plane: shown.plane, look, theme: palette },
        pointedAt ?? (shown.frame.explainStep && selected),
      );
    const isLit = pointedAt ? (wire: Wire) => touches(wire, pointedAt) : stepFocus(shown, stage);
    const behind = wireMarks(wires(picture, size), palette, isLit, shown.frame.explainStep && selected);
    return [...behind, ...skipMarks(picture, size, palette), ...tileMarks(size, picture, shown.plane, palette)];
  });
  const marks = [
    selected?.column,
    selected?.unit,
    !!shown.frame.unit?.without,
    picture.columns.map(({ first }) => first),
  ];
  const buttons = guard([shown.plane, state.findings, explanation.of(state), state.hidden, marks.join()], () =>
    picture.columns.map(({ count }, column) =>
      Array.from({ length: count }, (_, index) => unitButton(context, shown, column, index)),
    ),
  );
  const pointAtWire = (event: PointerEvent) => {
    if (look) return;
    const { clientWidth: width, clientHeight: height } = event.target as HTMLElement;
    pointAt(store, wireAt(wires(picture, { width, height }), event.offsetX, event.offsetY));
  };
  const leave = () => pointAt(store);
  const selectWire = () => {
    const wire = placePointedAt(store.state);
    if (wire) select(context, wire);
  };
  const across = picture.columns.length;
  const grid = {
    "--rows": rowCount(picture),
    "--across": across,
    "--lanes": lanesAmong(across),
    "--outputs": shown.plane.outputs,
  };
  return html`<div class="diagram ${look ? "of-pictures" : ""}" ${styled(grid)}
    @keydown=${(event: KeyboardEvent) => event.key === "Escape" && leave()}><div>
    <canvas class="wires" aria-hidden="true" ${drawing} @pointermove=${pointAtWire} @pointerdown=${pointAtWire}
      @click=${selectWire}
      @pointerleave=${(event: PointerEvent) => event.pointerType === "touch" || leave()}></canvas>
    ${lookSummary(shown)}${buttons}${figures(context, shown)}
    ${pointedAt ? tooltip(shown, pointedAt) : nothing}
  </div></div>`;
}

/** Under each column that is too wide to show whole: which units are on show, and the way to the others. */
export function pagers({ store }: Context, shown: Shown): unknown {
  const { columns } = shown.frame.picture;
  // The pixels of a picture are not drawn as units.
  const isWhole = ({ count }: PictureColumn, column: number) =>
    count === 0 || count === widthOf(shown.experiment, shown.plane, column);
  if (columns.every(isWhole)) return nothing;
  const pager = (drawn: PictureColumn, column: number) => {
    const { first, count } = drawn;
    const width = widthOf(shown.experiment, shown.plane, column);
    if (isWhole(drawn, column)) return html`<div></div>`;
    const move = (by: number) => () => showUnitsFrom(store, column, Math.max(0, first + by));
    const name = column === 0 ? "the inputs" : column === columns.length - 1 ? "the output" : `layer ${column}`;
    return html`<div class="pager">
      <span>${first + 1}–${first + count} of ${formatCount(width)}</span>
      <div>${iconButton("up", `Earlier units of ${name}`, move(-count), first === 0)}
      ${iconButton("down", `Later units of ${name}`, move(count), first + count === width)}</div>
    </div>`;
  };
  return html`<div class="row">${columns.map(pager)}</div>`;
}
