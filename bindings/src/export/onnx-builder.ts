import type { FloatType } from "./formats.ts";
import { type Attribute, ELEMENT, type Graph, type Node, type Port, type Tensor } from "./onnx-file.ts";

/** The name of a value in the graph, a float, or a list of whole numbers. */
export type Operand = string | number | number[];

/** The attributes that ONNX defines as floats. The value cannot show it: `alpha=2` looks like an integer. */
const FLOAT_ATTRIBUTES = ["alpha", "beta", "gamma", "lambd", "bias", "epsilon"];

/** The operators that ONNX Runtime has no float64 kernel for. */
const FLOAT32_ONLY = ["Erf", "Softplus"];

/** Collects a graph's nodes and tensors, and names them. */
export class GraphBuilder {
  /** What the names of the next values start with. */
  scope: string;
  readonly #nodes: Node[] = [];
  readonly #tensors: Tensor[] = [];

  constructor(scope: string) {
    this.scope = scope;
  }

  tensor(label: string, values: Tensor["values"], shape = [values.length]): string {
    const name = `${this.scope}.${label}`;
    this.#tensors.push({ name, shape, values });
    return name;
  }

  node(operator: string, operands: Operand[], attributes: Node["attributes"] = {}): string {
    const inputs = operands.map((operand) => this.#nameOf(operand));
    const output = `${this.scope}/${operator}_${this.#nodes.length}`;
    this.#nodes.push({ operator, inputs, output, attributes });
    return output;
  }

  /** Adds the nodes of a form such as `Mul(z, Elu(z, alpha=2))`, and returns the name of its result. */
  form(form: string, variables: ReadonlyMap<string, Operand>, type: FloatType = "float32"): string {
    const tokens = form.match(/[\w.-]+|[()[\]=]/g) ?? [];
    const skip = (token: string) => tokens[0] === token && tokens.shift();

    const readCall = (operator: string): string => {
      const operands: Operand[] = [];
      const attributes: Node["attributes"] = {};
      while (!skip(")")) {
        if (tokens[1] === "=") {
          const [name] = tokens.splice(0, 2) as [string];
          attributes[name] = attributeOf(name, read());
        } else operands.push(read());
      }
      return type === "float32" ? this.node(operator, operands, attributes) : this.#wideNode(operator, operands);
    };

    const read = (): Operand => {
      if (skip("[")) {
        const items: number[] = [];
        while (!skip("]")) items.push(Number(read()));
        return items;
      }
      const token = tokens.shift() ?? "the end";
      if (skip("(")) return readCall(token);
      const operand = variables.get(token) ?? Number(token);
      if (Number.isNaN(operand)) throw new Error(`cannot read ${token} of the ONNX form ${form}`);
      return operand;
    };

    return this.#nameOf(read());
  }

  /** The last node's result becomes the output. */
  finish(name: string, input: Port, output: Port): Graph {
    (this.#nodes.at(-1) as Node).output = output.name;
    return { name, input, output, nodes: this.#nodes, tensors: this.#tensors };
  }

  /** An elementwise operator on float64 values. */
  #wideNode(operator: string, operands: Operand[]): string {
    const wide = operands.map((operand) =>
      typeof operand === "number"
        ? this.tensor(`constant_${this.#tensors.length}`, Float64Array.of(operand), [])
        : operand,
    );
    if (!FLOAT32_ONLY.includes(operator)) return this.node(operator, wide);
    const narrow = this.node(operator, [this.node("Cast", wide, { to: { int: ELEMENT.float32 } })]);
    return this.node("Cast", [narrow], { to: { int: ELEMENT.float64 } });
  }

  #nameOf(operand: Operand): string {
    if (typeof operand === "string") return operand;
    const label = `constant_${this.#tensors.length}`;
    return Array.isArray(operand) ? this.tensor(label, operand) : this.tensor(label, Float32Array.of(operand), []);
  }
}

function attributeOf(name: string, value: Operand): Attribute {
  if (Array.isArray(value)) return { ints: value };
  return FLOAT_ATTRIBUTES.includes(name) ? { float: Number(value) } : { int: Number(value) };
}
