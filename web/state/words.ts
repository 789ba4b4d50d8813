// The core speaks of paths and fractions. These are the same things in the names and units of the page's controls.

import type { Catalog, FullExperiment } from "../../bindings/src/types/index.ts";
import type { Refusal } from "../../bindings/src/wire.ts";
import { messageOf } from "./faults.ts";
import { hasPictures } from "./worker/flat-table.ts";

export function labelsOf({ controls }: Catalog, names: string[]): string {
  const labels = controls.filter(({ name }) => names.includes(name)).map(({ label }) => label);
  return new Intl.ListFormat("en").format(labels);
}

const OTHER_FIELDS: Record<string, string> = {
  seeds: "Seeds",
  epochs: "Epochs",
  value: "This weight",
  "schedule.every": "Every, epochs",
  "schedule.factor": "Multiply by",
  "stop.patience": "Patience",
  "optimizer.momentum": "Momentum",
  "optimizer.beta1": "β₁",
  "optimizer.beta2": "β₂",
  "optimizer.weightDecay": "Weight decay",
  "init.scale": "Scale",
  "init.bias": "Initial biases",
};

function fieldName(catalog: Catalog, path: string): string {
  const [, list, index, rest = ""] = /^(layers|variants)\[(\d+)\](?:\.change)?\.?(.*)/.exec(path) ?? [];
  const number = Number(index) + 1;
  if (list === "variants")
    return [`Variant ${number}`, fieldName(catalog, rest).replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase())]
      .filter(Boolean)
      .join(", ");
  if (path.startsWith("factors")) return "What to compare";
  if (list === "layers") return rest === "units" ? `Units in layer ${number}` : `Layer ${number}, ${rest}`;
  const keys = path.split(/\W+/).reverse();
  const entries = keys.flatMap((key) => [...catalog.goals, ...catalog.controls].filter(({ name }) => name === key));
  return OTHER_FIELDS[path] ?? entries[0]?.label ?? path;
}

const IN_PERCENT = /(Accuracy|Fraction|[nN]oise|dropout)$/;

/** Why something that was typed or chosen on the page is refused. */
export function refusalText(catalog: Catalog, error: unknown): string {
  const [{ path }, message] = [error as Partial<Refusal>, messageOf(error)];
  if (!path) return message;
  const reason = message.slice(`${path}: `.length);
  const asPercent = (number: string) => `${Number((100 * Number(number.replaceAll(",", ""))).toPrecision(12))}%`;
  const isRange = IN_PERCENT.test(path) && reason.startsWith("expected a number");
  const words = isRange ? reason.replace(/-?\b\d+(,\d{3})*(\.\d+)?(e[+-]?\d+)?/g, asPercent) : reason;
  return `${fieldName(catalog, path.replace(/^base\./, ""))}: ${words}`;
}

/** Says what a change has forced aside, if anything. */
export function displacedText(
  catalog: Catalog,
  displaced: string[],
  losesWeights: boolean,
  [before, after]: [FullExperiment, FullExperiment],
): string {
  const settings = labelsOf(
    catalog,
    displaced.filter((name) => name !== "weights"),
  );
  const ofPictures = hasPictures(after.data)
    ? `Set to suit pictures: ${settings}.`
    : `Back to what you had before the pictures: ${settings}.`;
  const forced = `That change also alters ${settings}. Taking it back restores what you had chosen.`;
  return [
    settings && (hasPictures(before.data) === hasPictures(after.data) ? forced : ofPictures),
    losesWeights && "The weights that were set by hand or loaded are left behind.",
  ]
    .filter(Boolean)
    .join(" ");
}
