import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { ref } from "lit/directives/ref.js";
import { formatShare } from "../../bindings/src/format.ts";
import type { Range } from "../../bindings/src/types/index.ts";
import { Slice } from "../state/slice.ts";
import type { State } from "../state/state.ts";
import { berth } from "./berth.ts";
import type { Context } from "./context.ts";
import { dialog } from "./dialog.ts";
import { helpOf, labelOf, type Topic } from "./help.ts";
import { icon } from "./icons.ts";
import { typable } from "./typable.ts";

export { iconButton } from "./icons.ts";

/** A topic from the help, or a label and explanation from the catalog. */
export type About = Topic | { label: string; help: string };

function describe(about: About): { label: string; help: string } {
  return typeof about === "string" ? { label: labelOf(about), help: helpOf(about) } : about;
}

const inputOf = (event: Event) => event.target as HTMLInputElement;

export interface SliderOptions {
  value: number;
  range: Range;
  text: string;
  disabled?: boolean;
  /** Lets the value be typed too, in units that are this many times its own: 100 for a percentage. */
  typedScale?: number;
  /** The values that the thumb stops at, evenly spaced, in place of the range's steps. Any other can still be typed. */
  stops?: number[];
  set(value: number, dragging: boolean): void;
}

const rounded = (value: number) => Number(value.toPrecision(12));

export function slider(about: About, options: SliderOptions): TemplateResult {
  const { value, range, text, disabled = false, typedScale, stops, set } = options;
  const track = stops ? { min: 0, max: stops.length - 1, step: 1 } : range;
  const place = stops
    ? Math.max(
        0,
        stops.findLastIndex((stop) => stop <= value),
      )
    : value;
  const slide = (dragging: boolean) => (event: Event) => {
    const chosen = inputOf(event).valueAsNumber;
    set(stops?.[chosen] ?? chosen, dragging);
  };
  const { label, help } = describe(about);
  const readout = (begin?: () => void) => {
    const beginTyping = (event: Event) => {
      // The label would hand the click, and the focus, to the slider. That one may be locked.
      event.preventDefault();
      if ((event.target as Element).closest("label")?.querySelector("input:enabled")) begin?.();
    };
    return html`<span class="value ${begin ? "typable" : ""}" aria-hidden="true" @click=${begin && beginTyping}>${text}</span>`;
  };
  const typing = (scale: number) =>
    typable({
      label: `${label}, typed${scale === 100 ? " in %" : ""}`,
      value: rounded(value * scale),
      set: (typed) => set(rounded(typed / scale), false),
      resting: readout,
    });
  const onKey = ({ key, target }: KeyboardEvent) =>
    key === "Enter" && (target as Element).closest("label")?.querySelector<HTMLElement>(".typable")?.click();
  return html`<label class="slider" title=${typedScale ? `${help}\nClick the number, or press Enter, to type one.` : help}>
    <span>${label}</span>${typedScale ? typing(typedScale) : readout()}
    <input type="range" aria-label=${label} aria-valuetext=${text} ?disabled=${disabled}
      min=${Math.min(track.min, place)} max=${Math.max(track.max, place)} step=${track.step} .value=${live(String(place))}
      @keydown=${onKey} @input=${slide(true)} @change=${slide(false)} />
  </label>`;
}

/** A slider for a share from 0 to 1, which is shown and typed as a percentage. */
export function shareSlider(about: About, options: Omit<SliderOptions, "text"> & { text?: string }): TemplateResult {
  return slider(about, { ...options, text: options.text ?? formatShare(options.value), typedScale: 100 });
}

export interface Choice {
  name: string;
  label: string;
  description?: string;
  disabled?: boolean;
}

function menu(label: string, choices: Choice[], chosen: string, set: (name: string) => void): TemplateResult {
  return html`<select aria-label=${label} @change=${(event: Event) => set(inputOf(event).value)}>
    ${choices.map(
      (choice) => html`<option value=${choice.name} title=${choice.description ?? nothing} ?disabled=${choice.disabled}
        .selected=${live(choice.name === chosen)}>${choice.label}</option>`,
    )}
  </select>`;
}

export function select(about: About, choices: Choice[], chosen: string, set: (name: string) => void): TemplateResult {
  const { label, help } = describe(about);
  const detail = choices.find(({ name }) => name === chosen)?.description;
  return html`<label class="field" title=${detail ? `${help}\n${detail}` : help}>
    <span>${label}</span>${menu(label, choices, chosen, set)}
  </label>`;
}

const TYPE_ONE: Choice = { name: "type", label: "Type a number…" };

/** A menu of the usual values and the current one, whose last entry lets any be typed. `words` stand for some values. */
export function numberSelect<Value extends number | string>(
  about: About,
  stops: Value[],
  value: Value,
  set: (value: Value | number) => void,
  words: Record<string, string> = {},
): TemplateResult {
  const { label, help } = describe(about);
  const order = (stop: Value) => (typeof stop === "number" ? stop : Number.MAX_VALUE);
  const values = [...new Set([...stops, value])].sort((a, b) => order(a) - order(b));
  const choices = [
    ...values.map((stop) => ({ name: String(stop), label: words[String(stop)] ?? String(stop) })),
    TYPE_ONE,
  ];
  const resting = (begin: () => void) =>
    menu(label, choices, String(value), (name) => {
      const chosen = values.find((stop) => String(stop) === name);
      return chosen === undefined ? begin() : set(chosen);
    });
  return html`<label class="field" title=${help}>
    <span>${label}</span>${typable({ label, value: typeof value === "number" ? value : 0, set, resting })}
  </label>`;
}

/** The fields whose text has been typed in, and not yet entered. */
const beingTyped = new WeakSet<Element>();

/** Whatever is typed goes to the core, and the field then shows what the core holds. */
export function numberInput(label: string, value: number, set: (value: number) => void, step = "any"): TemplateResult {
  const commit = (event: Event) => {
    const input = inputOf(event);
    const typed = input.valueAsNumber;
    const isEntered = beingTyped.delete(input) || event.type === "change";
    if (isEntered && !Number.isNaN(typed) && typed !== value) set(typed);
    // If the value is taken, the next render replaces this.
    input.value = String(value);
  };
  // A value that moves, as a weight does in training, must not overwrite what is being typed.
  const show = (input: Element | undefined) => {
    if (input instanceof HTMLInputElement && !beingTyped.has(input) && input.value !== String(value))
      input.value = String(value);
  };
  return html`<input type="number" aria-label=${label} step=${step} ${ref(show)}
    @input=${(event: Event) => beingTyped.add(inputOf(event))} @change=${commit} @blur=${commit} />`;
}

export function numberField(about: About, value: number, set: (value: number) => void, step?: string): TemplateResult {
  const { label, help } = describe(about);
  return html`<label class="field" title=${help}><span>${label}</span>${numberInput(label, value, set, step)}</label>`;
}

export function checkbox(about: About, checked: boolean, set: (checked: boolean) => void): TemplateResult {
  const { label, help } = describe(about);
  return html`<label class="check" title=${help}>
    <input type="checkbox" .checked=${live(checked)} @change=${(event: Event) => set(inputOf(event).checked)} />${label}
  </label>`;
}

export interface PopoverOptions {
  id: string;
  label: string;
  /** Its heading, where the label would read badly as one. */
  title?: string;
  help?: string;
  look: string;
  face: unknown;
  content(): unknown;
}

const openPopover = new Slice<string | undefined>(undefined, "navigation");

export const isPopoverOpen = (state: State, id: string): boolean => openPopover.of(state) === id;

/** A button and the panel that it opens. The browser handles Escape, clicks outside and focus. */
export function popover(
  { store, state }: Context,
  { id, label, title, help, look, face, content }: PopoverOptions,
): TemplateResult {
  const opened = () => openPopover.set(store, id);
  const toggled = ({ newState, target }: ToggleEvent) => {
    (target as HTMLElement).removeAttribute("data-berth");
    if (newState !== "open") return closed();
    berth(target as HTMLElement);
    opened();
  };
  const closed = () => isPopoverOpen(store.state, id) && openPopover.set(store, undefined);
  const isOpen = isPopoverOpen(state, id);
  if ("popover" in HTMLElement.prototype) {
    // Away from its button, it has to say what it is.
    const heading = html`<div class="heading"><h2>${title ?? label}</h2>
      <button class="quiet square" aria-label="Close" title="Close" popovertarget=${id} popovertargetaction="hide">${icon("close")}</button></div>`;
    return html`<button class=${look} ?data-open=${isOpen} popovertarget=${id} aria-label=${label} title=${help ?? label}>${face}</button>
      <div id=${id} popover role="dialog" aria-label=${label} @beforetoggle=${toggled}>
        ${isOpen ? [heading, content()] : nothing}
      </div>`;
  }
  // Safari 16 has no popovers, and would clip a polyfill's inside our query containers. A dialog is above them all.
  return html`<button class=${look} aria-label=${label} title=${help ?? label} @click=${opened}>${face}</button>
    ${isOpen ? dialog(label, "popover", closed, content()) : nothing}`;
}

/** The explanations of a panel's controls, for fingers and keyboards, which cannot hover. */
export function helpButton(
  context: Context,
  subject: string,
  topics: About[],
  below?: (context: Context) => unknown,
): TemplateResult {
  return popover(context, {
    id: `help-${subject}`,
    label: `Explain the ${subject} controls`,
    title: `About the ${subject} controls`,
    look: "quiet square",
    face: icon("help"),
    content: () =>
      html`<dl class="help" tabindex="0">${topics.map(describe).map(({ label, help }) => html`<dt>${label}</dt><dd>${help}</dd>`)}</dl>${below?.(context)}`,
  });
}
