import { openLink } from "./link.ts";
import { compareAll } from "./pool/compare-all.ts";
import type { Setup } from "./setup.ts";
import { engine } from "./shared-engine.ts";
import type { Trainer } from "./trainer.ts";
import type {
  Catalog,
  CompareOptions,
  ComparisonResult,
  ComparisonSpec,
  Curve,
  CurveRequest,
  Experiment,
  FactorChoice,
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

/** A goal that a network which fits this data as well as it can be fitted would meet. */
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
