import type { Aside } from "./choices.ts";
import type { FullExperiment } from "./experiment.ts";

/** What a link to TensorFlow Playground says, in our terms. */
export interface PlaygroundLink {
  experiment: FullExperiment;
  /** With no hidden layer, the activation that the first one gets. It belongs in a `Setup`. */
  aside?: Aside;
  /** The controls that it hides, by our names. */
  hide: string[];
  view: { showTestData: boolean; discretize: boolean; hideText: boolean };
  /** A sentence for each setting that could not be followed. */
  warnings: string[];
}
