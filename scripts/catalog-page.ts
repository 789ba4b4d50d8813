import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { ActivationEntry, Catalog, ControlEntry, Entry } from "../bindings/src/types/index.ts";
import { TaskError } from "./shell.ts";

const PAGE = "docs/catalog.md";

const code = (text: string) => `\`${text}\``;

function section(title: string, header: string[], rows: (string | number)[][]): string {
  const line = (cells: (string | number)[]) =>
    `| ${cells.map((cell) => String(cell).replaceAll("|", "\\|")).join(" | ")} |`;
  return [`## ${title}`, "", ...[header, header.map(() => "---"), ...rows].map(line), ""].join("\n");
}

function activationRow({ name, label, formula, options, learned, initializer }: ActivationEntry): string[] {
  const list = (numbers: typeof options) => numbers.map((one) => `${code(one.name)} (${one.default})`).join(", ");
  return [code(name), label, formula, list(options), list(learned), code(initializer)];
}

function controlRows(controls: ControlEntry[]): string[][] {
  const named = ({ name, label, isSetting }: ControlEntry) => `${code(name)} ${label}${isSetting ? "" : "*"}`;
  const inside = (group: ControlEntry) => controls.filter(({ parent }) => parent === group.name);
  return controls
    .filter(({ parent }) => parent === null)
    .map((group) => [named(group), inside(group).map(named).join(", ")]);
}

function catalogPage(catalog: Catalog): string {
  const plain = ({ name, description }: Entry) => [code(name), description];
  return [
    "# The catalog\n\nEvery name that an [experiment](experiment.md) can use. `npm run docs` writes this page from the core's catalog.\n",
    section(
      "Activations",
      ["name", "known as", "formula", "option (default)", "learned (start)", "`auto` start"],
      catalog.activations.map(activationRow),
    ),
    section(
      "Data",
      ["kind", "what it is", "inputs", "task"],
      catalog.datasets.map((one) => [...plain(one), one.inputs, one.classes ? `${one.classes} classes` : one.task]),
    ),
    section("Features", ["name", "what it is"], catalog.features.map(plain)),
    section(
      "Optimizers",
      ["kind", "what it does", "default rate", "options (default)"],
      catalog.optimizers.map((one) => [
        ...plain(one),
        one.learningRate,
        one.options.map((option) => `${code(option.name)} (${option.default})`).join(", "),
      ]),
    ),
    section(
      "Losses",
      ["name", "what it does", "formula"],
      catalog.losses.map((one) => [...plain(one), one.formula]),
    ),
    section("Initializers", ["kind", "what it draws"], catalog.initializers.map(plain)),
    section("Factors to compare", ["name", "what changes"], catalog.factors.map(plain)),
    section("Controls", ["panel", "in it"], controlRows(catalog.controls)),
    "These are the names that `hide` and `lock` take; those with a star set nothing, and are for `hide`. `units1`, `units2`\nand so on name the units of one layer.\n",
    "A list that names none of `norm`, `dropout`, `residual`, `optimizerOptions`, `schedule`, `clip`, `stop`, `classWeights`,\n`validationFraction` and `labelNoise` covers each with the control that it is set beside: the first three with `activation`,\n`schedule` with `learningRate`, `classWeights` with `loss`, the last two with `testFraction` and `noise`, and the rest with\n`optimizer`. A challenge's `allow` takes in only what it names, and what is inside that.\n",
    section(
      "Limits",
      ["of", "most"],
      Object.entries(catalog.limits).map(([name, most]) => [code(name), most.toLocaleString("en")]),
    ),
  ].join("\n");
}

async function fromBuild(): Promise<string> {
  const { catalog } = await import(pathToFileURL("dist/package/index.js").href);
  return catalogPage(await catalog());
}

export async function writeCatalogPage(): Promise<void> {
  writeFileSync(PAGE, await fromBuild());
}

export async function checkCatalogPage(): Promise<void> {
  if (readFileSync(PAGE, "utf8") !== (await fromBuild()))
    throw new TaskError(`${PAGE} is out of date; run \`npm run docs\`.`);
}
