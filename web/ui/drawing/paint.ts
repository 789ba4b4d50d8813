import { noChange } from "lit";
import { AsyncDirective, directive, type ElementPart } from "lit/async-directive.js";
import { guard } from "lit/directives/guard.js";
import { ref } from "lit/directives/ref.js";
import type { Heatmap } from "../../../bindings/src/figures/heatmap.ts";
import type { Mark, Size } from "../../../bindings/src/figures/marks.ts";
import { drawMarks, imageOf } from "./canvas.ts";

function sameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

/** Everything that is drawn on the page just now, each as the function that draws it again. */
const drawings = new Set<() => void>();
let magnification = 1;

/** A canvas that a CSS transform enlarges needs that many times the pixels, or it is blurred. */
export function drawMagnified(times: number): void {
  magnification = times;
  for (const draw of drawings) draw();
}

/** A directive on an element whose drawing depends on its size, and on a list of values. */
export abstract class SizedDirective<Target extends Element, Input> extends AsyncDirective {
  #target: Target | undefined;
  #input: Input | undefined;
  #dependencies: readonly unknown[] | undefined;
  #size: Size | undefined;
  readonly #observer = new ResizeObserver(([entry]) => {
    this.#size = entry?.contentRect;
    this.refresh();
  });

  readonly #redraw = () => this.refresh();

  protected abstract draw(target: Target, size: Size, input: Input): void;

  render(_dependencies: readonly unknown[], _input: Input): unknown {
    return noChange;
  }

  override update(part: ElementPart, [dependencies, input]: [readonly unknown[], Input]): unknown {
    this.#input = input;
    if (!this.#target) {
      this.#target = part.element as Target;
      if (this.isConnected) this.reconnected();
    }
    if (!this.#dependencies || !sameItems(dependencies, this.#dependencies)) {
      this.#dependencies = dependencies;
      this.refresh();
    }
    return noChange;
  }

  protected refresh(): void {
    if (!this.#target || !this.#input || !this.#size?.width || !this.#size.height) return;
    this.draw(this.#target, this.#size, this.#input);
  }

  protected override disconnected(): void {
    this.#observer.disconnect();
    drawings.delete(this.#redraw);
    this.#size = undefined;
  }

  protected override reconnected(): void {
    if (this.#target) this.#observer.observe(this.#target);
    drawings.add(this.#redraw);
  }
}

export class Paint extends SizedDirective<HTMLCanvasElement, (size: Size) => Mark[]> {
  protected draw(canvas: HTMLCanvasElement, size: Size, marksAt: (size: Size) => Mark[]): void {
    const width = Math.round(size.width * devicePixelRatio * magnification);
    const height = Math.round(size.height * devicePixelRatio * magnification);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d");
    if (!pen) return;
    pen.save();
    pen.clearRect(0, 0, width, height);
    pen.scale(width / size.width, height / size.height);
    drawMarks(pen, marksAt(size));
    pen.restore();
  }
}

/** `<canvas ${paint([a, b], (size) => marks)}>` is painted whenever a, b or its size changes. CSS must give the size. */
export const paint = directive(Paint);

/** `<canvas ${pixels([a, b], () => heatmap)}>` holds a pixel for each cell. The browser stretches it at little cost. */
export function pixels(dependencies: unknown[], make: () => Heatmap): unknown {
  const fill = (canvas?: Element) => {
    if (!(canvas instanceof HTMLCanvasElement)) return;
    const image = imageOf(make());
    const { width, height } = image;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  };
  return guard(dependencies, () => ref(fill));
}
