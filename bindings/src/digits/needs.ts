// Which pieces of the digits something needs, so that just those are loaded or packed.
import type { Engine } from "../engine.ts";
import { type ComparisonSetup, withDistinctNames } from "../setup.ts";
import type { Experiment, Inquiry } from "../types/index.ts";

export const usesDigits = (experiment?: Experiment) => experiment?.data?.kind === "digits";

export function piecesOf(engine: Engine, ...experiments: (Experiment | undefined)[]): number[] {
  const pieces = experiments.filter(usesDigits).flatMap((one) => engine.ask("digitPieces", one?.data ?? {}));
  return [...new Set(pieces)].sort((a, b) => a - b);
}

export function piecesOfComparison(engine: Engine, base: Experiment, setup: ComparisonSetup): number[] {
  const { variants = [] } = setup.factors ? engine.vary(base, setup.factors) : withDistinctNames(setup);
  return piecesOf(engine, base, ...variants.map(({ change }) => change));
}

/** A remedy may be more pictures. Trials on a sample keep to that sample. */
export function piecesOfInquiry(engine: Engine, { experiment, rows, suspects }: Inquiry): number[] {
  const tried = rows ? [] : suspects.flatMap(({ candidates }) => candidates);
  return piecesOf(engine, experiment, ...tried.map(({ change }) => change));
}
