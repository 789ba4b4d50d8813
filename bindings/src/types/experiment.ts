// An experiment as users write it. The build checks these types against the core, through `every-key.ts`.
// Names of activations, data sets and the like are strings here, because the catalog is their only list.
import type { Metrics } from "./core.ts";

export type { Examples, Metrics } from "./core.ts";

/** What data of any kind may have. An experiment that the core writes leaves them out while they are 0. */
export interface HeldOutAndNoise {
  /** The share of all rows that is set aside for validation. They are taken from the training rows. */
  validationFraction?: number;
  /** The share of the training rows that get another class, at random. */
  labelNoise?: number;
  /** The test rows are set aside as ever, and then left out of every score, picture and finding. */
  hideTest?: boolean;
}

export interface GeneratedData extends HeldOutAndNoise {
  kind?: string;
  /** For the kind "formula": a number of `x1` and `x2` to predict, or a comparison of two, which makes two classes. */
  formula?: string;
  count?: number;
  noise?: number;
  testFraction?: number;
  standardize?: boolean;
}

/** The first `count` of MNIST's training pictures and the first `testCount` of its test pictures, as 784 inputs from 0 to 1. */
export interface DigitsData extends HeldOutAndNoise {
  kind: "digits";
  count?: number;
  testCount?: number;
}

/** A text column that became one input for each of its values, starting at `column`. */
export interface Category {
  name: string;
  column: number;
  values: string[];
}

export interface TableData extends HeldOutAndNoise {
  kind: "table";
  task?: "classification" | "regression";
  /**
   * A `null` is a gap, which counts as the mean of its column over the training rows. A picture may also be its
   * bytes in base64, and those of a table with over 10 million pixels always are.
   */
  inputs: (number | null)[][] | string[];
  /** Makes the columns a picture's pixels, row by row. */
  image?: { width: number; height: number };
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
  split?: ("train" | "validation" | "test")[];
  /** Keeps rows with the same inputs and target in one part of a random split. */
  groupCopies?: boolean;
}

export type TableNames = Pick<TableData, "inputNames" | "targetName" | "classes" | "categories">;

export interface Layer {
  units?: number;
  activation?: string;
  bias?: boolean;
  /** A layer gives dropout(activation(norm(W a + b))), plus its input `a` if it is `residual`. */
  norm?: "none" | "batch" | "layer";
  dropout?: number;
  residual?: boolean;
  /** For the activation "formula": a formula of `z` and of the names in `learned`. */
  formula?: string;
  /** Where the activation's learned parameters start, such as PReLU's `slope`. */
  learned?: Record<string, number>;
  /** The activation's option, such as `slope`. */
  [option: string]: number | string | boolean | Record<string, number> | undefined;
}

export interface LayerWeights {
  /** [unit][input] */
  w: number[][];
  b?: number[];
  /** What a formula learns, by name: a number a unit. */
  learned?: Record<string, number[]>;
  /** A built-in activation's learned parameters, such as `slope`, and a norm's `gain`, `shift`, `runningMean` and `runningVariance`. */
  [parameter: string]: number[] | number[][] | Record<string, number[]> | undefined;
}

/** A figure of a run that can be a goal. */
export type Measure = Extract<keyof Metrics, `${"train" | "test"}${string}`>;

/** Met when every level in it is. An empty one is no goal. */
export type Goal = Partial<Record<Measure, number>>;

export interface Optimizer {
  kind?: string;
  learningRate?: number;
  /** For `momentum`. */
  momentum?: number;
  /** For `adam` and `adamw`. */
  beta1?: number;
  beta2?: number;
  /** For `adamw`. */
  weightDecay?: number;
}

export type Schedule =
  { kind: "constant" } | { kind: "step"; every?: number; factor?: number } | { kind: "cosine"; epochs?: number };

/** The run stops after `epochs`, or once the validation loss has not improved for `patience`. An empty one is no stop. */
export interface Stop {
  epochs?: number;
  patience?: number;
}

/** What can change in the middle of a run. */
export interface Change {
  optimizer?: Optimizer;
  batchSize?: number;
  l1?: number;
  l2?: number;
  goal?: Goal;
  schedule?: Schedule | Schedule["kind"];
  /** The largest norm of a batch's gradient, or 0 for no clipping. */
  clip?: number;
  stop?: Stop;
  weights?: LayerWeights[];
}

export interface Experiment extends Change {
  version?: number;
  seed?: number;
  data?: GeneratedData | DigitsData | TableData;
  features?: string[];
  layers?: Layer[];
  output?: { activation?: string; bias?: boolean };
  loss?: string;
  classWeights?: "none" | "balanced";
  shuffle?: boolean;
  init?: { kind?: string; scale?: number; bias?: number | "random" };
  changes?: { epoch: number; change: Change }[];
}

export interface Settings {
  optimizer: Optimizer & { kind: string; learningRate: number };
  batchSize: number;
  l1: number;
  l2: number;
  goal?: Goal;
  schedule?: Required<Schedule>;
  clip?: number;
  stop?: Stop;
}

/** Digits have no noise, test share or scaling to choose. */
export type FullDigitsData = DigitsData &
  Required<Pick<DigitsData, "count" | "testCount">> &
  Partial<Record<"formula" | "noise" | "testFraction" | "standardize", undefined>>;

export type FullLayer = Layer & { units: number; activation: string };

/** An experiment with every default filled in, but for settings that are off and an optimizer's usual constants. */
export interface FullExperiment extends Settings, Pick<Experiment, "weights" | "changes" | "classWeights"> {
  version: number;
  seed: number;
  data:
    | (GeneratedData & Required<Omit<GeneratedData, keyof HeldOutAndNoise | "formula">>)
    | FullDigitsData
    | (TableData & Required<Pick<TableData, "task" | "testFraction" | "standardize">>);
  /** Pictures have none, since a network reads all of their pixels. */
  features?: string[];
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
