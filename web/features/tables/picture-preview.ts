import { html, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import type { TableOutline } from "../../../bindings/src/tables/types.ts";
import type { TableData } from "../../../bindings/src/types/index.ts";

type Shape = Pick<TableData, "inputNames"> & { image?: Partial<TableData["image"]> };

function figures(
  { columns, preview }: TableOutline,
  { image: { width = 1, height = 1 } = {}, inputNames = [] }: Shape,
) {
  const placeOf = new Map(columns.map(({ name }, at) => [name, at]));
  const label = columns.findIndex(({ role }) => role === "target");
  const pictures = preview.map((row) => inputNames.map((name) => Number(row[placeOf.get(name) ?? 0])));
  const white = Math.max(1, ...pictures.map((picture) => Math.max(...picture)));
  return pictures.map((picture, at) => {
    const greys = picture.flatMap((value) => [...Array(3).fill((255 * value) / white), 255]);
    const image = new ImageData(Uint8ClampedArray.from(greys), width);
    const fill = (canvas?: Element) => (canvas as HTMLCanvasElement)?.getContext("2d")?.putImageData(image, 0, 0);
    return html`<figure>
      <canvas width=${width} height=${height} ${ref(fill)}></canvas>
      <figcaption>${preview[at]?.[label]}</figcaption>
    </figure>`;
  });
}

/** The first pictures of a file with their labels, in place of its cells. */
export function picturePreview(outline: TableOutline, data: Shape): TemplateResult {
  return html`<div class="first-pictures" role="group" aria-label="The first pictures, with their labels">
    ${guard([outline], () => figures(outline, data))}
  </div>`;
}
