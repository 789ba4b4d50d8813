// The pieces of the digits that a packed page holds.
import type { Engine } from "../engine.ts";
import { openLesson } from "../lesson.ts";
import { sideFileText } from "../pack/side-files.ts";
import { readPresentation } from "../presentation.ts";
import type { Setup } from "../setup.ts";
import type { Experiment } from "../types/index.ts";
import { isRefusal } from "../wire.ts";
import { piecesOf, piecesOfComparison, usesDigits } from "./needs.ts";
import { digitFile } from "./pieces.ts";

const CREDIT =
  "/* From the MNIST database of handwritten digits, by Yann LeCun, Corinna Cortes and Christopher J. C. Burges. " +
  "Licence: https://creativecommons.org/licenses/by-sa/3.0/ */";

/** The text of a piece's file. Its credit goes wherever it does, into a packed page too. */
export const digitFileText = (piece: number, base64: string): string =>
  `${CREDIT}\n${sideFileText(digitFile(piece), `function(){return"${base64}"}`)}`;

/** The experiment with as many pictures as a student can ask for. */
function atItsLargest(engine: Engine, experiment: Experiment | undefined, isFree: (control: string) => boolean) {
  if (!usesDigits(experiment)) return;
  const { training, test } = engine.catalog().digits;
  const most = { ...(isFree("count") && { count: training }), ...(isFree("testFraction") && { testCount: test }) };
  return { data: { ...experiment?.data, ...most } } as Experiment;
}

/** All that a student can reach in a setup's run, challenge, comparison, pair and lesson. A step has `offered` controls only. */
export function piecesOfSetup(engine: Engine, setup: Setup, offered?: string[]): number[] {
  const { experiment, compare, pair, lesson } = setup;
  const { task, hidden, locked } = readPresentation(engine, setup);
  const start = experiment ?? task?.experiment;
  const isFree = (control: string) =>
    !hidden.has(control) && !locked.has(control) && (offered?.includes(control) ?? true);
  const pieces = piecesOf(engine, start, task?.experiment, atItsLargest(engine, start, isFree));
  const steps = typeof lesson === "object" ? openLesson(engine, lesson).steps : [];
  for (const { experiment, challenge, compare, controls = [], point = [] } of steps) {
    const shown = challenge ? undefined : engine.controls([...controls, ...point], "hide");
    pieces.push(...piecesOfSetup(engine, { experiment, challenge, compare }, shown));
  }
  try {
    if (compare) pieces.push(...piecesOfComparison(engine, compare.base ?? start ?? {}, compare));
    const factors = pair && [{ name: pair.factor, levels: pair.levels?.filter((level) => level !== null) }];
    if (factors) pieces.push(...piecesOfComparison(engine, start ?? {}, { factors }));
  } catch (error) {
    // A comparison that is refused does not run, and the page says why.
    if (!isRefusal(error)) throw error;
  }
  return [...new Set(pieces)];
}
