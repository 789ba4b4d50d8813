// The side file of Landscape.
import { html, nothing, type TemplateResult } from "lit";
import { capitalized } from "../../../bindings/src/format.ts";
import type { Landscape } from "../../../bindings/src/types/index.ts";
import { withAxes } from "../../ui/axes.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { paint } from "../../ui/drawing/paint.ts";
import { addFeature, type ToolName } from "../../ui/features.ts";
import { isFree } from "../../ui/part.ts";
import { isOpen, toolPanel } from "../../ui/tools.ts";
import { axisMenus, type Mode, modeChips, raceControls, zoomButtons } from "./controls.ts";
import { networkDot } from "./dot.ts";
import { axesOf, axisTags, contourMarks, lowestMarks, pathMarks, raceMarks } from "./drawing.ts";
import { answersOf, followRun, waitsForPause } from "./maps.ts";
import { fullName, keyOf } from "./parameters.ts";
import { groundText, type Relief, reliefOf, sampleText, sliceText } from "./relief.ts";
import { held, lacksChosenAxes, pickOnDiagram, raceProgress, type View, viewOf } from "./state.ts";
import styles from "./styles.css";

const reliefs = new WeakMap<Landscape, Relief>();

function knownRelief(map: Landscape): Relief {
  if (!reliefs.has(map)) reliefs.set(map, reliefOf(map));
  return reliefs.get(map) as Relief;
}

/** The step of the race that is on show. Racers that flew off have fewer. */
function stepOf({ state }: Context, race?: Landscape): number {
  return Math.floor(raceProgress.of(state) * (race?.steps ?? 0));
}

function plot(context: Context, shown: Shown, view: View, map: Landscape, race?: Landscape): TemplateResult {
  const { state, palette } = context;
  const names =
    view.axes === "path"
      ? ["the path's main direction", "its second direction"]
      : view.axes.map((axis) => fullName(shown, axis));
  const axes = axesOf(map, names);
  const relief = knownRelief(map);
  const step = stepOf(context, race);
  const contours = paint([map, palette], (size) => [
    ...contourMarks(size, map, relief, palette),
    ...lowestMarks(size, axes, relief, palette),
  ]);
  const tracks = paint([map, race, step, !view.race, palette], (size) =>
    view.race ? raceMarks(size, axes, race?.race ?? [], step, palette) : pathMarks(size, axes, map, palette),
  );
  const at = held.of(state)?.at ?? [map.here.x, map.here.y];
  const dot = networkDot(context, axes, at, view.axes !== "path" && isFree(context, "weights"));
  const area = html`<canvas ${contours}></canvas><canvas ${tracks}></canvas>${dot}`;
  return withAxes(axes, "Contours of the training loss. Stronger colour is higher.", area, "group");
}

function notes(context: Context, { plane }: Shown, mode: Mode, map: Landscape, race?: Landscape): string {
  const { store, state } = context;
  const isMoved = held.of(state) !== undefined;
  return [
    lacksChosenAxes(store) && "This network lacks the parameters that were chosen.",
    waitsForPause(store) && `This is epoch ${map.epoch}: pause to draw it again.`,
    mode !== "race" && !isMoved && groundText(map, knownRelief(map)),
    sliceText(map, plane, mode),
    sampleText(map, race, plane),
    mode === "pair" &&
      map.epoch === 0 &&
      `${isFree(context, "weights") ? "Drag the dot, or click" : "Click"} wires and units of the diagram to change the axes.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function landscapePanel(context: Context, shown: Shown, tool: ToolName): TemplateResult {
  const { store } = context;
  const view = viewOf(store);
  const mode = view.axes === "path" ? "path" : view.race ? "race" : "pair";
  const answers = answersOf(store);
  const [map, race] = [answers.map?.landscape, answers.race?.landscape];
  const problem = answers.map?.problem ?? answers.race?.problem;
  const hasNoPath = mode === "path" && shown.frame.metrics.epoch < 1;
  const instead = hasNoPath
    ? "The run has no path until it has trained for an epoch. Press Play."
    : problem
      ? `This cannot be drawn. ${capitalized(problem.replace(/^axes: /, ""))}.`
      : waitsForPause(store) && !map && "This network is too large to map while it trains. Pause to draw it.";
  const body = html`${modeChips(context, mode)}
    <div class="fit" aria-busy=${!map && !instead}><div>${map && plot(context, shown, view, map, race)}</div></div>
    ${view.race ? raceControls(context, view.race.learningRate ?? race?.learningRate, race?.race ?? [], stepOf(context, race)) : nothing}
    ${view.axes === "path" ? nothing : axisMenus(context, shown, view.axes)}
    <p class="note">${instead || (map && notes(context, shown, mode, map, race))}</p>`;
  return toolPanel(context, tool, `landscape of-${mode}`, body, zoomButtons(context, view, map));
}

addFeature({
  styles,
  follow: followRun,
  onSelect({ store }, place) {
    const isPicking = isOpen(store.state, "landscape");
    if (isPicking) pickOnDiagram(store, place);
    return isPicking;
  },
  overDiagram({ store, state, palette }, { frame: { picture } }, layout) {
    const { axes } = isOpen(state, "landscape") ? viewOf(store) : { axes: "path" as const };
    if (axes === "path") return nothing;
    const tags = paint([picture, layout.size, axes.map(keyOf).join(), palette], () =>
      axisTags(axes, picture, layout, palette),
    );
    return html`<canvas class="axis-tags" aria-hidden="true" ${tags}></canvas>`;
  },
});
