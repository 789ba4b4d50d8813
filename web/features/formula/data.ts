// The dialog in which a data set or a feature is typed, and the ways to it.
import { html, nothing, type TemplateResult } from "lit";
import { pointMarks } from "../../../bindings/src/figures/decision.ts";
import type { Experiment, Plane, Typeset } from "../../../bindings/src/types/index.ts";
import { messageOf } from "../../state/faults.ts";
import { Slice } from "../../state/slice.ts";
import type { State } from "../../state/state.ts";
import type { Context } from "../../ui/context.ts";
import { dialog } from "../../ui/dialog.ts";
import { paint } from "../../ui/drawing/paint.ts";
import { isFree } from "../../ui/part.ts";
import { discardDraft } from "../draw/state.ts";
import { editor, mathOf, typeset } from "./editor.ts";

const USES = {
  data: {
    title: "Data from a formula",
    label: "Formula of x1 and x2",
    note: "A comparison with < or > makes two classes. Anything else is a number to predict: a curve, if it has no x2.",
    action: "Use this data",
    examples: ["x2 > x1^2 - 2", "x2 > 2 * sin(x1)", "sin(x1) * sin(x2) > 0", "sin(3 * x1)", "exp(-(x1^2 + x2^2) / 8)"],
  },
  feature: {
    title: "A feature from a formula",
    label: "Formula of the inputs",
    note: "The network gets its value for each point, beside the other features.",
    action: "Add this feature",
    examples: ["sqrt(x1^2 + x2^2)", "abs(x1 - x2)", "x1^3", "cos(2 * x1)"],
  },
} as const;
type Use = keyof typeof USES;

const opened = new Slice<Use | undefined>(undefined, "navigation");
/** What was last typed, so that it is still there after a look at other data. */
const drafts = new Slice<Partial<Record<Use, string>>>({});

const formulaOf = ({ experiment: { data } }: State) => ("formula" in data ? data.formula : undefined);

/** Pictures have no features to add to. */
const mayType = (context: Context, use: Use) =>
  use === "data"
    ? isFree(context, "dataset") && isFree(context, "ownData")
    : isFree(context, "features") && context.state.experiment.features !== undefined;

function open({ store }: Context, use: Use): void {
  const current = formulaOf(store.state);
  if (use === "data" && current) drafts.update(store, { data: current });
  opened.set(store, use);
}

/** For a menu. */
export function formulaButtons(context: Context): unknown {
  const uses = (["data", "feature"] as const).filter((use) => mayType(context, use));
  const button = (use: Use) =>
    html`<button class="chip" title=${USES[use].note} @click=${() => open(context, use)}>${USES[use].title}</button>`;
  return uses.length > 0 ? html`<div class="chips formula-buttons">${uses.map(button)}</div>` : nothing;
}

/** What typed data is, since no tile says so. */
export function formulaNote(context: Context): unknown {
  const formula = formulaOf(context.state);
  if (formula === undefined) return nothing;
  const edit = html`<button class="chip" aria-label="Edit the data's formula" title=${USES.data.note} @click=${() => open(context, "data")}>Edit</button>`;
  return html`<div class="own-note"><p title=${formula}><b>${formula}</b></p>${mayType(context, "data") ? edit : nothing}</div>`;
}

function changeFor({ experiment }: State, use: Use, formula: string): Experiment {
  return use === "data"
    ? { data: { kind: "formula", formula } }
    : { features: [...(experiment.features ?? []), formula] };
}

function picture({ store, palette }: Context, formula: string): TemplateResult {
  const draw = paint([palette, formula], (size) => {
    const plane: Plane = store.runtime.engine.preview({
      data: { kind: "formula", formula, count: 900, testFraction: 0 },
    });
    return pointMarks(size, plane, plane.train.points, palette, { radius: 2, outline: false });
  });
  return html`<div class="sample" role="img" aria-label="Points drawn from the formula"><canvas ${draw}></canvas></div>`;
}

/** Why the core would not take a formula that is well formed, as when a feature is not finite on some row. */
const refusal = new Slice<Typeset["mistake"]>(undefined);

export function formulaDialog(context: Context): unknown {
  const { store, state } = context;
  const use = opened.of(state);
  if (!use || !mayType(context, use)) return nothing;
  const { title, label, note, action } = USES[use];
  const names = state.shown?.plane.inputs ?? [];
  const examples = USES[use].examples.filter(
    (example) => use === "data" || names.length > 1 || !example.includes("x2"),
  );
  const text = drafts.of(state)[use] ?? (examples[0] as string);
  const read = (formula: string) => typeset(context, { use, formula, inputs: names.length });
  const { mathml, mistake = refusal.of(state) } = read(text);
  const close = () => {
    opened.set(store, undefined);
    refusal.set(store, undefined);
  };
  const type = (typed: string) => {
    drafts.update(store, { [use]: typed });
    refusal.set(store, undefined);
  };
  const enter = (formula: string) => {
    if (read(formula).mistake) return;
    const change = changeFor(store.state, use, formula);
    try {
      store.runtime.engine.choose(store.choices, change);
    } catch (error) {
      refusal.set(store, { message: messageOf(error).replace(/^\S+: /, "") });
      return;
    }
    store.edit(change);
    if (use === "data") discardDraft(store);
    close();
  };
  const columns = names.slice(0, 12).map((name, at) => `x${at + 1} is ${name}`);
  const hasOwnNames = use === "feature" && "inputNames" in state.experiment.data;
  return dialog(
    title,
    "formula-dialog",
    close,
    html`<p class="note">${note} ${hasOwnNames ? `${columns.join(", ")}${names.length > columns.length ? ", …" : "."}` : ""}</p>
      ${editor({ label, text, mistake, examples, type, enter })}
      <div class="shown">${mistake ? nothing : [mathOf(mathml), use === "data" ? picture(context, text) : nothing]}</div>
      <div class="footer">
        <button class="primary" title="The run starts again with it." aria-disabled=${mistake !== undefined} @click=${() => enter(text)}>${action}</button>
      </div>`,
  );
}
