// The part of onnx.proto that a network needs. Each number given to the writer is a field's number there.
import { PbfWriter } from "pbf";
import type { FloatType } from "./formats.ts";

const IR_VERSION = 8;
const OPSET = 17;
export const ELEMENT = { float32: 1, int64: 7, float64: 11 };
const ATTRIBUTE = { float: 1, int: 2, graph: 5, ints: 7 };

export type Attribute = { float: number } | { int: number } | { ints: number[] } | { graph: Graph };

export interface Node {
  operator: string;
  inputs: string[];
  output: string;
  attributes: Record<string, Attribute>;
}

export interface Tensor {
  name: string;
  shape: number[];
  /** A plain list is of whole numbers. */
  values: Float32Array | Float64Array | number[];
}

/** Floats going into or out of a graph. A dimension that is a name may have any size. */
export interface Port {
  name: string;
  type: FloatType;
  shape: (number | string)[];
}

export interface Graph {
  name: string;
  input: Port;
  output: Port;
  nodes: Node[];
  tensors: Tensor[];
}

const writeNested = (pbf: PbfWriter, field: number, write: () => void) => pbf.writeMessage(field, write, true);

function writePort({ name, type, shape }: Port, pbf: PbfWriter): void {
  const writeDimension = (size: number | string) =>
    typeof size === "number" ? pbf.writeVarintField(1, size) : pbf.writeStringField(2, size);
  const writeTensorType = () => {
    pbf.writeVarintField(1, ELEMENT[type]);
    writeNested(pbf, 2, () => {
      for (const size of shape) pbf.writeMessage(1, writeDimension, size);
    });
  };
  pbf.writeStringField(1, name);
  writeNested(pbf, 2, () => writeNested(pbf, 1, writeTensorType));
}

function writeTensor({ name, shape, values }: Tensor, pbf: PbfWriter): void {
  for (const size of shape) pbf.writeVarintField(1, size);
  const type = Array.isArray(values) ? "int64" : values instanceof Float64Array ? "float64" : "float32";
  pbf.writeVarintField(2, ELEMENT[type]);
  pbf.writeStringField(8, name);
  if (Array.isArray(values)) pbf.writePackedVarint(7, values);
  else pbf.writeBytesField(9, new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
}

function writeAttribute([name, attribute]: [string, Attribute], pbf: PbfWriter): void {
  pbf.writeStringField(1, name);
  if ("float" in attribute) pbf.writeFloatField(2, attribute.float);
  else if ("int" in attribute) pbf.writeVarintField(3, attribute.int);
  else if ("graph" in attribute) pbf.writeMessage(6, writeGraph, attribute.graph);
  else for (const int of attribute.ints) pbf.writeVarintField(8, int);
  pbf.writeVarintField(20, ATTRIBUTE[Object.keys(attribute)[0] as keyof typeof ATTRIBUTE]);
}

function writeNode({ operator, inputs, output, attributes }: Node, pbf: PbfWriter): void {
  for (const input of inputs) pbf.writeStringField(1, input);
  pbf.writeStringField(2, output);
  pbf.writeStringField(4, operator);
  for (const attribute of Object.entries(attributes)) pbf.writeMessage(5, writeAttribute, attribute);
}

function writeGraph({ name, input, output, nodes, tensors }: Graph, pbf: PbfWriter): void {
  for (const node of nodes) pbf.writeMessage(1, writeNode, node);
  pbf.writeStringField(2, name);
  for (const tensor of tensors) pbf.writeMessage(5, writeTensor, tensor);
  pbf.writeMessage(11, writePort, input);
  pbf.writeMessage(12, writePort, output);
}

export function encodeOnnx(graph: Graph, description: string, metadata: [string, string][]): Uint8Array<ArrayBuffer> {
  const pbf = new PbfWriter();
  pbf.writeVarintField(1, IR_VERSION);
  pbf.writeStringField(2, "mlp-playground");
  pbf.writeStringField(6, description);
  pbf.writeMessage(7, writeGraph, graph);
  writeNested(pbf, 8, () => {
    pbf.writeStringField(1, "");
    pbf.writeVarintField(2, OPSET);
  });
  for (const [key, value] of metadata) {
    writeNested(pbf, 14, () => {
      pbf.writeStringField(1, key);
      pbf.writeStringField(2, value);
    });
  }
  // A copy, so that `.buffer` holds the file and nothing more.
  return pbf.finish().slice();
}
