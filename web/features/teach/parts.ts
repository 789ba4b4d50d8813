// What the maker and the gradebook share.
import { html } from "lit";
import { ref } from "lit/directives/ref.js";
import type { Challenge } from "../../../bindings/src/types/index.ts";
import { messageOf } from "../../state/faults.ts";
import type { Store } from "../../state/store.ts";
import { challengeInFile, pick } from "./files.ts";

/** The button that led here is gone or closed, so the heading takes the focus. */
const takeFocus = (heading?: Element) => queueMicrotask(() => (heading as HTMLElement | undefined)?.focus());

export const viewHeading = (title: string) => html`<h2 tabindex="-1" ${ref(takeFocus)}>${title}</h2>`;

export function openChallengeButton(store: Store, take: (challenge: Challenge, name: string) => void): unknown {
  const open = () =>
    pick({ accept: ".json,.html,.zip,.txt" }, async ([source]) => {
      if (!source) return;
      try {
        const challenge = await challengeInFile(store.runtime.engine, source);
        if (!challenge) throw new Error("it is not a challenge as it was saved or handed out");
        take(challenge, source.path);
      } catch (error) {
        store.complain(`${source.path} could not be opened: ${messageOf(error)}.`);
      }
    });
  return html`<button title="Opens a challenge that you saved, or its HTML file or SCORM zip." @click=${open}>Open a challenge…</button>`;
}
