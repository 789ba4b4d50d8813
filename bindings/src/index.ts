import { openLink } from "./link.ts";
import { compareAll } from "./pool/compare-all.ts";
import type { Setup } from "./setup.ts";
import { engine } from "./shared-engine.ts";
import type { Trainer } from "./trainer.ts";
import { inTurns } from "./trials.ts";
import type {
  Catalog,
  CompareOptions,
  ComparisonResult,
  ComparisonSpec,
  Curve,
  CurveRequest,
  Experiment,
  ExplainOptions,
  FactorChoice,
  Finding,
  FullExperiment,
  Goal,
  Layer,
  PlaygroundLink,
  Variation,
} from "./types/index.ts";

export * from "./challenge/index.ts";
export * from "./export/index.ts";
export * from "./figures/index.ts";
export { writeLink } from "./link.ts";
export * from "./tables/index.ts";
export type * from "./types/index.ts";
export type { Refusal } from "./wire.ts";
export type { Setup, Trainer };

/** A run of the experiment, at epoch 0. A bad experiment rejects with an `Error` whose `path` names the fault. */
export async function createTrainer(experiment?: Experiment): Promise<Trainer> {
  return (await engine()).createTrainer(experiment);
}

/** Trains each variant on the same seeds. If the signal aborts, the result holds the runs that had finished. */
export async function compare(spec: ComparisonSpec, options?: CompareOptions): Promise<ComparisonResult> {
  return compareAll(await engine(), spec, options);
}

/**
 * Trains the experiment and, if it does poorly, finds the cause by trying remedies on a few seeds. Each remedy that it
 * gives was seen to help. If the signal aborts, it rejects with the signal's reason.
 */
export async function explain(experiment?: Experiment, options: ExplainOptions = {}): Promise<Finding[]> {
  const { epochs = 300, lock = [], signal } = options;
  const core = await engine();
  const fixed = core.controls(lock, "lock");
  const trainer = core.createTrainer(experiment);
  try {
    const until = trainer.ask("target", epochs);
    await inTurns((time) => trainer.trainWithin(until - trainer.epoch, time) && trainer.measureWithin(time), signal);
    return await core.tryRemedies(trainer.ask("inquire", { epochs }), fixed, options);
  } finally {
    trainer.dispose();
  }
}

/** The variants that vary one factor of an experiment, or two for a grid. */
export async function vary(base: Experiment, factors: FactorChoice[]): Promise<Variation> {
  return (await engine()).vary(base, factors);
}

/** A whole experiment on this data. A table gets the settings that the page and the command start it with. */
export async function suggestExperiment(
  data: Experiment["data"],
  { earlyStopping }: { earlyStopping?: boolean } = {},
): Promise<FullExperiment> {
  return (await engine()).suggestExperiment(data, earlyStopping);
}

/** A goal that a good fit of this data meets, and that guessing does not. */
export async function suggestGoal(experiment?: Experiment): Promise<Goal> {
  return (await engine()).suggestGoal(experiment);
}

/** The setup in a link of ours or of TensorFlow Playground's. It is validated when it is used. */
export async function readLink(link: string): Promise<{ setup: Setup; warnings: string[] }> {
  return openLink(await engine(), link);
}

/** The experiment in a link to TensorFlow Playground, with the controls that it hides. */
export async function fromPlaygroundLink(link: string | URL): Promise<PlaygroundLink> {
  return (await engine()).ask("readPlaygroundLink", link instanceof URL ? link.href : link);
}

/** Everything that an experiment can name, with labels, explanations, ranges and limits. */
export async function catalog(): Promise<Catalog> {
  return (await engine()).catalog();
}

/** An activation and its derivative along a line. */
export async function activationCurve(request: CurveRequest): Promise<Curve> {
  return (await engine()).curve(request);
}

/** The keys that give a layer its activation as a formula, or null if the grammar cannot spell that activation. */
export async function asFormula(layer: Layer): Promise<Layer | null> {
  return (await engine()).ask("spell", layer);
}

/** The bytes of WebAssembly memory that live trainers hold. */
export async function memoryInUse(): Promise<number> {
  return (await engine()).heapInUse();
}
