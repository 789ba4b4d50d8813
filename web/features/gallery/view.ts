import { html, nothing, svg, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { formatTick } from "../../../bindings/src/format.ts";
import type { ActivationEntry, Layer } from "../../../bindings/src/types/index.ts";
import { type Context, entryOf } from "../../ui/context.ts";
import { slider } from "../../ui/controls.ts";
import { isFree } from "../../ui/part.ts";
import { withActivation } from "../train/activation-picker.ts";
import { plots } from "./plots.ts";
import { curveOf, galleryOf, numberOf, numbersOf, titleOf, updateGallery, usual } from "./specimen.ts";
import { frame, pathOf, valueRange } from "./traces.ts";

/** As many as the style sheet has colours and dashes for. */
const MOST_PINNED = 5;

function thumbnail(context: Context, entry: ActivationEntry): TemplateResult {
  const curve = curveOf(context, usual(entry));
  const { x, value, slope, jumps } = curve;
  return frame(
    valueRange([curve]),
    svg`<path class="other" d=${pathOf(x, slope, jumps.slope)} /><path class="line" d=${pathOf(x, value, jumps.value)} />`,
  );
}

function shelf(context: Context): TemplateResult {
  const { chosen } = galleryOf(context);
  return html`<section class="panel shelf" aria-label="All activations">
    <div class="heading"><h2>Activations</h2><span class="note">Output in bold, derivative thin</span></div>
    <div class="cards series-0">
      ${context.catalog.activations.map(
        (entry) => html`<button class="tile" aria-pressed=${entry.name === chosen.name} title=${entry.helps}
          @click=${() => updateGallery(context, { chosen: usual(entry) })}>
          ${guard([entry], () => thumbnail(context, entry))}${entry.label}
        </button>`,
      )}
    </div>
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
        set: (moved) =>
          updateGallery(context, { chosen: { ...chosen, numbers: { ...chosen.numbers, [option.name]: moved } } }),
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

function useButton(context: Context, entry: ActivationEntry): unknown {
  const { store, state } = context;
  const { layers } = state.experiment;
  if (!isFree(context, "activation") || (layers.length === 0 && !isFree(context, "layers"))) return nothing;
  const use = () => {
    const { chosen } = galleryOf(context);
    const learned = entry.learned.length > 0 ? numbersOf(chosen, entry.learned) : undefined;
    const options = { ...numbersOf(chosen, entry.options), learned };
    const hidden: Layer[] = layers.length > 0 ? layers : [{}];
    store.edit({ layers: hidden.map((layer) => ({ ...withActivation(layer, entry.name), ...options })) });
    // A change that was refused leaves its reason on show here.
    if (store.state.notice?.kind !== "error") store.navigate({ view: "train" });
  };
  return html`<button class="primary" title="Gives every hidden layer this activation, and goes to Train."
    @click=${use}>Use in my network</button>`;
}

function details(context: Context): TemplateResult {
  const { chosen } = galleryOf(context);
  const entry = entryOf(context.catalog.activations, chosen.name);
  const isMoved = titleOf(context, chosen) !== entry.label;
  // The MathML is the core's own text, never a user's.
  return html`<section class="panel specimen" aria-label=${entry.label}>
    <div class="heading">
      <h2>${entry.label}</h2>
      <div class="actions">${pinButton(context)}${useButton(context, entry)}</div>
    </div>
    <div class="facts">
      <div class="formula">${unsafeHTML(entry.mathml)}</div>
      <dl>
        <dt>Helps</dt><dd>${entry.helps}</dd>
        <dt>Fails</dt><dd>${entry.fails}</dd>
        <dt>Range</dt><dd class="range">${rangeText(entry)}${isMoved ? ", with its usual settings" : ""}</dd>
      </dl>
    </div>
    <div class="knobs">${sliders(context, entry)}</div>
    ${plots(context)}
  </section>`;
}

export function galleryView(context: Context): TemplateResult {
  return html`<div class="view gallery">${shelf(context)}${details(context)}</div>`;
}
