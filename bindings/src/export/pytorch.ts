import { layerName, type Model, type ModelLayer, type ModelWithRows, outputOf } from "./model.ts";
import { evaluateHeading, inUsersUnits, type NamedWeights, predictHeading, snakeCase, writePython } from "./python.ts";
import { countUses, fillForm, lines } from "./source-text.ts";

const LOAD_MODEL = `def load_model():
    """The network with its trained weights. Network() alone starts afresh."""
    model = Network()
    weights = json.loads(WEIGHTS)
    model.load_state_dict({name: torch.tensor(values, dtype=torch.float32) for name, values in weights.items()})
    return model`;

const learnedName = (layer: string, parameter: string) => `${layer}_${snakeCase(parameter)}`;

function members(layer: ModelLayer, name: string): string[] {
  const shape = Object.entries({ inputs: `${layer.inputs}`, sums: `${layer.sums}` });
  return [
    `self.${name} = ${fillForm(layer.sumForms.pytorch, layer, shape)}`,
    ...layer.learned.map(
      ({ name: own, initial }) =>
        `self.${learnedName(name, own)} = nn.Parameter(torch.full((${layer.units},), ${initial}, dtype=torch.float32))`,
    ),
  ];
}

/** The statements that compute a layer. The last of them starts with `lead`. */
function statements(layer: ModelLayer, name: string, lead: string, form = layer.forms.pytorch): string[] {
  const sums = `self.${name}(x)`;
  const learned = layer.learned.map(({ name: own }): [string, string] => [own, `self.${learnedName(name, own)}`]);
  if (countUses(form, "z") === 1) return [lead + fillForm(form, layer, [...learned, ["z", sums]])];
  return [`z = ${sums}`, lead + fillForm(form, layer, learned)];
}

function network(model: Model): string {
  const { lossReadsSums } = model.training;
  const body = (code: string[]) => code.map((line) => `        ${line}`).join("\n");
  const steps = model.layers.slice(0, -1).flatMap((layer, index) => statements(layer, layerName(model, index), "x = "));
  return lines(
    "class Network(nn.Module):",
    "    def __init__(self):",
    body(["super().__init__()", ...model.layers.flatMap((layer, index) => members(layer, layerName(model, index)))]),
    "",
    "    def forward(self, x):",
    lossReadsSums && body(['"""Gives logits, from which the loss is more precise than from probabilities."""']),
    body([...steps, ...statements(outputOf(model), "output", "return ", lossReadsSums ? "z" : undefined)]),
  );
}

function predict(model: Model): string {
  const output = outputOf(model);
  return lines(
    "@torch.no_grad()",
    predictHeading(model),
    "    outputs = model(torch.from_numpy(encode_inputs(rows)))",
    model.training.lossReadsSums && `    outputs = ${fillForm(output.forms.pytorch, output, [["z", "outputs"]])}`,
    `    return ${inUsersUnits(model, "outputs.numpy()")}`,
  );
}

const TENSORS = "    x, y = torch.from_numpy(encode_inputs(rows)), torch.from_numpy(encode_targets(targets))";

function train({ training }: Model): string {
  const { l1, l2, shuffle } = training;
  const optimizer = training.optimizer.pytorch
    .replace(/\bparameters\b/, l2 > 0 ? "groups" : "model.parameters()")
    .replace(/\brate\b/, "LEARNING_RATE");
  return lines(
    "def train(model, rows, targets, epochs):",
    TENSORS,
    (l1 > 0 || l2 > 0) &&
      `    # Only the weights are penalized: no bias, and no parameter of an activation.
    weights = [p for p in model.parameters() if p.ndim == 2]`,
    l2 > 0 &&
      `    others = [p for p in model.parameters() if p.ndim != 2]
    groups = [{"params": weights, "weight_decay": L2}, {"params": others}]`,
    `    optimizer = torch.optim.${optimizer}
    for epoch in range(1, epochs + 1):
        for batch in torch.${shuffle ? "randperm" : "arange"}(len(x)).split(BATCH_SIZE):
            optimizer.zero_grad()
            loss_of(model(x[batch]), y[batch]).backward()
            optimizer.step()`,
    l1 > 0 &&
      `            with torch.no_grad():
                for weight in weights:
                    weight.copy_(F.softshrink(weight, LEARNING_RATE * L1))`,
    '        print(f"Epoch {epoch}: loss {evaluate(model, rows, targets):.4g}")',
  );
}

function weightsOf(layer: ModelLayer, name: string): NamedWeights[] {
  return [
    { name: `${name}.weight`, values: layer.w, columns: layer.inputs },
    ...(layer.b ? [{ name: `${name}.bias`, values: layer.b }] : []),
    ...layer.learned.map(({ name: own, values }) => ({ name: learnedName(name, own), values })),
  ];
}

export function writePyTorch(model: ModelWithRows): string {
  return writePython(model, {
    title: "PyTorch",
    imports: "import numpy as np\nimport torch\nimport torch.nn.functional as F\nfrom torch import nn",
    definitions: [
      ...new Set(model.layers.map((layer) => layer.sumForms.pytorchHelper).filter(Boolean)),
      network(model),
      LOAD_MODEL,
      predict(model),
      `def loss_of(outputs, targets):\n    return ${model.training.loss.pytorch}`,
      lines("@torch.no_grad()", evaluateHeading(model), TENSORS, "    return loss_of(model(x), y).item()"),
      train(model),
    ],
    seedFunction: "torch.manual_seed",
    weights: model.layers.flatMap((layer, index) => weightsOf(layer, layerName(model, index))),
  });
}
