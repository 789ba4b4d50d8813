// The dialog in which a data set or a feature is typed.
import { html, nothing, type TemplateResult } from "lit";
import { pointMarks } from "../../../bindings/src/figures/decision.ts";
import type { Experiment, Plane, Typeset } from "../../../bindings/src/types/index.ts";
import { messageOf } from "../../state/faults.ts";
import { Slice } from "../../state/slice.ts";
import type { State } from "../../state/state.ts";
import type { Context } from "../../ui/context.ts";
import { dialog } from "../../ui/dialog.ts";
import { paint } from "../../ui/drawing/paint.ts";
import { discardDraft } from "../draw/state.ts";
import { editor, mathOf, typeset } from "./editor.ts";
import { drafts, opened, USES, type Use } from "./uses.ts";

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

export function typingDialog(context: Context, use: Use): TemplateResult {
  const { store, state } = context;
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
