import { html, type TemplateResult } from "lit";
import { splitName } from "../../bindings/src/figures/names.ts";

/** A column's name, which in too little room loses what it shares with the `others` and keeps what sets it apart. */
export function fittedName(name: string, others: readonly string[]): TemplateResult {
  const [head, tail] = splitName(name, others);
  return html`<span class="fitted"><span>${head}</span>${tail && html`<span>${tail}</span>`}</span>`;
}
