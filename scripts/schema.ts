import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type * as Package from "../bindings/src/index.ts";
import type {
  ActivationEntry,
  Catalog,
  Entry,
  FullExperiment,
  NumberOption,
  OptimizerEntry,
} from "../bindings/src/index.ts";

type Schema = Record<string, unknown>;

const number = (minimum?: number, maximum?: number): Schema => ({ type: "number", minimum, maximum });
const whole = (minimum: number, maximum?: number): Schema => ({ type: "integer", minimum, maximum });
const list = (items: Schema, rest: Schema = {}): Schema => ({ type: "array", items, ...rest });
const BELOW_ONE = { type: "number", minimum: 0, exclusiveMaximum: 1 };
const TEXT = { type: "string" };
const FLAG = { type: "boolean" };

const formula = ({ formulaLength }: Catalog["limits"], description: string): Schema => ({
  ...TEXT,
  minLength: 1,
  maxLength: formulaLength,
  description,
});

/** An object with a value for each name that a formula learns. */
const byLearnedName = ({ learnedNames }: Catalog["limits"], value: Schema): Schema => ({
  type: "object",
  propertyNames: { pattern: "^[A-Za-z][A-Za-z0-9]*$" },
  additionalProperties: value,
  maxProperties: learnedNames,
});

function object(properties: Record<string, Schema>, required?: string[]): Schema {
  return { type: "object", properties, required, additionalProperties: false };
}

const choice = (entries: Entry[]): Schema => ({
  enum: entries.map(({ name }) => name),
  description: entries.map(({ name, description }) => `${name}: ${description}`).join("\n"),
});

function data({ datasets, digits, limits }: Catalog): Schema {
  const common = {
    testFraction: number(0, 1),
    validationFraction: number(0, 1),
    labelNoise: number(0, 1),
    hideTest: FLAG,
    standardize: FLAG,
  };
  const category = object({ name: TEXT, column: whole(0), values: list(TEXT, { minItems: 1 }) }, [
    "name",
    "column",
    "values",
  ]);
  const table = {
    kind: { const: "table" },
    task: { enum: ["classification", "regression"] },
    image: object({ width: whole(1, limits.pictureSide), height: whole(1, limits.pictureSide) }, ["width", "height"]),
    inputs: list(
      {
        anyOf: [
          list({ ...number(), type: ["number", "null"] }, { minItems: 1 }),
          { ...TEXT, description: "A picture's bytes in base64." },
        ],
      },
      {
        minItems: 1,
        maxItems: limits.rows,
      },
    ),
    targets: list(number(), { minItems: 1, maxItems: limits.rows }),
    inputNames: list(TEXT),
    targetName: TEXT,
    classes: list(TEXT, { maxItems: limits.classes }),
    categories: list(category),
    bounds: list(list(number(), { minItems: 2, maxItems: 2 })),
    scales: list(list(number(), { minItems: 2, maxItems: 2 })),
    split: list({ enum: ["train", "validation", "test"] }, { maxItems: limits.rows }),
    groupCopies: { type: "boolean" },
  };
  const drawn = { count: whole(1, limits.rows), noise: number(0), ...common };
  const typed = formula(limits, "A number of x1 and x2 to predict, or a comparison of two, which makes two classes.");
  return {
    anyOf: [
      object({ kind: choice(datasets), ...drawn }),
      object({ kind: { const: "formula" }, formula: typed, ...drawn }, ["kind", "formula"]),
      object(
        {
          kind: { const: digits.name, description: digits.description },
          count: whole(1, digits.training),
          testCount: whole(0, digits.test),
          validationFraction: common.validationFraction,
          labelNoise: common.labelNoise,
          hideTest: FLAG,
        },
        ["kind"],
      ),
      object({ ...table, ...common }, ["kind", "inputs", "targets"]),
    ],
  };
}

function option({ isWhole, isPositive, ...entry }: NumberOption, mostUnits: number): Schema {
  return {
    ...(isWhole ? whole(1, mostUnits) : number()),
    exclusiveMinimum: isPositive ? 0 : undefined,
    default: entry.default,
    description: entry.description,
  };
}

function layer({ limits, norms }: Catalog, entry: ActivationEntry, usual?: string): Schema {
  const properties: Record<string, Schema> = {
    units: whole(1, limits.units),
    activation: { const: entry.name, description: entry.description },
    bias: FLAG,
    norm: entry.hasBias ? choice(norms) : { const: "none" },
    dropout: BELOW_ONE,
    residual: FLAG,
  };
  for (const one of entry.options) properties[one.name] = option(one, limits.units);
  const starts = entry.learned.map((one) => [one.name, { ...number(), default: one.default }]);
  if (starts.length > 0) properties.learned = object(Object.fromEntries(starts));
  if (entry.name === "formula") {
    properties.formula = formula(limits, "A formula of z and of the names in learned.");
    properties.learned = byLearnedName(limits, number());
  }
  return object(properties, entry.name === usual ? undefined : ["activation"]);
}

function optimizer({ name, description, options }: OptimizerEntry, usual: string): Schema {
  const own = options.map((one) => [
    one.name,
    { ...(one.isShare ? BELOW_ONE : number(0)), default: one.default, description: one.description },
  ]);
  const properties = { kind: { const: name, description }, learningRate: number(0), ...Object.fromEntries(own) };
  return object(properties, name === usual ? undefined : ["kind"]);
}

function midRunSettings(
  { optimizers, schedules, goals, activations, limits }: Catalog,
  usual: FullExperiment,
): Record<string, Schema> {
  const names = activations.flatMap((entry) => entry.learned).map(({ name }) => name);
  const learned = [...names, "gain", "shift", "runningMean", "runningVariance"].map((name) => [name, list(number())]);
  learned.push(["learned", byLearnedName(limits, list(number()))]);
  const levels = goals.map(({ name, label, isAccuracy }) => [
    name,
    { ...number(0, isAccuracy ? 1 : undefined), title: label },
  ]);
  return {
    optimizer: { anyOf: optimizers.map((entry) => optimizer(entry, usual.optimizer.kind)) },
    schedule: {
      anyOf: [
        choice(schedules),
        object({ kind: { const: "constant" } }),
        object({ kind: { const: "step" }, every: whole(1), factor: number(0) }, ["kind"]),
        object({ kind: { const: "cosine" }, epochs: whole(1) }, ["kind"]),
      ],
    },
    clip: { ...number(0), description: "The largest norm of a batch's gradient, or 0 for no clipping." },
    stop: object({ epochs: whole(1), patience: whole(1) }),
    batchSize: whole(1),
    l1: number(0),
    l2: number(0),
    goal: { ...object(Object.fromEntries(levels)), description: "Training stops once every level in it is met." },
    weights: {
      ...list(object({ w: list(list(number())), b: list(number()), ...Object.fromEntries(learned) }, ["w"])),
      description: "An entry for each layer, the output last; w is [unit][input]. It replaces init.",
    },
  };
}

async function describe(api: typeof Package): Promise<Schema> {
  const catalog = await api.catalog();
  const trainer = await api.createTrainer({ layers: [{}] });
  const usual: FullExperiment = trainer.experiment();
  trainer.dispose();
  const layers = catalog.activations.map((entry) => layer(catalog, entry, usual.layers[0]?.activation));
  const feature = {
    anyOf: [
      choice(catalog.features),
      { ...formula(catalog.limits, "A formula of the inputs x1, x2 and so on."), pattern: "x[1-9]" },
    ],
  };
  const midRun = midRunSettings(catalog, usual);
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "An mlp-playground experiment",
    description:
      "Every key is optional. What depends on other keys, such as the shape of weights, is not checked here.",
    ...object({
      version: whole(1, usual.version),
      seed: { ...whole(0), default: usual.seed },
      data: data(catalog),
      features: list(feature, { minItems: 1, uniqueItems: true }),
      layers: list({ anyOf: layers }, { maxItems: catalog.limits.hiddenLayers }),
      output: object({ activation: { enum: catalog.outputs }, bias: FLAG }),
      loss: choice(catalog.losses),
      classWeights: { enum: ["none", "balanced"] },
      shuffle: { ...FLAG, default: usual.shuffle },
      init: object({
        kind: choice(catalog.initializers),
        scale: number(0),
        bias: { anyOf: [number(), { const: "random" }] },
      }),
      ...midRun,
      student: { ...TEXT, description: "Who handed this in as an answer to a challenge." },
      explanation: { ...TEXT, description: "Why that answer works, in the student's words." },
      challengeTitle: { ...TEXT, description: "The title of the challenge that it answers." },
      earlierRows: list(whole(0), {
        description: "A hash of each row of earlier tables that the weights were trained on.",
      }),
      changes: list(object({ epoch: whole(0), change: object(midRun) }, ["epoch", "change"])),
    }),
  };
}

/** Makes the experiment's JSON Schema from the catalog of the package that was just built. */
export async function writeSchema(): Promise<void> {
  const schema = await describe(await import(pathToFileURL("dist/package/index.js").href));
  writeFileSync("dist/site/experiment.schema.json", `${JSON.stringify(schema, null, 2)}\n`);
}
