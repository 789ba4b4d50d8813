// The challenges that were handed out or replaced. Answers to one may arrive long after the next was begun.

import { html, nothing } from "lit";
import { textOf } from "../../../state/json-text.ts";
import type { Store } from "../../../state/store.ts";
import { Stored } from "../stored.ts";
import { challengeOf, type Draft } from "./draft.ts";

const MOST_KEPT = 30;

const earlier = new Stored<{ draft: Draft; keptAt: number }[]>(
  "earlier",
  "This browser will not keep the challenge. Save it as a file, since marking needs it.",
);

export const isSame = (a: Draft, b: Draft): boolean => textOf(challengeOf(a)) === textOf(challengeOf(b));

export function keepForLater(store: Store, draft: Draft): void {
  const others = (earlier.of(store) ?? []).filter((one) => !isSame(one.draft, draft));
  earlier.set(store, [{ draft, keptAt: Date.now() }, ...others].slice(0, MOST_KEPT));
}

/** A menu of them, the newest first. A draft that was replaced may be unfinished, with rules that the core refuses. */
export function earlierMenu(store: Store, take: (draft: Draft) => void, isOffered: (draft: Draft) => boolean): unknown {
  const offered = (earlier.of(store) ?? []).filter(({ draft }) => isOffered(draft));
  if (offered.length === 0) return nothing;
  const choose = ({ target }: Event) => {
    const menu = target as HTMLSelectElement;
    const chosen = offered[menu.selectedIndex - 1];
    menu.selectedIndex = 0;
    if (chosen) take(chosen.draft);
  };
  const when = (time: number) => new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  return html`<select class="earlier" aria-label="Earlier challenges" title="Those that you handed out or replaced in this browser." @change=${choose}>
    <option>Earlier challenges</option>
    ${offered.map(({ draft, keptAt }) => html`<option>${draft.title || "Challenge"} (${when(keptAt)})</option>`)}
  </select>`;
}
