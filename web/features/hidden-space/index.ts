import { html, nothing } from "lit";
import { formatShare } from "../../../bindings/src/format.ts";
import type { SpaceStage } from "../../../bindings/src/types/index.ts";
import { withAxes } from "../../ui/axes.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { select, slider } from "../../ui/controls.ts";
import { paint } from "../../ui/drawing/paint.ts";
import { icon } from "../../ui/icons.ts";
import { addTool, type Tool, toolPanel } from "../../ui/tools.ts";
import { pictureViews } from "../pictures/on-demand.ts";
import { spaceAxes, spaceMarks, spacePoints } from "./drawing.ts";
import { axesOf, chooseAxes, morphSpace, showStage, stageOf } from "./state.ts";
import styles from "./styles.css";

function describe(stage: SpaceStage, index: number, last: number, isProjected: boolean, hasPictures: boolean): string {
  if (index === 0 && hasPictures)
    return `The two directions in which the pixels vary most. They show ${formatShare(stage.explained)} of the variation. Point at a picture to see it.`;
  if (index === 0) return "The training points and a grid, as the network gets them.";
  if (index === last) {
    return stage.boundary === null
      ? "The weighted sums of the output, from which the answer follows."
      : "Across is the output's weighted sum. It can only draw this one straight line; the layers before had to do the rest.";
  }
  if (!isProjected) return "Each point lies at the outputs that it gets from two units.";
  return `The two directions in which the layer's outputs vary most. They show ${formatShare(stage.explained)} of its variation.`;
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
  const words = describe(stage, index, last, units > 2 && !stage.axes[0].startsWith("unit"), !!plane.image);
  const canvas = html`<canvas ${paint([space, at, palette], (size) => spaceMarks(size, space, at, plane, palette))}></canvas>`;
  const area = plane.image
    ? [canvas, pictureViews(store)?.clouds(context, shown, space, spacePoints(space, at))]
    : canvas;
  const tour = () => {
    showStage(store, 0);
    void morphSpace(store, last);
  };
  const body = html`<div class="body">
      <div class="fit"><div>${withAxes(spaceAxes(stage), `${stage.name}. ${words}`, area, plane.image ? "group" : "img")}</div></div>
      <div class="guide">
        <div class="chips">
          ${space.stages.map(
            (
              { name },
              to,
            ) => html`<button class="chip" aria-pressed=${to === index} title="Moves the points to where they are at this stage."
              @click=${() => morphSpace(store, to)}>${name}</button>`,
          )}
        </div>
        ${slider(
          { label: "Stage", help: "Drag to move the points from layer to layer." },
          {
            value: at,
            range: { min: 0, max: last, step: 0.02 },
            text: stage.name,
            set: (moved) => showStage(store, moved),
          },
        )}
        <p class="note">${words}</p>
        ${units > 2 ? axisChoice(context, index - 1, units) : nothing}
        <button class="tour" title="Moves the points through every layer in turn." @click=${tour}>${icon("play")}Morph through all</button>
      </div>
    </div>`;
  return toolPanel(context, tool, "hidden-space", body);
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
