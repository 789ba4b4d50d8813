import { noChange } from "lit";
import { Directive, directive, type ElementPart } from "lit/directive.js";
import type { Axis, Plane, Surface } from "../../../bindings/src/types/inspection.ts";
import { sameItems } from "./paint.ts";
import { classColour, type Palette, type Rgb, tint } from "./palette.ts";

// A grid from the core becomes an image here and nowhere else, so no two pictures can be flipped against each other.

const SHADES = 255;
const ramps = new WeakMap<Rgb, Uint32Array>();

/** Whole pixels from neutral to a class's colour, worked out once, since a frame has some 70,000 to fill. */
function rampOf(palette: Palette, index: number): Uint32Array {
  const colour = classColour(palette, index);
  let ramp = ramps.get(colour);
  if (!ramp) {
    const shades = Array.from({ length: SHADES + 1 }, (_, shade) => [...tint(palette, colour, shade / SHADES), 255]);
    ramp = new Uint32Array(Uint8Array.from(shades.flat()).buffer);
    ramps.set(colour, ramp);
  }
  return ramp;
}

const scratch = new Map<number, [ImageData, Uint32Array]>();

/** An image to fill, and its pixels. It is good until the next is asked for. */
function blank(side: number): [ImageData, Uint32Array] {
  let held = scratch.get(side);
  if (!held) {
    const image = new ImageData(side, side);
    held = [image, new Uint32Array(image.data.buffer)];
    scratch.set(side, held);
  }
  return held;
}

/** In full colour where |value| · scale is 1, which it must not exceed. */
function signedImage(values: Float32Array, side: number, palette: Palette, scale: number): ImageData {
  const [image, cells] = blank(side);
  const [negative, positive] = [rampOf(palette, 0), rampOf(palette, 1)];
  for (let at = 0; at < cells.length; at++) {
    const shade = ((values[at] as number) * scale * SHADES) | 0;
    cells[at] = (shade < 0 ? negative[-shade] : positive[shade]) as number;
  }
  return image;
}

export function largestSize(values: ArrayLike<number>): number {
  let largest = 0;
  for (let at = 0; at < values.length; at++) largest = Math.max(largest, Math.abs(values[at] as number));
  return largest;
}

/** A unit's output, in full colour at ±1 or at its largest if that is more, so that a quiet unit looks quiet. */
export function unitImage(values: Float32Array, side: number, palette: Palette): ImageData {
  return signedImage(values, side, palette, 1 / Math.max(1, largestSize(values)));
}

/** Where a target lies in its range, from −1 to 1. */
export function signedShare({ low, high }: Axis, value: number): number {
  return Math.max(-1, Math.min(1, (2 * (value - low)) / (high - low) - 1));
}

/** The network's answer. `strength` below 1 leaves room for points to stand out on it. */
export function surfaceImage(surface: Surface, plane: Plane, palette: Palette, strength: number): ImageData {
  const { side, values, confidence } = surface;
  if (plane.classes.length === 0) {
    const signed = values.map((value) => signedShare(plane.target, value));
    return signedImage(signed, side, palette, Math.sqrt(strength));
  }
  const [image, cells] = blank(side);
  const byClass = plane.classes.map((_, index) => rampOf(palette, index));
  for (let at = 0; at < cells.length; at++) {
    cells[at] = byClass[values[at] as number]?.[(strength * (confidence[at] as number) * SHADES) | 0] ?? 0;
  }
  return image;
}

class Pixels extends Directive {
  #dependencies: readonly unknown[] = [];

  render(_dependencies: readonly unknown[], _make: () => ImageData): unknown {
    return noChange;
  }

  override update(part: ElementPart, [dependencies, make]: [readonly unknown[], () => ImageData]): unknown {
    if (sameItems(dependencies, this.#dependencies)) return noChange;
    this.#dependencies = dependencies;
    const canvas = part.element as HTMLCanvasElement;
    const image = make();
    if (canvas.width !== image.width || canvas.height !== image.height) {
      Object.assign(canvas, { width: image.width, height: image.height });
    }
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    return noChange;
  }
}

/** `<canvas ${pixels([a, b], make)}>` holds one pixel a cell, which the browser stretches smoothly. */
export const pixels = directive(Pixels);
