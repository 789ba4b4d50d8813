// Writes the TypeScript types of the core's calls, from clang's syntax tree of the C++ that declares them.
import { writeFileSync } from "node:fs";
import { announce, TaskError } from "./shell.ts";
import { ensureToolchain } from "./toolchain.ts";

const CALLS = "bindings/embind/calls.hpp";
const OUTPUT = "bindings/src/types/core.ts";

/** A node of clang's JSON syntax tree. */
interface Node {
  kind: string;
  name?: string;
  text?: string;
  type?: { qualType: string };
  completeDefinition?: boolean;
  hasInClassInitializer?: boolean;
  inner?: Node[];
}

/** C++ types that are not spelled out from their declarations. `core/api/as_json.hpp` writes the values. */
const KNOWN: Record<string, string> = {
  void: "void",
  bool: "boolean",
  double: "number",
  Size: "number",
  Epoch: "number",
  "std::int64_t": "number",
  "std::string": "string",
  "std::string_view": "string",
  "std::vector<float>": "Float32Array",
  Table: "number[][]",
  Json: "unknown",
  Field: "unknown",
  "std::unique_ptr<Run>": "Native.NativeRun",
  "std::unique_ptr<Comparison>": "Native.NativeComparison",
  "std::unique_ptr<Trials>": "Native.NativeTrials",
  Experiment: "Written.FullExperiment",
  ExperimentJson: "Written.Experiment",
  ExperimentKey: "keyof Written.FullExperiment",
  ChangeJson: "Written.Change",
  LayerJson: "Written.Layer",
  MidRunJson: "Written.Change | null",
  AsideJson: "Written.Aside",
  TableNamesJson: "Written.TableNames",
  MeasureName: "Written.Measure",
  StepKindName: `("read" | "question" | "predict" | "run" | "explain" | "try")`,
  Settings: "Written.Settings",
  Goal: "Written.Goal",
};

const TEMPLATES: Record<string, (...parts: string[]) => string> = {
  "std::vector": (item) => (item.includes(" ") ? `(${item})[]` : `${item}[]`),
  "std::array": (item, length) => `[${Array(Number(length)).fill(item).join(", ")}]`,
  "std::optional": (value) => `${value} | null`,
  "std::variant": (...values) => values.join(" | "),
  Record: (key, value) => `Record<${key}, ${value}>`,
  Count: () => "number",
  Given: (value) => value,
  Omittable: (value) => value,
  Merged: (value) => value,
};

const children = (node: Node, kind: string) => (node.inner ?? []).filter((child) => child.kind === kind);
const cppType = (node: Node) => node.type?.qualType.replace(/^const | &$/g, "") ?? "";
const keyOf = ({ name = "" }: Node) => name.replace(/_(.?)/g, (_, letter) => letter.toUpperCase());
const wordsIn = (node: Node): string => node.text ?? (node.inner ?? []).map(wordsIn).join("");

function commentOn(node: Node, indent = ""): string {
  const words = children(node, "FullComment").map(wordsIn).join("").trim();
  return words ? `${indent}/** ${words} */\n` : "";
}

/** "A<B, C>, D" → ["A<B, C>", "D"] */
function splitArguments(list: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const letter of list) {
    depth += Number(letter === "<") - Number(letter === ">");
    if (letter === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += letter;
  }
  return parts.map((part) => part.trim());
}

/** The structs, enums, aliases and functions of the namespace `mlp`, under names such as "api::Catalog". */
function readDeclarations(): Map<string, Node> {
  const { libraries, output } = ensureToolchain();
  const includes = ["-Icore", ...libraries.map((prefix) => `-isystem${prefix}/include`)];
  const dump = ["-ast-dump=json", "-ast-dump-filter=mlp", "-skip-function-bodies"].flatMap((flag) => ["-Xclang", flag]);
  const text = output("clang++", ["-std=c++20", "-fsyntax-only", "-w", ...includes, ...dump, "-xc++", CALLS]);
  const declarations = new Map<string, Node>();
  const gather = (namespace: Node, scope: string) => {
    for (const node of namespace.inner ?? []) {
      if (node.kind === "NamespaceDecl") gather(node, `${scope}${node.name}::`);
      else if (node.kind !== "CXXRecordDecl" || node.completeDefinition) declarations.set(scope + node.name, node);
    }
  };
  // Clang prints one JSON value for each `namespace mlp { … }`.
  for (const namespace of text.split(/(?<=^\})\n/m)) gather(JSON.parse(namespace), "");
  return declarations;
}

class Translation {
  readonly #declarations = readDeclarations();
  readonly #written = new Map<Node, string>();

  /** Looks a name up as C++ does: in its own namespace, and then in `mlp`. */
  #find(name: string, scope: string): { node: Node; scope: string } {
    for (const full of [scope + name, name.replace(/^mlp::/, "")]) {
      const node = this.#declarations.get(full);
      if (node) return { node, scope: full.replace(/\w+$/, "") };
    }
    throw new TaskError(`${name} cannot cross to JavaScript. docs/architecture.md lists the types that can.`);
  }

  #type(cpp: string, usedIn: string, inRequest: boolean): string {
    if (KNOWN[cpp]) return KNOWN[cpp];
    const [, name = "", list = ""] = cpp.match(/^([\w:]+)<(.*)>$/) ?? [];
    const translate = (part: string) => (/^\d+$|^limits::/.test(part) ? part : this.#type(part, usedIn, inRequest));
    if (TEMPLATES[name]) return TEMPLATES[name](...splitArguments(list).map(translate));

    const { node, scope } = this.#find(cpp, usedIn);
    if (node.kind === "TypeAliasDecl") return this.#type(cppType(node), scope, inRequest);
    if (!this.#written.has(node)) {
      const values = children(node, "EnumConstantDecl").map((value) => `"${value.name}"`);
      const type = node.kind === "EnumDecl" ? values.join(" | ") : this.#struct(node, scope, inRequest);
      this.#written.set(node, `${commentOn(node)}export type ${node.name} = ${type};\n`);
    }
    return node.name ?? "";
  }

  #struct(struct: Node, scope: string, inRequest: boolean): string {
    const merged: string[] = [];
    let members = "";
    for (const field of children(struct, "FieldDecl")) {
      const cpp = cppType(field);
      const type = this.#type(cpp, scope, inRequest);
      const isOptional = cpp.startsWith("Omittable<") || (inRequest && field.hasInClassInitializer);
      if (cpp.startsWith("Merged<")) merged.push(type);
      else members += `${commentOn(field, "  ")}  ${keyOf(field)}${isOptional ? "?" : ""}: ${type};\n`;
    }
    return [...merged, `{\n${members}}`].join(" & ");
  }

  /** The functions that a struct of `Call<function>` members lists. */
  #calls(list: Node) {
    return children(list, "FieldDecl").map((field) => {
      const { node, scope } = this.#find(cppType(field).replace(/^Call<&?|>$/g, ""), "bindings::");
      return { key: keyOf(field), node, scope, result: node.type?.qualType.split(" (")[0] ?? "" };
    });
  }

  #interface(list: Node): string {
    const methods = this.#calls(list).map(({ key, node, scope, result }) => {
      const parameters = children(node, "ParmVarDecl")
        .filter((parameter) => !["Run", "Comparison", "Trials"].includes(cppType(parameter)))
        .map((parameter) => `${keyOf(parameter) || "request"}: ${this.#type(cppType(parameter), scope, true)}`);
      return `${commentOn(node, "  ")}  ${key}(${parameters.join(", ")}): ${this.#type(result, scope, false)};\n`;
    });
    return `export interface ${list.name} {\n${methods.join("")}}\n`;
  }

  text(): string {
    const isCall = (field: Node) => cppType(field).startsWith("Call<");
    const lists = [...this.#declarations.values()].filter((node) => children(node, "FieldDecl").some(isCall));
    // Results come first, so that one that is also handed back in a request keeps its members required.
    for (const { result, scope } of lists.flatMap((list) => this.#calls(list))) this.#type(result, scope, false);
    const interfaces = lists.map((list) => this.#interface(list));
    const head = `// Written by the build, from ${CALLS} and the headers that it includes.
import type * as Native from "../native.ts";
import type * as Written from "./experiment.ts";
`;
    return [head, ...this.#written.values(), ...interfaces].join("\n");
  }
}

export function writeCoreTypes(): void {
  announce(`Writing ${OUTPUT}`);
  writeFileSync(OUTPUT, new Translation().text());
}
