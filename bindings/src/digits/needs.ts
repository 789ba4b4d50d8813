// Which pieces of the digits something needs, so that just those are loaded or packed.
import { openChallenge } from "../challenge/grading.ts";
import type { Engine } from "../engine.ts";
import { openLesson } from "../lesson.ts";
import { type ComparisonSetup, type Setup, withDistinctNames } from "../setup.ts";
import type { Experiment, Inquiry } from "../types/index.ts";
import { isRefusal } from "../wire.ts";

const usesDigits = (experiment?: Experiment) => experiment?.data?.kind === "digits";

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

/** All that a setup's run, challenge, comparison and lesson need. */
export function piecesOfSetup(engine: Engine, { experiment, challenge, compare, lesson }: Setup): number[] {
  const start = challenge && openChallenge(engine, challenge).experiment;
  const pieces = piecesOf(engine, experiment, start);
  const steps = typeof lesson === "object" ? openLesson(engine, lesson).steps : [];
  pieces.push(...steps.flatMap((step, at) => (step.scene === at ? piecesOfSetup(engine, step) : [])));
  try {
    if (compare) pieces.push(...piecesOfComparison(engine, compare.base ?? experiment ?? start ?? {}, compare));
  } catch (error) {
    // A comparison that is refused does not run, and the page says why.
    if (!isRefusal(error)) throw error;
  }
  return [...new Set(pieces)];
}
