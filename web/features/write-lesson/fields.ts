// The kinds of field that the editor's forms share.
import { html, nothing, type TemplateResult } from "lit";
import { formatCount } from "../../../bindings/src/format.ts";
import { icon } from "../../ui/icons.ts";

interface TextOptions {
  label: string;
  help: string;
  value: string | undefined;
  set(text: string): void;
  placeholder?: string;
  /** With it, the text may have several lines. */
  rows?: number;
}

/** Text that is refused stays in the field, so that it can be shortened. */
export function textField({ label, help, value = "", set, placeholder, rows }: TextOptions): TemplateResult {
  const type = (event: Event) => set((event.target as HTMLInputElement).value);
  const field = rows
    ? html`<textarea dir="auto" rows=${rows} placeholder=${placeholder ?? nothing} .value=${value} @input=${type}></textarea>`
    : html`<input type="text" dir="auto" placeholder=${placeholder ?? nothing} .value=${value} @input=${type} />`;
  return html`<label class="field" title=${help}><span>${label}</span>${field}</label>`;
}

/** An epoch that may be left blank, with a button that takes the one that the stage has reached. */
export function epochField(
  { label, help, blank }: { label: string; help: string; blank: string },
  value: number | undefined,
  reached: number,
  set: (epoch?: number) => void,
): TemplateResult {
  const enter = ({ target }: Event) => {
    const input = target as HTMLInputElement;
    set(input.value === "" ? undefined : input.valueAsNumber);
    // If the epoch is taken, the next render replaces this.
    input.value = `${value ?? ""}`;
  };
  const take = html`<button class="chip" aria-label="${label}: use ${reached}" title="The epoch that the scene has reached."
    @click=${() => set(reached)}>Use ${formatCount(reached)}</button>`;
  return html`<div class="epoch-field">
    <label class="field" title=${help}><span>${label}</span>
      <input type="number" min="0" step="1" placeholder=${blank} .value=${`${value ?? ""}`} @change=${enter} />
    </label>
    ${reached > 0 && reached !== value ? take : nothing}
  </div>`;
}

export interface Option {
  name: string;
  label: string;
  /** The heading that it stands under in the menu. */
  group?: string;
}

/** What has been chosen, as chips that remove it, and a menu of the rest. */
export function listField(
  { label, help }: { label: string; help: string },
  options: Option[],
  chosen: string[],
  set: (names: string[]) => void,
  labelOf = (name: string) => options.find((option) => option.name === name)?.label ?? name,
): TemplateResult {
  const rest = options.filter(({ name }) => !chosen.includes(name));
  const entries = (group?: string) =>
    rest.filter((one) => one.group === group).map(({ name, label }) => html`<option value=${name}>${label}</option>`);
  const groups = [...new Set(rest.flatMap(({ group }) => group ?? []))];
  const add = ({ target }: Event) => {
    const menu = target as HTMLSelectElement;
    const { value } = menu;
    menu.value = "";
    if (value) set([...chosen, value]);
  };
  const chip = (name: string) => {
    const remove = ({ currentTarget }: Event) => {
      (currentTarget as Element).parentElement?.querySelector("select")?.focus();
      set(chosen.filter((other) => other !== name));
    };
    return html`<button class="chip" aria-label="${label}: remove ${labelOf(name)}" title="Removes it." @click=${remove}>
      ${labelOf(name)}${icon("close")}
    </button>`;
  };
  return html`<div class="field list-field" title=${help}>
    <span>${label}</span>
    <div class="chips">
      ${chosen.map(chip)}
      <select class="chip" aria-label=${label} @change=${add}>
        <option value="">Add…</option>
        ${entries()}${groups.map((group) => html`<optgroup label=${group}>${entries(group)}</optgroup>`)}
      </select>
    </div>
  </div>`;
}
