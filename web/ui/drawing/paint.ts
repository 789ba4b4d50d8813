import { noChange } from "lit";
import { AsyncDirective, directive, type ElementPart } from "lit/async-directive.js";

export interface Size {
  width: number;
  height: number;
}

/** Draws on a cleared canvas, in CSS pixels. */
export type Painter = (pen: CanvasRenderingContext2D, size: Size) => void;

export function sameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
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
    this.#size = undefined;
  }

  protected override reconnected(): void {
    if (this.#target) this.#observer.observe(this.#target);
  }
}

class Paint extends SizedDirective<HTMLCanvasElement, Painter> {
  protected draw(canvas: HTMLCanvasElement, size: Size, painter: Painter): void {
    const width = Math.round(size.width * devicePixelRatio);
    const height = Math.round(size.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d");
    if (!pen) return;
    pen.save();
    pen.clearRect(0, 0, width, height);
    pen.scale(width / size.width, height / size.height);
    painter(pen, size);
    pen.restore();
  }
}

/** `<canvas ${paint([a, b], painter)}>` is painted whenever a, b or its size changes. CSS must give the size. */
export const paint = directive(Paint);
