// An experiment as users write it. The build checks these types against the core, through `every-key.ts`.
// Names of activations, data sets and the like are strings here, because the catalog is their only list.
import type { Metrics } from "./core.ts";

export type { Examples, Metrics } from "./core.ts";

export interface GeneratedData {
  kind?: string;
  count?: number;
  noise?: number;
  testFraction?: number;
  standardize?: boolean;
}

/** A text column that became one input for each of its values, starting at `column`. */
export interface Category {
  name: string;
  column: number;
  values: string[];
}

export interface TableData {
  kind: "table";
  task?: "classification" | "regression";
  inputs: number[][];
  /** Class indices, or numbers. */
  targets: number[];
  testFraction?: number;
  standardize?: boolean;
  inputNames?: string[];
  targetName?: string;
  classes?: string[];
  categories?: Category[];
  /** [low, high] for the plots' axes: of each input, then of a regression's target. By default they fit the data. */
  bounds?: number[][];
  /** [mean, deviation] for `standardize`: of each input, then of a regression's target. By default, the training rows'. */
  scales?: number[][];
  /** The part that each row is in. By default the seed and `testFraction` decide. */
  split?: ("train" | "test")[];
}

export type TableNames = Pick<TableData, "inputNames" | "targetName" | "classes" | "categories">;

export interface Layer {
  units?: number;
  activation?: string;
  bias?: boolean;
  /** Where the activation's learned parameters start, such as PReLU's `slope`. */
  learned?: Record<string, number>;
  /** The activation's option, such as `slope`. */
  [option: string]: number | string | boolean | Record<string, number> | undefined;
}

export interface LayerWeights {
  /** [unit][input] */
  w: number[][];
  b?: number[];
  /** The activation's learned parameters, such as `slope`: a number a unit. */
  [learned: string]: number[] | number[][] | undefined;
}

export type Measure = Exclude<keyof Metrics, "epoch" | "status">;

/** Met when every level in it is. An empty one is no goal. */
export type Goal = Partial<Record<Measure, number>>;

/** What can change in the middle of a run. */
export interface Change {
  optimizer?: { kind?: string; learningRate?: number };
  batchSize?: number;
  l1?: number;
  l2?: number;
  goal?: Goal;
  weights?: LayerWeights[];
}

export interface Experiment extends Change {
  version?: number;
  seed?: number;
  data?: GeneratedData | TableData;
  features?: string[];
  layers?: Layer[];
  output?: { activation?: string; bias?: boolean };
  loss?: string;
  shuffle?: boolean;
  init?: { kind?: string; scale?: number; bias?: number | "random" };
  changes?: { epoch: number; change: Change }[];
}

export interface Settings {
  optimizer: { kind: string; learningRate: number };
  batchSize: number;
  l1: number;
  l2: number;
  goal?: Goal;
}

export type FullLayer = Layer & { units: number; activation: string };

/** An experiment with every default filled in. */
export interface FullExperiment extends Settings, Pick<Experiment, "weights" | "changes"> {
  version: number;
  seed: number;
  data: Required<GeneratedData> | (TableData & Required<Pick<TableData, "task" | "testFraction" | "standardize">>);
  features: string[];
  layers: FullLayer[];
  output: { activation: string; bias: boolean };
  loss: string;
  shuffle: boolean;
  init: { kind: string; scale: number; bias: number | "random" };
}

/**
 * Choices that an experiment has no place for just now, such as the noise while the data is the XOR table. Each key
 * is a control's name, which a colon and what the choice is for may follow. Only the core reads the values.
 */
export type Aside = Record<string, unknown>;
