import { html, nothing, type TemplateResult } from "lit";
import { answerName, inkHeatmap, pictureAt, verdictOn } from "../../../bindings/src/figures/pictures.ts";
import { formatCount } from "../../../bindings/src/format.ts";
import type { Image, Wall, WallPicture } from "../../../bindings/src/types/index.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { iconButton } from "../../ui/controls.ts";
import { pixels } from "../../ui/drawing/paint.ts";
import { roving } from "../../ui/roving.ts";
import { type Side, send, showFrom } from "./state.ts";

/** A click on one of them sends it through the network. */
export function wallPictures({ store, palette }: Context, { plane, frame }: Shown, wall: Wall): TemplateResult {
  const image = plane.image as Image;
  const { side = plane.test.count > 0 ? "test" : "train", row: sentRow = 0, strokes } = frame.questions.look?.[0] ?? {};
  const sent = strokes || side !== wall.side ? -1 : wall.pictures.findIndex(({ row }) => row === sentRow);
  const hasShortNames = plane.classes.every((name) => name.length <= 2);
  const one = (picture: WallPicture, index: number) => {
    const { row, actual, predicted } = picture;
    const about = `Picture ${formatCount(row + 1)}: ${verdictOn(plane, picture)}`;
    const isWrong = actual !== predicted;
    const heatmap = () => inkHeatmap(pictureAt(wall.pixels, image, index), image, palette);
    return html`<button aria-pressed=${index === sent} title=${about}
      @click=${() => send(store, wall.side as Side, row)}>
      <canvas role="img" aria-label=${about} ${pixels([wall, palette], heatmap)}></canvas>
      <span><span class="label">${isWrong && !hasShortNames ? nothing : answerName(plane, actual)}</span>${isWrong ? html`<b>→${answerName(plane, predicted)}</b>` : nothing}</span>
    </button>`;
  };
  return html`<div class="pictures" role="group" aria-label="Pictures" ${roving()}>${wall.pictures.map(one)}</div>`;
}

export function wallPager({ store }: Context, { first, matching }: Wall, perPage: number): TemplateResult {
  return html`${iconButton("left", "Earlier pictures", () => showFrom(store, Math.max(0, first - perPage)), first === 0)}
    ${iconButton("right", "Later pictures", () => showFrom(store, first + perPage), first + perPage >= matching)}`;
}
