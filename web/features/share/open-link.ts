import { html, type TemplateResult } from "lit";
import { linkFault, presentLink } from "../../state/open-link.ts";
import type { Context } from "../../ui/context.ts";

/** A field that opens a pasted link, ours or TensorFlow Playground's. A dialog around it closes once it has. */
export function openLinkField({ store }: Context): TemplateResult {
  const open = async (event: Event) => {
    const field = (event.currentTarget as Element).closest(".open-link") as Element;
    const input = field.querySelector("input") as HTMLInputElement;
    try {
      if (!input.value.trim()) throw new Error("paste one here first");
      await presentLink(store, input.value);
      input.value = "";
      field.closest("dialog")?.close();
    } catch (error) {
      // A notice would be behind the dialog.
      input.setCustomValidity(linkFault(error));
      input.reportValidity();
    }
  };
  // Not a form, which a sandboxed frame will not submit.
  return html`<div class="open-link">
    <label class="field" title="A link from this page, or an exercise written for TensorFlow Playground.">
      <span>Open a link</span>
      <input type="text" inputmode="url" spellcheck="false" placeholder="https://playground.tensorflow.org/#…"
        @input=${(event: Event) => (event.target as HTMLInputElement).setCustomValidity("")}
        @keydown=${(event: KeyboardEvent) => event.key === "Enter" && open(event)} />
    </label>
    <button title="Replaces what is on the page. Back returns to it." @click=${open}>Open</button>
  </div>`;
}
