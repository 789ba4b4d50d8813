// Which pieces of the digits something needs, so that just those are loaded or packed.
import { openChallenge } from "../challenge/grading.ts";
import type { Engine } from "../engine.ts";
import { type ComparisonSetup, type Setup, withDistinctNames } from "../setup.ts";
import type { Experiment } from "../types/index.ts";
import { isRefusal } from "../wire.ts";

const usesDigits = (experiment?: Experiment) => experiment?.data?.kind === "digits";

export function piecesOf(engine: Engine, ...experiments: (Experiment | undefined)[]): number[] {
  const pieces = experiments.filter(usesDigits).flatMap((one) => engine.ask("digitPieces", one?.data ?? {}));
  return [...new Set(pieces)].sort((a, b) => a - b);
}

/** For `base` with each of these changes. */
export function piecesOfChanges(engine: Engine, base: Experiment, changes: (Experiment | undefined)[]): number[] {
  const changed = changes.map((change) =>
    change?.data ? usesDigits(change) && engine.revise(base, change) : usesDigits(base) && base,
  );
  return piecesOf(engine, ...new Set(changed.filter((one) => one !== false)));
}

export function piecesOfComparison(engine: Engine, base: Experiment, setup: ComparisonSetup): number[] {
  const { variants = [] } = setup.factors ? engine.vary(base, setup.factors) : withDistinctNames(setup);
  return piecesOfChanges(engine, base, [undefined, ...variants.map(({ change }) => change)]);
}

/** All that a setup's run, challenge and comparison need. */
export function piecesOfSetup(engine: Engine, { experiment, challenge, compare }: Setup): number[] {
  const start = challenge && openChallenge(engine, challenge).experiment;
  const pieces = piecesOf(engine, experiment, start);
  try {
    if (compare) pieces.push(...piecesOfComparison(engine, compare.base ?? experiment ?? start ?? {}, compare));
  } catch (error) {
    // A comparison that is refused does not run, and the page says why.
    if (!isRefusal(error)) throw error;
  }
  return [...new Set(pieces)];
}
