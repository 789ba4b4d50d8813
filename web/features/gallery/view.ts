import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { formatTick } from "../../../bindings/src/format.ts";
import type { ActivationEntry, Layer } from "../../../bindings/src/types/index.ts";
import type { Context } from "../../ui/context.ts";
import { slider } from "../../ui/controls.ts";
import { icon } from "../../ui/icons.ts";
import { isFree } from "../../ui/part.ts";
import { EXAMPLES, FORMULA, LABEL, raceButton } from "../formula/activation.ts";
import { editor, mathOf, typeset } from "../formula/editor.ts";
import { withActivation } from "../train/activation-picker.ts";
import { plots } from "./plots.ts";
import {
  choose,
  curveOf,
  entryFor,
  galleryOf,
  keysOf,
  numberOf,
  titleOf,
  typeFormula,
  updateGallery,
  usual,
} from "./specimen.ts";
import { thumbnail } from "./traces.ts";

/** As many as the style sheet has colours and dashes for. */
const MOST_PINNED = 5;

function shelf(context: Context): TemplateResult {
  const { chosen, typed } = galleryOf(context);
  const specimenOf = (entry: ActivationEntry) => (entry.name === FORMULA && typed ? typed.specimen : usual(entry));
  const card = (entry: ActivationEntry) =>
    html`<button class="tile ${entry.name === FORMULA ? "typed" : ""}" aria-pressed=${entry.name === chosen.name} title=${entry.helps}
      @click=${() => updateGallery(context, { chosen: specimenOf(entry) })}>
      ${entry.name === FORMULA ? icon("pencil") : guard([entry], () => thumbnail(curveOf(context, usual(entry))))}${entry.label}
    </button>`;
  const cards = (title: string, areCommon: boolean) => html`<h3 class="caption">${title}</h3>
    <div class="cards series-0">${context.catalog.activations.filter(({ isCommon }) => isCommon === areCommon).map(card)}</div>`;
  return html`<section class="panel shelf" aria-label="All activations">
    <div class="heading"><h2>Activations</h2><span class="note">Output in bold, derivative thin</span></div>
    ${cards("Common", true)}${cards("Others", false)}
  </section>`;
}

function rangeText({ range: [low, high] }: ActivationEntry): string {
  const bound = (value: number) => formatTick(Number(value.toPrecision(3)));
  return `${low === null ? "−∞" : bound(low)} to ${high === null ? "∞" : bound(high)}`;
}

function sliders(context: Context, { options, learned }: ActivationEntry): unknown {
  const { chosen } = galleryOf(context);
  return [...options, ...learned].map((option) => {
    const isLearned = learned.includes(option);
    const value = numberOf(chosen, option);
    return slider(
      {
        label: option.description.replace(/\.$/, isLearned ? " (learned)" : ""),
        help: isLearned
          ? "Each unit starts from this, and learns its own in training."
          : "You set this for a whole layer.",
      },
      {
        value,
        text: formatTick(value),
        range: option,
        set: (moved) => choose(context, { ...chosen, numbers: { ...chosen.numbers, [option.name]: moved } }),
      },
    );
  });
}

function pinButton(context: Context): TemplateResult {
  const { chosen, pinned } = galleryOf(context);
  const others = pinned.filter((specimen) => titleOf(context, specimen) !== titleOf(context, chosen));
  const isPinned = others.length < pinned.length;
  const isFull = others.length === MOST_PINNED;
  const toggle = () => isFull || updateGallery(context, { pinned: isPinned ? others : [...pinned, chosen] });
  const help = isFull
    ? `${MOST_PINNED} curves are pinned already. Unpin one first.`
    : "Keeps this curve on the plots while you choose another activation, or move a slider.";
  return html`<button aria-pressed=${isPinned} aria-disabled=${isFull} title=${help} @click=${toggle}>Pin to compare</button>`;
}

/** Train's hidden layers, or else one new one, with the chosen activation. */
function layersWithChosen(context: Context): Layer[] {
  const { layers } = context.state.experiment;
  const { chosen } = galleryOf(context);
  const hidden: Layer[] = layers.length > 0 ? layers : [{}];
  return hidden.map((layer) => ({ ...withActivation(layer, chosen.name), ...keysOf(context, chosen) }));
}

function useButton(context: Context, isReady: boolean): unknown {
  const { store, state } = context;
  if (!isFree(context, "activation") || (state.experiment.layers.length === 0 && !isFree(context, "layers")))
    return nothing;
  const use = () => {
    store.edit({ layers: layersWithChosen(context) });
    // A change that was refused leaves its reason on show here.
    if (store.state.notice?.kind !== "error") store.navigate({ view: "train" });
  };
  return html`<button class="primary" title="Gives every hidden layer this activation, and goes to Train."
    aria-disabled=${!isReady} @click=${() => isReady && use()}>Use in my network</button>`;
}

function editButton(context: Context): unknown {
  const spelled = context.store.runtime.engine.ask("spell", keysOf(context, galleryOf(context).chosen));
  if (!spelled) return nothing;
  const edit = () => {
    choose(context, { name: FORMULA, formula: spelled.formula, numbers: spelled.learned ?? {} });
    requestAnimationFrame(() => context.root.querySelector<HTMLElement>(".formula-editor input")?.focus());
  };
  return html`<button title="Opens this activation as a formula that you can change." @click=${edit}>Edit as formula</button>`;
}

interface Facts {
  action: unknown;
  mathml: string;
  beside: TemplateResult;
  isReady: boolean;
}

function builtInFacts(context: Context, entry: ActivationEntry): Facts {
  const isMoved = titleOf(context, galleryOf(context).chosen) !== entry.label;
  const beside = html`<dl>
    <dt>Helps</dt><dd>${entry.helps}</dd>
    <dt>Fails</dt><dd>${entry.fails}</dd>
    <dt>Range</dt><dd class="range">${rangeText(entry)}${isMoved ? ", with its usual settings" : ""}</dd>
  </dl>`;
  return { action: editButton(context), mathml: isMoved ? entry.mathml : entry.defaultMathml, beside, isReady: true };
}

function typedFacts(context: Context, formula: string): Facts {
  const { chosen, typed } = galleryOf(context);
  const text = typed?.text ?? formula;
  const read = (source: string) => typeset(context, { use: "activation", formula: source, learned: chosen.numbers });
  const { mistake } = read(text);
  return {
    action: raceButton(context, () => layersWithChosen(context), !mistake),
    mathml: read(formula).mathml,
    beside: editor({ label: LABEL, text, mistake, examples: EXAMPLES, type: (source) => typeFormula(context, source) }),
    isReady: !mistake,
  };
}

function details(context: Context): TemplateResult {
  const { chosen } = galleryOf(context);
  const entry = entryFor(context, chosen);
  const { action, mathml, beside, isReady } =
    chosen.formula === undefined ? builtInFacts(context, entry) : typedFacts(context, chosen.formula);
  return html`<section class="panel specimen" aria-label=${entry.label}>
    <div class="heading">
      <h2>${entry.label}</h2>
      <div class="actions">${action}${pinButton(context)}${useButton(context, isReady)}</div>
    </div>
    <div class="facts">${mathOf(mathml)}${beside}</div>
    <div class="knobs">${sliders(context, entry)}</div>
    ${plots(context)}
    ${chosen.formula === undefined ? nothing : html`<p class="note">${entry.description}</p>`}
  </section>`;
}

export function galleryView(context: Context): TemplateResult {
  return html`<div class="view gallery">${shelf(context)}${details(context)}</div>`;
}
