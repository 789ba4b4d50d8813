import { html, type TemplateResult } from "lit";
import type { Series } from "../../../bindings/src/figures/line-chart.ts";
import { classColour } from "../../../bindings/src/figures/theme.ts";
import type { ComparisonResult, Spread, VariantResult } from "../../../bindings/src/types/index.ts";
import type { Context } from "../../ui/context.ts";
import { styled } from "../../ui/styled.ts";
import { detailOf } from "./state.ts";

export interface VariantOnShow extends VariantResult {
  index: number;
  colour: string;
  /** So that lines differ by more than colour. */
  dashed: boolean;
}

/** The first two colours mean the classes on the wall, so they are used last. */
const COLOURS = [2, 3, 5, 4, 7, 6, 1, 0];

/** Every variant, or one row of a grid. */
export function variantsOnShow({ state, palette }: Context, { variants, grid }: ComparisonResult): VariantOnShow[] {
  const count = grid?.columns.length ?? variants.length;
  const first = Math.floor(detailOf(state).focusedVariant / count) * count;
  return variants.slice(first, first + count).map((variant, at) => ({
    ...variant,
    index: first + at,
    colour: classColour(palette, COLOURS[at] ?? at % palette.classes.length),
    dashed: at % 2 === 1,
  }));
}

export function swatch({ colour, dashed }: Series | VariantOnShow): TemplateResult {
  return html`<i class="swatch line ${dashed ? "dashed" : ""}" ${styled({ color: colour })}></i>`;
}

/** The line of the medians, in the band of the interquartile range. */
export function bandOf(spreads: (Spread | null)[]): Pick<Series, "values" | "band"> {
  const of = (key: keyof Spread) => spreads.map((spread) => spread?.[key] ?? null);
  return { values: of("median"), band: [of("low"), of("high")] };
}

/** Every value that some lines and their bands draw, in ascending order. */
export function valuesOf(series: Pick<Series, "values" | "band">[]): number[] {
  const all = series.flatMap(({ values, band = [] }) => [values, ...band].flat());
  return all.filter((value) => value !== null).sort((a, b) => a - b);
}
