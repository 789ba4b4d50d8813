import { html } from "lit";
import { AsyncDirective, directive } from "lit/async-directive.js";
import { ref } from "lit/directives/ref.js";

export interface Typing {
  label: string;
  value: number;
  set(value: number): void;
  /** The control that stands here while nothing is being typed. It calls `begin` to make way for the field. */
  resting(begin: () => void): unknown;
}

class Typable extends AsyncDirective {
  #typing: Typing | undefined;
  #isOpen = false;

  #show(isOpen: boolean): void {
    this.#isOpen = isOpen;
    if (this.#typing && this.isConnected) this.setValue(this.render(this.#typing));
  }

  readonly #focus = (input: Element | undefined) => {
    // The field is not on the page yet when it is handed over.
    if (input instanceof HTMLInputElement) queueMicrotask(() => [input.focus(), input.select()]);
  };

  #finish(input: HTMLInputElement, typed: number): void {
    if (!this.#isOpen) return;
    const around = input.closest("label");
    const hadFocus = input.matches(":focus");
    this.#show(false);
    if (hadFocus) around?.querySelector<HTMLElement>("select, input")?.focus();
    if (!Number.isNaN(typed) && typed !== this.#typing?.value) this.#typing?.set(typed);
  }

  readonly #onKey = (event: KeyboardEvent) => {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    // Escape would also close the popover that the field is in.
    event.preventDefault();
    event.stopPropagation();
    const input = event.target as HTMLInputElement;
    this.#finish(input, event.key === "Enter" ? input.valueAsNumber : Number.NaN);
  };

  readonly #onBlur = ({ target }: Event) =>
    this.#finish(target as HTMLInputElement, (target as HTMLInputElement).valueAsNumber);

  render(typing: Typing): unknown {
    this.#typing = typing;
    if (!this.#isOpen) return typing.resting(() => this.#show(true));
    return html`<input class="typed" type="number" step="any" aria-label=${typing.label} value=${typing.value}
      ${ref(this.#focus)} @keydown=${this.#onKey} @blur=${this.#onBlur} />`;
  }
}

/** A menu or a readout that turns into a field, so that any number can be typed where some can be chosen. */
export const typable = directive(Typable);
