import { html, type TemplateResult } from "lit";
import { ref } from "lit/directives/ref.js";
import { iconButton } from "./icons.ts";

function showModal(element: Element | undefined): void {
  const dialog = element as HTMLDialogElement | undefined;
  // It is not in the page until the render that made it has ended.
  queueMicrotask(() => dialog?.isConnected && !dialog.open && dialog.showModal());
}

/** A modal dialog, open for as long as it is rendered. `onClose` must stop rendering it. */
export function dialog(title: string, look: string, onClose: () => void, content: unknown): TemplateResult {
  let element: HTMLDialogElement | undefined;
  // Closing it the browser's way gives the focus back to the button that opened it.
  const remember = (event: Event) => {
    element = event.currentTarget as HTMLDialogElement;
  };
  return html`<dialog class=${look} aria-label=${title} ${ref(showModal)} @close=${onClose}
    @click=${{ handleEvent: remember, capture: true }}>
    <div class="heading"><h2>${title}</h2>${iconButton("close", "Close", () => element?.close())}</div>
    ${content}
  </dialog>`;
}
