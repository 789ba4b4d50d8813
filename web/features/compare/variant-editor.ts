import { html, nothing, type TemplateResult } from "lit";
import type { Experiment, FullExperiment, Variant } from "../../../bindings/src/types/index.ts";
import { Slice } from "../../state/slice.ts";
import { refusalText } from "../../state/words.ts";
import type { Context } from "../../ui/context.ts";
import { iconButton, numberSelect, select } from "../../ui/controls.ts";
import { dialog } from "../../ui/dialog.ts";
import { icon } from "../../ui/icons.ts";
import { withActivation } from "../train/activation-picker.ts";
import { comparerOf } from "./comparer.ts";
import { contestOf } from "./state.ts";

interface Draft {
  base: FullExperiment;
  variants: Variant[];
  /** The experiment and variants that it began from. Closing the dialog keeps it for as long as they stay. */
  origin: string;
  isOpen: boolean;
  /** Names that describe a variant as it was given, and would be untrue of a changed one. */
  given: (string | undefined)[];
  /** What was typed as JSON, while it is not yet good. */
  typed?: string;
  fault?: string;
}

const variantDraft = new Slice<Draft | undefined>(undefined);

export function editVariants({ store, state }: Context): void {
  const base =
    (state.compare && contestOf(state)?.experiment) ?? store.runtime.engine.choose(store.choices, {}).experiment;
  const given = state.compare && contestOf(state)?.spec?.variants;
  const variants = given ?? [{ name: "As it is" }, { name: "Changed" }];
  const origin = JSON.stringify([{ ...base, data: base.data.kind }, variants]);
  const fresh = { variants, origin, given: given?.map(({ name }) => name) ?? ["As it is"] };
  const kept = variantDraft.of(state);
  variantDraft.set(store, { ...(kept?.origin === origin ? kept : fresh), base, isOpen: true });
}

/** The draft only ever holds variants that the core accepts. */
function propose({ store }: Context, draft: Draft, make: () => Variant[], typed?: string): void {
  try {
    const variants = make();
    store.runtime.engine.createComparison({ base: draft.base, variants, seeds: 1 }).dispose();
    variantDraft.set(store, { ...draft, variants, typed: undefined, fault: undefined });
  } catch (error) {
    const fault = typed ? (error as Error).message : refusalText(store.runtime.catalog, error);
    variantDraft.set(store, { ...draft, typed, fault });
  }
}

function textField(label: string, help: string, value: string, set: (text: string) => void): TemplateResult {
  const enter = ({ target }: Event) => {
    set((target as HTMLInputElement).value);
    // If the text is taken, the next render replaces this.
    (target as HTMLInputElement).value = value;
  };
  return html`<label class="field" title=${help}><span>${label}</span>
    <input type="text" .value=${value} @change=${enter} /></label>`;
}

function row(context: Context, draft: Draft, variant: Variant, index: number): TemplateResult {
  const { store, catalog } = context;
  const { base, variants } = draft;
  const { layers, optimizer, init, batchSize, l2 } = store.runtime.engine.complete({
    ...base,
    weights: undefined,
    ...variant.change,
    // A variant may add to the base's table without repeating its rows.
    data:
      variant.change?.data?.kind === "table"
        ? { ...base.data, ...variant.change.data }
        : (variant.change?.data ?? base.data),
  });
  const replace = (part: Variant) => propose(context, draft, () => variants.with(index, { ...variant, ...part }));
  const change = (part: Experiment) =>
    replace({
      name: draft.given.includes(variant.name) ? `${variant.name}, edited` : variant.name,
      change: { ...variant.change, ...part },
    });
  const setUnits = (text: string) =>
    change({
      layers: text
        .split(/[\s,;]+/)
        .filter(Boolean)
        .map((units, at) => ({ ...(layers[at] ?? layers.at(-1)), units: Number(units) })),
    });
  const [shared = "", ...others] = new Set(layers.map(({ activation }) => activation));
  const isShared = shared !== "" && others.length === 0;
  const activations = isShared
    ? catalog.activations
    : [{ name: "", label: shared ? "Mixed" : "None", disabled: true }, ...catalog.activations];
  return html`<div class="variant" role="group" aria-label="Variant ${index + 1}">
    ${textField("Name", "What the results call it.", variant.name ?? "", (name) => replace({ name }))}
    ${textField("Units", "A number for each hidden layer, such as 8, 6.", layers.map(({ units }) => units).join(", "), setUnits)}
    ${select("activation", activations, isShared ? shared : "", (name) => change({ layers: layers.map((layer) => withActivation(layer, name)) }))}
    ${select("optimizer", catalog.optimizers, optimizer.kind, (kind) => change({ optimizer: { kind, learningRate: optimizer.learningRate } }))}
    ${numberSelect("learningRate", catalog.ranges.learningRate, optimizer.learningRate, (learningRate) => change({ optimizer: { ...optimizer, learningRate } }))}
    ${numberSelect("batchSize", catalog.ranges.batchSize, batchSize, (size) => change({ batchSize: size }))}
    ${select("init", catalog.initializers, init.kind, (kind) => change({ init: { ...init, kind } }))}
    ${numberSelect("l2", catalog.ranges.penalty, l2, (rate) => change({ l2: rate }))}
    ${iconButton("close", `Remove variant ${index + 1}`, () => propose(context, draft, () => variants.toSpliced(index, 1)), variants.length === 1)}
  </div>`;
}

export function variantEditor(context: Context): unknown {
  const { store, state } = context;
  const draft = variantDraft.of(state);
  if (!draft?.isOpen) return nothing;
  const { variants, typed, fault } = draft;
  const add = () => {
    let number = variants.length + 1;
    while (variants.some(({ name }) => name === `Variant ${number}`)) number++;
    propose(context, draft, () => [...variants, { ...variants.at(-1), name: `Variant ${number}` }]);
  };
  const readJson = ({ target }: Event) => {
    const text = (target as HTMLTextAreaElement).value;
    propose(context, draft, () => JSON.parse(text), text);
  };
  const run = ({ target }: Event) => {
    // The click that ends an edit of a field comes before this view is drawn again.
    const latest = variantDraft.of(store.state);
    if (!latest || latest.typed !== undefined) return;
    (target as HTMLElement).closest("dialog")?.close();
    comparerOf(store).change({ factors: undefined, variants: latest.variants });
  };
  const json = `[\n${variants.map((variant) => `  ${JSON.stringify(variant)}`).join(",\n")}\n]`;
  return dialog(
    "Variants",
    "variant-editor",
    () => variantDraft.update(store, { isOpen: false }),
    html`${variants.map((variant, index) => row(context, draft, variant, index))}
      <details>
        <summary>Change anything else, as JSON</summary>
        <textarea aria-label="Variants as JSON" rows="6" spellcheck="false" .value=${typed ?? json} @change=${readJson}></textarea>
      </details>
      ${fault ? html`<p class="notice error" role="alert">${fault}.</p>` : nothing}
      <div class="buttons">
        <button title="Adds a copy of the last one." @click=${add}>${icon("plus")}Add a variant</button>
        <button class="primary" title="Runs the comparison." @click=${run}>Compare these</button>
      </div>`,
  );
}
