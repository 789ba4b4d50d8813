import { noChange } from "lit";
import { AsyncDirective, directive, type ElementPart } from "lit/async-directive.js";
import type { Context } from "./context.ts";

/** The part of a context that stays the same from one render to the next. */
export type Page = Pick<Context, "store" | "address">;

/** Where an element is, for listeners that reach beyond it. */
export interface Surroundings {
  view: HTMLElement;
  root: ShadowRoot;
  /** The playground has the page to itself, so events anywhere on the page are meant for it. */
  isWholePage: boolean;
  /** Aborts when the element goes. */
  signal: AbortSignal;
}

type Listen = (page: Page, around: Surroundings) => void;

class Listening extends AsyncDirective {
  #element!: Element;
  #listen!: (around: Surroundings) => void;
  #listening: AbortController | undefined;

  render(_page: Page, _listen: Listen): unknown {
    return noChange;
  }

  override update({ element }: ElementPart, [{ store, address }, listen]: [Page, Listen]): unknown {
    this.#element = element;
    this.#listen = (around) => listen({ store, address }, around);
    if (!this.#listening && this.isConnected) this.reconnected();
    return noChange;
  }

  protected override reconnected(): void {
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    // It is not in the page until the render that made it has ended.
    queueMicrotask(() => {
      const view = this.#element.closest<HTMLElement>(".view");
      if (signal.aborted || !view) return;
      const root = view.getRootNode() as ShadowRoot;
      this.#listen({ view, root, isWholePage: root.host.hasAttribute("standalone"), signal });
    });
  }

  protected override disconnected(): void {
    this.#listening?.abort();
  }
}

/** `<div ${listening(context, listen)}>` in a view keeps the listeners that `listen` adds while the div is there. */
export const listening = directive(Listening);
