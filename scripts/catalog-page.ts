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
    "# The catalog\n\nThis page lists every name that an [experiment](experiment.md) can use. `npm run docs` generates it from the core's catalog.\n",
    section(
      "Activations",
      ["Name", "Label", "Formula", "Option (default)", "Learned parameters (initial value)", "`auto` initializer"],
      catalog.activations.map(activationRow),
    ),
    section(
      "Data",
      ["Kind", "What it is", "Inputs", "Task"],
      catalog.datasets.map((one) => [...plain(one), one.inputs, one.classes ? `${one.classes} classes` : one.task]),
    ),
    section("Features", ["Name", "What it is"], catalog.features.map(plain)),
    section(
      "Optimizers",
      ["Kind", "What it does", "Default learning rate", "Options (default)"],
      catalog.optimizers.map((one) => [
        ...plain(one),
        one.learningRate,
        one.options.map((option) => `${code(option.name)} (${option.default})`).join(", "),
      ]),
    ),
    section(
      "Losses",
      ["Name", "What it does", "Formula"],
      catalog.losses.map((one) => [...plain(one), one.formula]),
    ),
    section("Initializers", ["Kind", "What it draws"], catalog.initializers.map(plain)),
    section("Factors to compare", ["Name", "What changes"], catalog.factors.map(plain)),
    section("Controls", ["Panel", "Controls in it"], controlRows(catalog.controls)),
    "`hide` and `lock` take these names. A name with a star is not a setting, and is meant for `hide`. `units1`, `units2` and\nso on name the units of one layer.\n",
    "Some advanced settings are hidden or locked along with a related control:\n",
    "- `norm`, `dropout` and `residual` follow `activation`.\n- `optimizerOptions`, `clip` and `stop` follow `optimizer`.\n- `schedule` follows `learningRate`, and `classWeights` follows `loss`.\n- `validationFraction` follows `testFraction`, and `labelNoise` follows `noise`.\n",
    "If a list names any of these ten settings itself, none of them follows another control. A challenge's `allow` covers only\nthe controls that it names, and those inside a panel that it names.\n",
    section(
      "Limits",
      ["Limit", "Largest value"],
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
