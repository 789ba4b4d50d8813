// The part of a layer's menu in which its activation is typed.
import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { formatTick } from "../../../bindings/src/format.ts";
import type { Layer, NumberOption } from "../../../bindings/src/types/index.ts";
import { Slice } from "../../state/slice.ts";
import type { Context } from "../../ui/context.ts";
import { slider } from "../../ui/controls.ts";
import { curveAcross, thumbnail } from "../gallery/traces.ts";
import { EXAMPLES, formulaKeys, LABEL, learnedOptions, raceButton } from "./activation.ts";
import { editor, mathOf, typeset } from "./editor.ts";

/** What is being typed in a menu, over which formula. It is no part of the experiment until it is entered. */
const draft = new Slice<{ place: string; text: string } | undefined>(undefined);

/** The last formula that was entered. It is among the examples, so that a look at another activation does not lose it. */
const lastEntered = new Slice<string[]>([]);

export interface FormulaMenu {
  id: string;
  layer: Layer;
  /** Gives the menu's layers an activation's keys. */
  set(keys: Layer, dragging?: boolean): void;
  /** Every hidden layer, with an activation's keys. */
  everyLayer(keys: Layer): Layer[];
}

export function formulaSection(context: Context, { id, layer, set, everyLayer }: FormulaMenu): unknown {
  const { store, state, catalog } = context;
  const { formula } = layer;
  if (formula === undefined) return nothing;
  const place = `${id} ${formula}`;
  const typed = draft.of(state);
  const text = typed?.place === place ? typed.text : formula;
  const read = (source: string) => typeset(context, { use: "activation", formula: source, learned: layer.learned });
  const { mistake, mathml, learned } = read(text);
  const keys = formulaKeys(text, learned);
  const enter = (source: string) => {
    const entered = read(source);
    if (entered.mistake) return;
    draft.set(store, undefined);
    if (!EXAMPLES.some((example) => example === source)) lastEntered.set(store, [source]);
    set(formulaKeys(source, entered.learned));
  };
  const start = (option: NumberOption) =>
    slider(
      { label: `${option.name} starts at`, help: "Each unit starts from this, and learns its own in training." },
      {
        value: option.default,
        text: formatTick(option.default),
        range: option,
        set: (value, dragging) => set(formulaKeys(text, { ...learned, [option.name]: value }), dragging),
      },
    );
  const examples = [...EXAMPLES, ...lastEntered.of(state).filter((own) => own !== formula)];
  const note =
    text === formula
      ? "Output in bold, derivative thin."
      : mistake
        ? `The network keeps ${formula}.`
        : "Press Enter to use it.";
  return html`<div class="formula-section">
    ${editor({ label: LABEL, text, mistake, examples, type: (source) => draft.set(store, { place, text: source }), leave: enter })}
    <div class="shown series-0" ?hidden=${mistake !== undefined}>
      ${mathOf(mathml)}${mistake ? nothing : guard([JSON.stringify(keys)], () => thumbnail(curveAcross(context, { layer: keys })))}
    </div>
    <div class="starts">${learnedOptions(catalog, learned).map(start)}</div>
    <div class="footer"><p class="note">${note}</p>${raceButton(context, () => everyLayer(keys), !mistake)}</div>
  </div>`;
}
