import { html, type TemplateResult } from "lit";
import { classColour } from "../../../bindings/src/figures/theme.ts";
import { formatNumber, formatShare } from "../../../bindings/src/format.ts";
import type { ComparisonResult, Measure, VariantResult } from "../../../bindings/src/types/index.ts";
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

export function swatch({ colour, dashed }: VariantOnShow): TemplateResult {
  return html`<i class="swatch line ${dashed ? "dashed" : ""}" ${styled({ color: colour })}></i>`;
}

export interface Score {
  measure: Measure;
  label: string;
  format(value: number | null | undefined): string;
}

/** How runs ended: on the test rows if there are any, and by accuracy first if there are classes. */
export function finalScores({ variants }: ComparisonResult): Score[] {
  const has = (measure: Measure) => variants.some(({ final }) => final[measure]);
  const [side, name] = has("testLoss") ? (["test", "Test"] as const) : (["train", "Training"] as const);
  const loss: Score = { measure: `${side}Loss`, label: `${name} loss`, format: formatNumber };
  return has("trainAccuracy")
    ? [{ measure: `${side}Accuracy`, label: `${name} accuracy`, format: formatShare }, loss]
    : [loss];
}
