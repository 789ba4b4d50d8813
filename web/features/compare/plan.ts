import { html, nothing, type TemplateResult } from "lit";
import { formatTick } from "../../../bindings/src/format.ts";
import type { ComparisonSetup } from "../../../bindings/src/setup.ts";
import type { FactorChoice, FullExperiment, Variation } from "../../../bindings/src/types/index.ts";
import { type Context, entryOf } from "../../ui/context.ts";
import { type Choice, helpButton, numberField, select } from "../../ui/controls.ts";
import { helpOf, labelOf } from "../../ui/help.ts";
import { icon } from "../../ui/icons.ts";
import { isFree, isShown, part } from "../../ui/part.ts";
import { reveal } from "../../ui/reveal.ts";
import { goalControls } from "../train/goal-controls.ts";
import { comparerOf } from "./comparer.ts";
import { contestOf } from "./state.ts";
import { typedValues } from "./typed-values.ts";
import { editVariants } from "./variant-editor.ts";

type Offer = Choice & { control: string };

const change = ({ store }: Context, part: ComparisonSetup) => comparerOf(store).change(part);

/** Choosing what to vary begins a new comparison, from the experiment in Train. */
export function compareBy(context: Context, name: string): void {
  if (change(context, { base: undefined, factors: [{ name }], variants: undefined })) reveal(context, ".results > *");
}

export function describeExperiment({ catalog }: Context, { data, layers, optimizer }: FullExperiment): string {
  const set =
    [...catalog.datasets, catalog.digits].find(({ name }) => name === data.kind)?.label ??
    ("formula" in data ? `“${data.formula}”` : "Your data");
  const network = layers.map(
    ({ units, activation, formula }) =>
      `${units} ${formula ? `“${formula}”` : entryOf(catalog.activations, activation).label}`,
  );
  const rule = `${entryOf(catalog.optimizers, optimizer.kind).label} at ${formatTick(optimizer.learningRate)}`;
  return [set, network.join(", ") || "no hidden layer", rule].join(" · ");
}

/** The numbers that single layers have, which the catalog cannot list: each one's units, and its activation's options. */
function layerFactors({ catalog }: Context, { layers }: FullExperiment): Offer[] {
  const units = layers.map((_, at) => ({
    name: `layers[${at}].units`,
    label: `Units of layer ${at + 1}`,
    control: `units${at + 1}`,
  }));
  const options = layers.flatMap(({ activation, learned }) => {
    const entry = entryOf(catalog.activations, activation);
    const starts = [...entry.learned.map(({ name }) => name), ...Object.keys(learned ?? {})];
    return [
      ...entry.options.map(({ name }) => [`layers.${name}`, `Activation's ${name}`] as const),
      ...starts.map((name) => [`layers.learned.${name}`, `Initial ${name}`] as const),
    ];
  });
  return [
    ...(layers.length > 1 ? units : []),
    ...[...new Map(options)].map(([name, label]) => ({ name, label, control: "activation" })),
  ];
}

/** What can be varied. What a teacher hid is left out, and what is locked is disabled. */
export function offeredFactors(context: Context, base: FullExperiment): Offer[] {
  const { factors = [] } = contestOf(context.state) ?? {};
  // What the teacher's own comparison varies stays on offer.
  const isVaried = (offer: Offer) => factors.some(({ name }) => name === offer.name);
  const applies = ({ name }: Offer) =>
    base.data.kind !== context.catalog.digits.name || !["noise", "testFraction"].includes(name);
  return [...context.catalog.factors.filter(applies), ...layerFactors(context, base)]
    .filter((offer) => isShown(context, offer.control) || isVaried(offer))
    .map((offer) => ({ ...offer, disabled: !isFree(context, offer.control) && !isVaried(offer) }));
}

function levelChips(
  context: Context,
  factors: FactorChoice[],
  { name, levels, offered, values }: Variation["factors"][number],
  { label, description }: Choice,
): TemplateResult {
  const choose = (chosen: string[]) =>
    change(context, { factors: factors.map((factor) => (factor.name === name ? { name, levels: chosen } : factor)) });
  const toggle = (level: string) => {
    const chosen = offered.filter((one) => levels.includes(one) !== (one === level));
    if (chosen.length > 0) choose(chosen);
  };
  const add = ({ target }: Event) => {
    const field = target as HTMLInputElement;
    const typed = typedValues(field.value);
    if (typed.length > 0 && choose([...new Set([...levels, ...typed])])) field.value = "";
  };
  return html`<div class="group" role="group" aria-label="${label} to try">
    <span class="caption">${label} to try</span>
    <div class="chips">
      ${offered.map(
        (level) =>
          html`<button class="chip" aria-pressed=${levels.includes(level)} title=${description ?? label} @click=${() => toggle(level)}>${level}</button>`,
      )}
    </div>
    ${values ? html`<label class="field" title=${helpOf("addValues")}><span>${labelOf("addValues")}</span><input type="text" @change=${add} /></label>` : nothing}
  </div>`;
}

/** The first of the catalog's factors get a button each, and the rest a menu. */
const BUTTONS = 6;

function factorChoices(context: Context, base: FullExperiment): unknown {
  const { state, catalog } = context;
  const chosen = (state.compare && contestOf(state)?.factors) ?? [];
  const factors = chosen.map(({ name }, at) => state.compare?.factors?.[at] ?? { name });
  const [first, second] = chosen;
  const offers = offeredFactors(context, base);
  const offerOf = (factor: Choice) => offers.find(({ name }) => name === factor.name) ?? factor;
  const hasButton = (offer: Choice) => catalog.factors.slice(0, BUTTONS).some(({ name }) => name === offer.name);
  const inMenu = [{ name: "", label: "Choose…", disabled: true }, ...offers.filter((offer) => !hasButton(offer))];
  const others = [{ name: "", label: "Nothing else" }, ...offers.filter(({ name }) => name !== first?.name)];
  const against = (name: string) => change(context, { factors: [...factors.slice(0, 1), ...(name ? [{ name }] : [])] });
  return html`<div class="factors" role="group" aria-label=${labelOf("vary")}>
      ${offers
        .filter(hasButton)
        .map(
          ({ name, label, description, disabled }) =>
            html`<button aria-pressed=${name === first?.name} title=${description} ?disabled=${disabled} @click=${() => compareBy(context, name)}>${label}</button>`,
        )}
    </div>
    ${select("otherFactor", inMenu, first && !hasButton(first) ? first.name : "", (name) => compareBy(context, name))}
    ${first ? [levelChips(context, factors, first, offerOf(first)), select("against", others, second?.name ?? "", against)] : nothing}
    ${second ? levelChips(context, factors, second, offerOf(second)) : nothing}`;
}

export function planPanel(context: Context): TemplateResult {
  const { compare, experiment, settings, shown } = context.state;
  const contest = contestOf(context.state);
  const own = compare?.base && contest?.experiment;
  const base = own ?? { ...experiment, ...settings };
  const seeds = compare?.seeds ?? contest?.result?.seeds;
  const epochs = compare?.epochs ?? contest?.result?.epochs;
  return html`<section class="panel plan" aria-label="What to compare">
    <div class="heading">
      <h2>What to compare</h2>
      ${helpButton(context, "comparison", ["vary", "otherFactor", "addValues", "against", "byHand", "seeds", "budget", "goal"])}
    </div>
    <p class="note">Starting from${own ? "" : " Train"}: ${describeExperiment(context, base)}</p>
    ${factorChoices(context, base)}
    <button title=${helpOf("byHand")} @click=${() => editVariants(context)}>${icon("pencil")}${labelOf("byHand")}</button>
    <div class="budget">
      ${compare && seeds !== undefined ? numberField("seeds", seeds, (typed) => change(context, { seeds: typed }), "1") : nothing}
      ${compare && epochs !== undefined ? numberField("budget", epochs, (typed) => change(context, { epochs: typed }), "1") : nothing}
      ${part(context, "goal", () => goalControls(context, base.goal, own ? contest.planes?.[0] : shown?.plane, (goal) => comparerOf(context.store).setGoal(goal)))}
    </div>
  </section>`;
}
