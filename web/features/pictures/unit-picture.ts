import { html, nothing, type TemplateResult } from "lit";
import { unitPictureHeatmap } from "../../../bindings/src/figures/pictures.ts";
import type { Image, UnitAddress, UnitView } from "../../../bindings/src/types/index.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { pixels } from "../../ui/drawing/paint.ts";
import { styled } from "../../ui/styled.ts";
import { select, selectedWeight } from "../inspect/state.ts";
import { afterArrow } from "./arrows.ts";

/** The inspector's large picture of a unit. In the first layer, a click or the arrow keys choose a pixel's weight. */
export function unitPicture(context: Context, { plane }: Shown, view: UnitView & UnitAddress): TemplateResult {
  const { state, palette } = context;
  const { layer, unit, output, pieces } = view;
  const image = plane.image as Image;
  const { width, height } = image;
  const canvas = html`<canvas ${pixels([output, palette], () => unitPictureHeatmap(output, layer, image, palette))}></canvas>`;
  const { input } = selectedWeight(state, plane);
  const choose = (pixel?: number) => pixel === undefined || select(context, { column: 1, unit, input: pixel });
  const click = ({ offsetX, offsetY, currentTarget }: MouseEvent) => {
    const { clientWidth, clientHeight } = currentTarget as Element;
    const along = (share: number, count: number) => Math.max(0, Math.min(count - 1, Math.floor(share * count)));
    choose(along(offsetY / clientHeight, height) * width + along(offsetX / clientWidth, width));
  };
  const shape = { "--wide": width, "--high": height, "--x": input % width, "--y": Math.floor(input / width) };
  const area =
    layer === 0
      ? html`<div class="area" role="application" tabindex="0" aria-label="Its weights as a picture. The arrow keys choose a pixel."
          ${styled(shape)} @click=${click} @keydown=${(event: KeyboardEvent) => choose(afterArrow(event, input, width, width * height))}>
          ${canvas}<i></i>
        </div>`
      : html`<div class="area" role="img" aria-label="The mean of the training pictures that excite it most." ${styled(shape)}>${canvas}</div>`;
  return html`<figure class="field-of-unit of-pictures">
    <div class="fit"><div>${area}</div></div>
    <figcaption>${layer === 0 ? html`Its weights${pieces.length > 1 ? " in piece 1" : nothing}<span>click a pixel</span>` : "What excites it most"}</figcaption>
  </figure>`;
}
