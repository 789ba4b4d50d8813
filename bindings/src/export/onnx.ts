import { type FloatType, precisionNote } from "./formats.ts";
import {
  columnNames,
  constantsOf,
  featureForms,
  inputNames,
  layerName,
  type ModelLayer,
  type ModelStep,
  type ModelWithPrecision,
  meaningOfOutputs,
  outline,
  outputOf,
  plainColumns,
  readsRowsWhole,
  type Scale,
} from "./model.ts";
import { GraphBuilder, type Operand } from "./onnx-builder.ts";
import { ELEMENT, encodeOnnx, type Port } from "./onnx-file.ts";

const BATCH = "rows";
/** An RBF layer with more weights than this is computed a unit at a time, to bound the memory that a row takes. */
const MOST_DIFFERENCES = 1024;

const ARRAYS = { float32: Float32Array, float64: Float64Array };

const cast = (graph: GraphBuilder, x: string, from: FloatType, to: FloatType) =>
  from === to ? x : graph.node("Cast", [x], { to: { int: ELEMENT[to] } });

function standardize(graph: GraphBuilder, x: string, scales: Scale[], type: FloatType): string {
  const tensor = (name: string, of: (scale: Scale) => number) => graph.tensor(name, new ARRAYS[type](scales.map(of)));
  let centred = graph.node("Sub", [x, tensor("mean", ({ mean }) => mean)]);
  if (type === "float32") {
    // Rounding a large mean to float32 could cost more than the deviation, so what was rounded off is subtracted too.
    centred = graph.node("Sub", [centred, tensor("mean_remainder", ({ mean }) => mean - Math.fround(mean))]);
  }
  return graph.node("Div", [centred, tensor("deviation", ({ deviation }) => deviation)]);
}

function fillGaps(graph: GraphBuilder, x: string, means: number[], type: FloatType): string {
  return graph.node("Where", [graph.node("IsNaN", [x]), graph.tensor("gap_mean", new ARRAYS[type](means)), x]);
}

function inUsersUnits(graph: GraphBuilder, x: string, scale: Scale, type: FloatType): string {
  const tensor = (name: keyof Scale) => graph.tensor(name, ARRAYS[type].of(scale[name]), []);
  return graph.node("Add", [graph.node("Mul", [cast(graph, x, "float32", type), tensor("deviation")]), tensor("mean")]);
}

function features(graph: GraphBuilder, x: string, model: ModelWithPrecision): string {
  const axis = { int: 1 };
  const gather = (columns: number[]) => graph.node("Gather", [x, columns], { axis });
  if (readsRowsWhole(model)) return x;
  const plain = plainColumns(model);
  if (plain) return gather(plain);
  const forms = featureForms(model, "onnx");
  const used = new Set(forms.flatMap((form) => form.match(/\bx\d+/g) ?? []));
  const columns = new Map(columnNames(model).flatMap((name, at) => (used.has(name) ? [[name, gather([at])]] : [])));
  const computed = forms.map((form) => graph.form(form, columns, model.precision.input));
  return graph.node("Concat", computed, { axis });
}

function sums(graph: GraphBuilder, x: string, layer: ModelLayer): string {
  const { onnx, onnxByUnit } = layer.sumForms;
  const w = graph.tensor("weight", layer.w, [layer.sums, layer.inputs]);
  const variables = new Map(Object.entries({ x, w }));
  if (layer.b) variables.set("b", graph.tensor("bias", layer.b));
  if (!onnxByUnit || layer.w.length <= MOST_DIFFERENCES) return graph.form(onnx, variables);
  const unit = new GraphBuilder(`${graph.scope}/unit`);
  const centre: Port = { name: `${unit.scope}/centre`, type: "float32", shape: [layer.inputs] };
  unit.form(onnxByUnit, new Map(Object.entries({ x, w: centre.name })));
  const body = unit.finish(unit.scope, centre, { name: `${unit.scope}/distances`, type: "float32", shape: [BATCH] });
  return graph.node("Transpose", [graph.node("Scan", [w], { body: { graph: body }, num_scan_inputs: { int: 1 } })]);
}

function normalized(graph: GraphBuilder, x: string, { forms, parameters }: ModelStep): string {
  const tensors = parameters.map(({ name, values }) => [name, graph.tensor(`norm.${name}`, values)] as const);
  return graph.form(forms.onnx, new Map([["x", x], ...tensors]));
}

function addLayer(graph: GraphBuilder, x: string, layer: ModelLayer): string {
  const z = sums(graph, x, layer);
  const variables = new Map<string, Operand>(constantsOf(layer)).set(
    "z",
    layer.norm ? normalized(graph, z, layer.norm) : z,
  );
  for (const { name, values } of layer.learned) variables.set(name, graph.tensor(name, values));
  const activated = graph.form(layer.forms.onnx, variables);
  return layer.residual ? graph.node("Add", [activated, x]) : activated;
}

export function writeOnnx(model: ModelWithPrecision): Uint8Array<ArrayBuffer> {
  const { precision, inputScales, targetScale } = model;
  const input = { name: "input", type: precision.input, shape: [BATCH, model.inputs] };
  const graph = new GraphBuilder("features");
  const filled = model.gapMeans ? fillGaps(graph, input.name, model.gapMeans, input.type) : input.name;
  const scaled = inputScales ? standardize(graph, filled, inputScales, input.type) : filled;
  let x = cast(graph, features(graph, scaled, model), input.type, "float32");
  for (const [index, layer] of model.layers.entries()) {
    graph.scope = layerName(model, index);
    x = addLayer(graph, x, layer);
  }
  if (targetScale) {
    graph.scope = "target";
    inUsersUnits(graph, x, targetScale, precision.output);
  }
  const names = Object.entries({ ...model.names, inputNames: inputNames(model) });
  return encodeOnnx(
    graph.finish("network", input, { name: "output", type: precision.output, shape: [BATCH, outputOf(model).units] }),
    `${outline(model)}. For each row of raw numbers${model.gapMeans ? ", with NaN for a gap" : ""}, it gives ${meaningOfOutputs(model)}. ${precisionNote(precision)}`.trim(),
    names.map(([key, value]) => [key, JSON.stringify(value)]),
  );
}
