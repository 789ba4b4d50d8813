import { html, nothing, type TemplateResult } from "lit";
import { openLesson } from "../../../bindings/src/lesson.ts";
import type { Store } from "../../state/store.ts";
import { checkbox } from "../../ui/controls.ts";
import { icon, iconButton } from "../../ui/icons.ts";
import { type DraftStep, toLesson } from "./draft.ts";
import { textField } from "./fields.ts";
import { offerUndo } from "./history.ts";
import { changeStep, type Editor, withoutScenes } from "./state.ts";

type Choice = NonNullable<DraftStep["choices"]>[number];

/** The core decides where the feedback is shown. */
function whenShown({ runtime }: Store, { draft, selected }: Editor): string {
  const at = openLesson(runtime.engine, toLesson(withoutScenes(draft))).steps[selected]?.feedbackAt ?? selected;
  return at === selected ? "as soon as they choose" : `at step ${at + 1}`;
}

export function choicesForm(store: Store, now: Editor, { choices = [] }: DraftStep): TemplateResult {
  const row = (choice: Choice, at: number) => {
    const name = `Choice ${String.fromCharCode(65 + at)}`;
    const set = (part: Partial<Choice>, typingIn?: string) =>
      changeStep(store, { choices: choices.with(at, { ...choice, ...part }) }, typingIn);
    const remove = () =>
      changeStep(store, { choices: choices.toSpliced(at, 1) }) && offerUndo(store, `${name} was removed.`);
    return html`<div class="choice-form" role="group" aria-label=${name}>
      ${textField({ label: name, help: "What students can choose.", value: choice.text, set: (text) => set({ text }, name) })}
      ${checkbox({ label: "Right", help: "With no right choice, the question asks for an opinion." }, !!choice.right, (right) => set({ right }))}
      ${iconButton("close", `Remove ${name.replace("C", "c")}`, remove, choices.length <= 2)}
      ${textField({
        label: "Feedback",
        help: "What those who chose it are told.",
        value: choice.feedback,
        rows: 1,
        set: (feedback) => set({ feedback }, `${name} feedback`),
      })}
    </div>`;
  };
  return html`${choices.map(row)}
    <div class="form-row">
      <button class="chip" title="Adds another choice." @click=${() => changeStep(store, { choices: [...choices, { text: "" }] })}>
        ${icon("plus")}Add a choice
      </button>
      <p class="note">Students see the feedback ${whenShown(store, now)}.</p>
    </div>
    ${choices.some(({ right }) => right) ? nothing : html`<p class="note">No choice is marked right, so none is called wrong.</p>`}`;
}
