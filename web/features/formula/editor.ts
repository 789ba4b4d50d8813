// The field in which any formula is typed, and what it shows of the core's reading of it.
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { capitalized } from "../../../bindings/src/format.ts";
import type { Typeset, TypesetRequest } from "../../../bindings/src/types/index.ts";
import type { Context } from "../../ui/context.ts";

let last: { key: string; answer: Typeset } | undefined;

/** Views ask on every frame, so the last answer is kept. */
export function typeset({ store }: Context, request: TypesetRequest): Typeset {
  const key = JSON.stringify(request);
  if (last?.key !== key) last = { key, answer: store.runtime.engine.ask("typeset", request) };
  return last.answer;
}

/** The core writes MathML from the formula's tree, and of the user's text it holds only letters and digits. */
export const mathOf = (mathml: string): TemplateResult =>
  html`<div class="formula" tabindex="0" role="group" aria-label="The formula, typeset">${unsafeHTML(mathml)}</div>`;

function mistakeNote(text: string, { message, place }: NonNullable<Typeset["mistake"]>): TemplateResult {
  const [from, to] = place ?? [];
  const marked = html`<code>${text.slice(0, from)}<mark>${text.slice(from, to) || " "}</mark>${text.slice(to)}</code>`;
  return html`${place ? marked : nothing}<span>${capitalized(message)}.</span>`;
}

export interface Editor {
  label: string;
  text: string;
  mistake: Typeset["mistake"];
  examples: readonly string[];
  type(text: string): void;
  /** Enter was pressed in a dialog, which also opens with the focus here. */
  enter?(text: string): void;
  /** The text is finished: it was entered or left, or an example was chosen. */
  leave?(text: string): void;
}

export function editor({ label, text, mistake, examples, type, enter, leave }: Editor): TemplateResult {
  const textOf = ({ target }: Event) => (target as HTMLInputElement).value;
  const submit = (event: Event) => {
    if (!enter) return;
    // The key must not go on to press the button that gets the focus as the dialog closes.
    event.preventDefault();
    enter(textOf(event));
  };
  const choose = (example: string) => {
    type(example);
    leave?.(example);
  };
  return html`<div class="formula-editor">
    <label class="field" title="Takes numbers, + - * / ^, brackets, pi, and functions such as exp, tanh and max."><span>${label}</span>
      <input type="text" spellcheck="false" autocomplete="off" autocapitalize="off" autocorrect="off"
        ?autofocus=${enter !== undefined} aria-invalid=${mistake !== undefined} .value=${live(text)}
        @input=${(event: Event) => type(textOf(event))} @change=${(event: Event) => leave?.(textOf(event))}
        @keydown=${(event: KeyboardEvent) => event.key === "Enter" && submit(event)} />
    </label>
    <p class="mistake" aria-live="polite">${mistake ? mistakeNote(text, mistake) : nothing}</p>
    <div class="chips" role="group" aria-label="Examples">
      ${examples.map((example) => html`<button class="chip" title="Puts this formula in the field." @click=${() => choose(example)}>${example}</button>`)}
    </div>
  </div>`;
}
