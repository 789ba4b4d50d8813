import { html, nothing, type TemplateResult } from "lit";
import { formatTick } from "../../../bindings/src/format.ts";
import type { ComparisonSetup } from "../../../bindings/src/setup.ts";
import type { FactorChoice, FullExperiment, Variation } from "../../../bindings/src/types/index.ts";
import { type Context, entryOf } from "../../ui/context.ts";
import { helpButton, numberField, select } from "../../ui/controls.ts";
import { helpOf, labelOf } from "../../ui/help.ts";
import { icon } from "../../ui/icons.ts";
import { part } from "../../ui/part.ts";
import { goalControls } from "../train/training-panel.ts";
import { comparerOf } from "./comparer.ts";
import { contestOf } from "./state.ts";
import { editVariants } from "./variant-editor.ts";

const change = ({ store }: Context, part: ComparisonSetup) => comparerOf(store).change(part);

/** Choosing what to vary begins a new comparison, from the experiment in Train. */
export function compareBy(context: Context, name: string): void {
  change(context, { base: undefined, factors: [{ name }], variants: undefined });
}

export function describeExperiment({ catalog }: Context, { data, layers, optimizer }: FullExperiment): string {
  const set = catalog.datasets.find(({ name }) => name === data.kind)?.label ?? "Your data";
  const network = layers.map(({ units, activation }) => `${units} ${entryOf(catalog.activations, activation).label}`);
  const rule = `${entryOf(catalog.optimizers, optimizer.kind).label} at ${formatTick(optimizer.learningRate)}`;
  return [set, network.join(", ") || "no hidden layer", rule].join(" · ");
}

function levelChips(
  context: Context,
  factors: FactorChoice[],
  { name, levels, offered }: Variation["factors"][number],
): TemplateResult {
  const toggle = (level: string) => {
    const chosen = offered.filter((one) => levels.includes(one) !== (one === level));
    if (chosen.length === 0) return;
    change(context, { factors: factors.map((factor) => (factor.name === name ? { name, levels: chosen } : factor)) });
  };
  const { label, description } = entryOf(context.catalog.factors, name);
  return html`<div class="group" role="group" aria-label="${label} to try">
    <span class="caption">${label} to try</span>
    <div class="chips">
      ${offered.map(
        (level) =>
          html`<button class="chip" aria-pressed=${levels.includes(level)} title=${description} @click=${() => toggle(level)}>${level}</button>`,
      )}
    </div>
  </div>`;
}

function factorChoices(context: Context): unknown {
  const { state, catalog } = context;
  const chosen = (state.compare && contestOf(state)?.factors) ?? [];
  const factors = chosen.map(({ name }, at) => state.compare?.factors?.[at] ?? { name });
  const [first, second] = chosen;
  const others = [{ name: "", label: "Nothing else" }, ...catalog.factors.filter(({ name }) => name !== first?.name)];
  const against = (name: string) => change(context, { factors: [...factors.slice(0, 1), ...(name ? [{ name }] : [])] });
  return html`<div class="factors" role="group" aria-label=${labelOf("vary")}>
      ${catalog.factors.map(
        ({ name, label, description }) =>
          html`<button aria-pressed=${name === first?.name} title=${description} @click=${() => compareBy(context, name)}>${label}</button>`,
      )}
    </div>
    ${first ? [levelChips(context, factors, first), select("against", others, second?.name ?? "", against)] : nothing}
    ${second ? levelChips(context, factors, second) : nothing}`;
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
      ${helpButton(context, "comparison", ["vary", "against", "byHand", "seeds", "budget", "goal"])}
    </div>
    <p class="note">Starting from${own ? "" : " Train"}: ${describeExperiment(context, base)}</p>
    ${factorChoices(context)}
    <button title=${helpOf("byHand")} @click=${() => editVariants(context)}>${icon("pencil")}${labelOf("byHand")}</button>
    <div class="budget">
      ${compare && seeds !== undefined ? numberField("seeds", seeds, (typed) => change(context, { seeds: typed }), "1") : nothing}
      ${compare && epochs !== undefined ? numberField("budget", epochs, (typed) => change(context, { epochs: typed }), "1") : nothing}
      ${part(context, "goal", () => goalControls(context, base.goal, own ? contest.planes?.[0] : shown?.plane, (goal) => comparerOf(context.store).setGoal(goal)))}
    </div>
  </section>`;
}
