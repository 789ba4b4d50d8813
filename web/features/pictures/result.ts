// What the Result panel shows of pictures, in place of the plane.

import { html, nothing, type TemplateResult } from "lit";
import { answerName, unitPictureHeatmap, wallSummary } from "../../../bindings/src/figures/pictures.ts";
import { countOf } from "../../../bindings/src/format.ts";
import type { Image, Outcomes, Wall } from "../../../bindings/src/types/index.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { pixels } from "../../ui/drawing/paint.ts";
import { helpOf, labelOf, type Topic } from "../../ui/help.ts";
import { roving } from "../../ui/roving.ts";
import { isOpen } from "../../ui/tools.ts";
import { confusionMatrix } from "../outcomes/view.ts";
import { enlarged } from "../train/large-unit.ts";
import { pad } from "./pad.ts";
import { cellOf, IN_CELL, ON_WALL, type Side, showCell, showSide, showTab, sideOf, type Tab, tabOf } from "./state.ts";
import { wallPager, wallPictures } from "./wall.ts";

const TOPICS = { wall: "wall", confusion: "confusion", draw: "drawPicture" } as const satisfies Record<Tab, Topic>;
export const PICTURE_TOPICS: Topic[] = [...Object.values(TOPICS), "evidence", "sample"];

function tabOnShow({ state }: Context, { plane }: Shown): Tab {
  return tabOf(state) === "confusion" && plane.classes.length === 0 ? "wall" : tabOf(state);
}

export function pictureTabs(context: Context, shown: Shown): unknown {
  const tabs: Tab[] = shown.plane.classes.length > 0 ? ["wall", "confusion", "draw"] : ["wall", "draw"];
  return tabs.map(
    (tab) => html`<button class="chip" aria-pressed=${tab === tabOnShow(context, shown)} title=${helpOf(TOPICS[tab])}
      @click=${() => showTab(context.store, tab)}>${labelOf(TOPICS[tab])}</button>`,
  );
}

function sideButtons({ store, state }: Context, { plane }: Shown): unknown {
  if (plane.test.count === 0 || isOpen(state, "step")) return nothing;
  const button = (side: Side, help: string) =>
    html`<button class="chip" aria-pressed=${side === sideOf(state, plane)} title=${help}
      @click=${() => showSide(store, side)}>${side}</button>`;
  return [button("train", "The pictures it learns from."), button("test", "The pictures it has never seen.")];
}

function wallView(context: Context, shown: Shown, wall: Wall): TemplateResult {
  const off = shown.frame.questions.wall?.[0].off?.[0];
  return html`<div class="picture-wall">${wallPictures(context, shown, wall)}</div>
    <div class="verdict">
      <p class="note" title=${helpOf("wall")}>${wallSummary(shown.plane, wall)}${off ? `, without layer ${off.layer + 1}, unit ${off.unit + 1}` : ""}</p>
      ${sideButtons(context, shown)}${wallPager(context, wall, ON_WALL)}
    </div>`;
}

function confusionView(context: Context, shown: Shown, wall: Wall, outcomes: Outcomes): TemplateResult {
  const { store, state } = context;
  const { plane, frame } = shown;
  const chosen = cellOf(state, plane);
  const face = (count: string, about: string, actual: number, predicted: number) => {
    const isChosen = chosen?.[0] === actual && chosen[1] === predicted;
    return html`<button aria-pressed=${isChosen} aria-label=${about}
      @click=${() => showCell(store, [actual, predicted])}>${count}</button>`;
  };
  const { actual, predicted = 0 } = frame.questions.wall?.[0] ?? {};
  const caption =
    actual === undefined
      ? "Click a cell to see its pictures."
      : `${countOf(wall.matching, "picture")} of “${answerName(plane, actual)}”, ${actual === predicted ? "read rightly" : `taken for “${answerName(plane, predicted)}”`}`;
  return html`<div class="matrix" ${roving()}>${confusionMatrix(context, plane, outcomes, face)}</div>
    <div class="picture-wall one-row">${wallPictures(context, shown, wall)}</div>
    <div class="verdict">
      <p class="note" role="status" aria-live=${state.playing ? "off" : "polite"}>${caption}</p>
      ${sideButtons(context, shown)}${wallPager(context, wall, IN_CELL)}
    </div>`;
}

/** The picture of the unit that is pointed at. */
function largePicture(context: Context, shown: Shown): unknown {
  const large = enlarged(context, shown);
  if (!large) return nothing;
  const { column, name, values } = large;
  const draw = () => unitPictureHeatmap(values, column - 1, shown.plane.image as Image, context.palette);
  return html`<figure class="large-picture">
    <canvas ${pixels([values, context.palette], draw)}></canvas>
    <figcaption>${name}: ${column === 1 ? "its weights" : "what excites it most"}</figcaption>
  </figure>`;
}

export function pictureResult(context: Context, shown: Shown): TemplateResult {
  const { wall, outcomes } = shown.frame;
  const tab = tabOnShow(context, shown);
  const view = () => {
    if (tab === "draw") return pad(context, shown);
    // Until the next frame comes, this one has the answers for the tab before.
    if (!wall || (tab === "confusion") !== !!outcomes) return nothing;
    return outcomes ? confusionView(context, shown, wall, outcomes) : wallView(context, shown, wall);
  };
  return html`<div class="outcomes of-pictures">${view()}${largePicture(context, shown)}</div>`;
}
