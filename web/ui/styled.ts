import { noChange } from "lit";
import { Directive, directive, type ElementPart } from "lit/directive.js";

type Properties = Record<string, string | number | undefined>;

class Styled extends Directive {
  #before: Properties = {};

  render(_properties: Properties): unknown {
    return noChange;
  }

  override update({ element }: ElementPart, [properties]: [Properties]): unknown {
    for (const name in { ...this.#before, ...properties }) {
      const value = properties[name];
      if (value !== this.#before[name]) (element as HTMLElement).style.setProperty(name, `${value ?? ""}`);
    }
    this.#before = properties;
    return noChange;
  }
}

/** `<i ${styled({ left: "50%" })}>`. Lit's own `styleMap` first writes a style attribute, which a strict policy blocks. */
export const styled = directive(Styled);
