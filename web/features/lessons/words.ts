import { html } from "lit";
import { hasMarkup, STARRED } from "../../../bindings/src/lesson.ts";
import { onDemand } from "../../state/on-demand.ts";
import type { Store } from "../../state/store.ts";

const markdown = onDemand(() => import("./markdown.ts"));

const starred = (text: string) => text.split(STARRED).map((part, at) => (at % 2 ? html`<b>${part}</b>` : part));

/** A lesson's text. Until the side file has arrived, lists, links and formulas stand as they were typed. */
export function paragraphs(store: Store, text: string): unknown {
  const plain = text.split(/\n\s*\n/).filter((part) => part.trim());
  return (
    (hasMarkup(text) && markdown(store)?.blocks(text)) ||
    plain.map((part) => html`<p dir="auto">${starred(part.trim())}</p>`)
  );
}

/** The text of a choice, which stands in a button and so has no list or link. */
export function phrase(store: Store, text: string): unknown {
  return html`<span>${(hasMarkup(text) && markdown(store)?.phrase(text)) || starred(text)}</span>`;
}
