import { html, nothing } from "lit";
import { formatShare } from "../../../bindings/src/format.ts";
import type { Plane, SpaceStage } from "../../../bindings/src/types/index.ts";
import { withAxes } from "../../ui/axes.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { select, slider } from "../../ui/controls.ts";
import { paint } from "../../ui/drawing/paint.ts";
import { icon } from "../../ui/icons.ts";
import { roving } from "../../ui/roving.ts";
import { addTool, type Tool, toolPanel } from "../../ui/tools.ts";
import { rowName } from "../../ui/unit-names.ts";
import { pictureViews } from "../pictures/on-demand.ts";
import { spaceAxes, spaceMarks, spacePoints } from "./drawing.ts";
import { axesOf, chooseAxes, morphSpace, showStage, stageOf } from "./state.ts";
import styles from "./styles.css";

/** More hidden layers than this go by their numbers alone. */
const MOST_NAMED = 3;

function describe({ axes, explained }: SpaceStage, index: number, last: number, plane: Plane): string {
  const values = index === last ? "output's weighted sums" : index === 0 ? "pixels" : "layer's outputs";
  if (axes[0].startsWith("component") && (index > 0 || plane.image))
    return `The first two principal components: the directions in which the ${values} vary most. They hold ${formatShare(explained)} of the variance.`;
  if (index === 0) return "The training points and a grid, as the network gets them.";
  if (index === last) return "Across is the output's weighted sum, from which the answer follows.";
  return `Each ${rowName(plane)} lies at the outputs that it gets from ${axes[1] ? "two units" : "the one unit"}.`;
}

function describeLine({ separation }: SpaceStage, plane: Plane): string {
  if (!separation) return "";
  if (separation.lines.length === 0) return "The output's decision boundary does not cross this view.";
  if (separation.isExact)
    return "The output can only cut along straight lines, drawn solid here. The layers before must do the rest.";
  return `The dashes are the decision boundary, with all that is not shown held at its mean. That puts ${formatShare(separation.agreement)} of the ${rowName(plane)}s on the side of their answer.`;
}

function axisChoice({ store, state }: Context, layer: number, units: number): unknown {
  const chosen = axesOf(state)[layer];
  const choices = (axis: 0 | 1) => [
    { name: "", label: `Component ${axis + 1}` },
    ...Array.from({ length: units }, (_, unit) => ({ name: String(unit), label: `Unit ${unit + 1}` })),
  ];
  const choose = (axis: 0 | 1) => (name: string) => {
    const other = chosen?.[1 - axis] ?? (Number(name) + 1) % units;
    chooseAxes(store, layer, name === "" ? null : axis === 0 ? [Number(name), other] : [other, Number(name)]);
  };
  const help = "One unit's output, or a principal component of the whole layer.";
  return html`<div class="fields">
    ${select({ label: "Across", help }, choices(0), String(chosen?.[0] ?? ""), choose(0))}
    ${select({ label: "Up", help }, choices(1), String(chosen?.[1] ?? ""), choose(1))}
  </div>`;
}

function hiddenSpace(context: Context, shown: Shown): unknown {
  const { plane, experiment } = shown;
  const space = shown.frame.hiddenSpace;
  if (!space) return nothing;
  const { store, state, palette } = context;
  const last = space.stages.length - 1;
  const at = Math.min(stageOf(state), last);
  const index = Math.round(at);
  const stage = space.stages[index] as SpaceStage;
  const units = experiment.layers[index - 1]?.units ?? 0;
  const words = `${describe(stage, index, last, plane)} ${describeLine(stage, plane)}`;
  const canvas = html`<canvas ${paint([space, at, palette], (size) => spaceMarks(size, space, at, plane, palette))}></canvas>`;
  const area = plane.image
    ? [canvas, pictureViews(store)?.clouds(context, shown, space, spacePoints(space, at))]
    : canvas;
  const tour = () => {
    showStage(store, 0);
    void morphSpace(store, last);
  };
  const chip = ({ name }: SpaceStage, to: number) =>
    html`<button class="chip" aria-pressed=${to === index} aria-label=${name} title="Shows the data as it is at this stage."
      @click=${() => morphSpace(store, to)}>${last - 1 > MOST_NAMED && to > 0 && to < last ? to : name}</button>`;
  const body = html`
    <div class="fit"><div>${withAxes(spaceAxes(stage), `${stage.name}. ${words}`, area, plane.image ? "group" : "img")}</div></div>
    <div class="chips" role="toolbar" aria-label="Stages" ${roving()}>${space.stages.map(chip)}</div>
    ${slider(
      { label: "Stage", help: "Drag to move the data from layer to layer." },
      {
        value: at,
        range: { min: 0, max: last, step: 0.02 },
        text: stage.name,
        set: (moved) => showStage(store, moved),
      },
    )}
    <div class="guide">${units > 2 ? axisChoice(context, index - 1, units) : nothing}<p class="note">${words}</p></div>`;
  const morph = html`<button class="chip" title="Moves the data through every layer in turn." @click=${tour}>${icon("play")}Morph through all</button>`;
  return toolPanel(context, tool, "hidden-space", body, morph);
}

const tool: Tool = {
  name: "space",
  label: "Hidden space",
  help: "The data as each layer has moved it, until a straight line can do the job.",
  slot: "beside",
  styles,
  questions: (state) => ({ hiddenSpace: [{ axes: axesOf(state) }] }),
  render: hiddenSpace,
};

addTool(tool);
