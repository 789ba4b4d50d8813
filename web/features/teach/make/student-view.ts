import { html } from "lit";
import { ref } from "lit/directives/ref.js";
import type { FullExperiment } from "../../../../bindings/src/types/index.ts";
import type { Context } from "../../../ui/context.ts";
import { challengeOf, changeDraft, type Draft } from "./draft.ts";

/** A new title starts the run again, so it waits for a pause in the typing. */
const TYPING_MS = 500;

/** What each element shows, and the timer that will give it new words. */
const shown = new WeakMap<Element, { draft: Draft; timer?: ReturnType<typeof setTimeout> }>();

function write(element: Element, draft: Draft): void {
  element.setAttribute("challenge", JSON.stringify(challengeOf(draft)));
  // A new challenge opens at its start unless an answer comes with it, and an unchanged attribute does not count.
  element.setAttribute("experiment", "");
  if (draft.solution) element.setAttribute("experiment", JSON.stringify(draft.solution));
  shown.set(element, { draft });
}

function give(element: Element, draft: Draft): void {
  const before = shown.get(element);
  clearTimeout(before?.timer);
  if (before?.draft.rules !== draft.rules || before.draft.solution !== draft.solution) write(element, draft);
  else if (before.draft.title !== draft.title || before.draft.instructions !== draft.instructions) {
    before.timer = setTimeout(() => write(element, draft), TYPING_MS);
  }
}

/** A playground of its own, as students will get it. While the rules are refused, it keeps the last that were valid. */
export function studentView({ store, palette }: Context, draft: Draft, isValid: boolean): unknown {
  const onChange = (event: Event) => {
    // The page's own listeners take "change" to be about the run in Train.
    event.stopPropagation();
    const solution = (event as CustomEvent<FullExperiment>).detail;
    const before = shown.get(event.target as Element);
    if (before) before.draft = { ...before.draft, solution };
    changeDraft(store, { solution });
  };
  return html`<mlp-playground theme=${palette.dark ? "dark" : "light"} hide="header" ?inert=${!isValid}
    ${ref((element) => element && isValid && give(element, draft))} @change=${onChange}></mlp-playground>`;
}
