import { html, nothing, type TemplateResult } from "lit";
import { Slice } from "../state/slice.ts";
import type { State } from "../state/state.ts";
import type { Store } from "../state/store.ts";
import { styled } from "./styled.ts";

/** Where the pointer is along the charts, from 0 to 1. They share it, so that all are read at the same epoch. */
const chartPointer = new Slice<number | undefined>(undefined);

export const pointerAlongCharts = (state: State) => chartPointer.of(state);
export const pointAlongCharts = (store: Store, share?: number) => chartPointer.set(store, share);

export interface ChartBox {
  summary: string;
  /** The `chart` directive. */
  lines: unknown;
  /** Where the pointer is along the epochs, from 0 to 1, and who is told when it moves. */
  pointer?: number;
  onPointer?(share: number | undefined): void;
  /** Lies over the area that the lines are drawn in. */
  overlay?: unknown;
}

export function chartBox({ summary, lines, pointer, onPointer, overlay }: ChartBox): TemplateResult {
  const report = (event: PointerEvent) => {
    const { left, width } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    onPointer?.(Math.max(0, Math.min(1, (event.clientX - left) / width)));
  };
  return html`<div class="chart">
    <div role="img" aria-label=${summary}><canvas ${lines}></canvas></div>
    <div class="over" @pointermove=${report} @pointerdown=${report} @pointerleave=${() => onPointer?.(undefined)}>
      ${pointer === undefined ? nothing : html`<i class="cursor" ${styled({ left: `${100 * pointer}%` })}></i>`}
      ${overlay}
    </div>
  </div>`;
}

/** The point of a curve that is nearest to an epoch. */
export function nearest<Point extends { epoch: number }>(curve: Point[], epoch: number): Point | undefined {
  const distance = (point: Point) => Math.abs(point.epoch - epoch);
  return curve.reduce<Point | undefined>(
    (best, point) => (best && distance(best) <= distance(point) ? best : point),
    undefined,
  );
}
