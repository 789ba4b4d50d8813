import type { Product } from "./items.ts";

/** About 300 dots an inch, at the width of a page's text. */
const SCALE = 3;

export async function toPng({ svg, width, height }: NonNullable<Product["figure"]>): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(SCALE * Math.ceil(width), SCALE * Math.ceil(height));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}
