import type { Experiment } from "../types/index.ts";
import {
  layerName,
  type Model,
  type ModelLayer,
  type ModelWithRows,
  normName,
  outputOf,
  type Training,
} from "./model.ts";
import { evaluateHeading, inUsersUnits, type NamedWeights, predictHeading, snakeCase, writePython } from "./python.ts";
import { lossOf, TENSORS, train } from "./pytorch-training.ts";
import { countUses, fillForm, lines } from "./source-text.ts";

const loadModel = ({ hasModes }: Training) => `def load_model():
    """The network with its trained weights. Network() alone starts afresh."""
    model = Network()
    weights = json.loads(WEIGHTS)
    model.load_state_dict({name: torch.tensor(values, dtype=torch.float32) for name, values in weights.items()})
    return model${hasModes ? ".eval()" : ""}`;

const LOAD_MNIST = `    from torchvision.datasets import MNIST

    sets = [MNIST("data", train=train, download=True) for train in (True, False)]
    return torch.cat([one.data for one in sets]).numpy(), torch.cat([one.targets for one in sets]).numpy()`;

const learnedName = (layer: string, parameter: string) => `${layer}_${snakeCase(parameter)}`;

const dropoutName = (index: number) => `dropout${index + 1}`;

const NORM_NAMES: Record<string, string> = {
  gain: "weight",
  shift: "bias",
  runningMean: "running_mean",
  runningVariance: "running_var",
};

function members(layer: ModelLayer, name: string, index: number): string[] {
  const shape = Object.entries({ inputs: `${layer.inputs}`, sums: `${layer.sums}`, dropout: `${layer.dropout}` });
  const module = (own: string, form?: string) => (form ? [`self.${own} = ${fillForm(form, layer, shape)}`] : []);
  return [
    ...module(name, layer.sumForms.pytorch),
    ...module(normName(index), layer.norm?.forms.pytorch),
    ...module(dropoutName(index), layer.drop?.forms.pytorch),
    ...layer.learned.map(
      ({ name: own, initial }) =>
        `self.${learnedName(name, own)} = nn.Parameter(torch.full((${layer.units},), ${initial}, dtype=torch.float32))`,
    ),
  ];
}

/** The statements that compute a layer. The last of them starts with `lead`. */
function statements(
  layer: ModelLayer,
  name: string,
  index: number,
  lead: string,
  form = layer.forms.pytorch,
): string[] {
  const sums = layer.norm ? `self.${normName(index)}(self.${name}(x))` : `self.${name}(x)`;
  const last = (activated: string) =>
    `${lead}${layer.residual ? "x + " : ""}${layer.drop ? `self.${dropoutName(index)}(${activated})` : activated}`;
  const learned = layer.learned.map(({ name: own }): [string, string] => [own, `self.${learnedName(name, own)}`]);
  if (countUses(form, "z") === 1) return [last(fillForm(form, layer, [...learned, ["z", sums]]))];
  return [`z = ${sums}`, last(fillForm(form, layer, learned))];
}

function network(model: Model): string {
  const { lossReadsSums } = model.training;
  const body = (code: string[]) => code.map((line) => `        ${line}`).join("\n");
  const steps = model.layers
    .slice(0, -1)
    .flatMap((layer, index) => statements(layer, layerName(model, index), index, "x = "));
  return lines(
    "class Network(nn.Module):",
    "    def __init__(self):",
    body([
      "super().__init__()",
      ...model.layers.flatMap((layer, index) => members(layer, layerName(model, index), index)),
    ]),
    "",
    "    def forward(self, x):",
    lossReadsSums && body(['"""Gives logits, from which the loss is more precise than from probabilities."""']),
    body([
      ...steps,
      ...statements(outputOf(model), "output", model.layers.length - 1, "return ", lossReadsSums ? "z" : undefined),
    ]),
  );
}

const scoringMode = ({ training }: Model) => training.hasModes && "    model.eval()";

function predict(model: Model): string {
  const output = outputOf(model);
  return lines(
    "@torch.no_grad()",
    predictHeading(model),
    scoringMode(model),
    "    outputs = model(torch.from_numpy(encode_inputs(rows)))",
    model.training.lossReadsSums && `    outputs = ${fillForm(output.forms.pytorch, output, [["z", "outputs"]])}`,
    `    return ${inUsersUnits(model, "outputs.numpy()")}`,
  );
}

function weightsOf(layer: ModelLayer, name: string, index: number): NamedWeights[] {
  return [
    { name: `${name}.weight`, values: layer.w, columns: layer.inputs },
    ...(layer.b ? [{ name: `${name}.bias`, values: layer.b }] : []),
    ...(layer.norm?.parameters ?? []).map(({ name: own, values }) => ({
      name: `${normName(index)}.${NORM_NAMES[own]}`,
      values,
    })),
    ...layer.learned.map(({ name: own, values }) => ({ name: learnedName(name, own), values })),
  ];
}

export function writePyTorch(model: ModelWithRows, data: Experiment["data"]): string {
  return writePython(model, data, {
    title: "PyTorch",
    imports: "import numpy as np\nimport torch\nimport torch.nn.functional as F\nfrom torch import nn",
    definitions: [
      ...new Set(model.layers.map((layer) => layer.sumForms.pytorchHelper).filter(Boolean)),
      network(model),
      loadModel(model.training),
      predict(model),
      lossOf(model),
      lines(
        "@torch.no_grad()",
        evaluateHeading(model),
        scoringMode(model),
        TENSORS,
        "    return loss_of(model(x), y).item()",
      ),
      train(model.training),
    ],
    loadMnist: LOAD_MNIST,
    seedFunction: "torch.manual_seed",
    weights: model.layers.flatMap((layer, index) => weightsOf(layer, layerName(model, index), index)),
  });
}
