import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { formatCount } from "../../../bindings/src/format.ts";
import type { Context } from "../../ui/context.ts";
import { checkbox } from "../../ui/controls.ts";
import { dialog } from "../../ui/dialog.ts";
import { icon } from "../../ui/icons.ts";
import { carryWeights, changeSetup, closeDraft, customize, type Draft, draftOf, openDraft } from "./draft.ts";
import { handover } from "./handover.ts";
import { openLinkField } from "./open-link.ts";
import { permissions } from "./permissions.ts";
import { preview } from "./preview.ts";

/** Whether the user's own work comes along: trained weights, or in a challenge an answer, which has none. */
function workChoice({ store, state }: Context, { setup, weightsAt }: Draft): unknown {
  if (setup.challenge) {
    const about = { label: "With my changes to the challenge", help: "Without this, it opens at its starting point." };
    return checkbox(about, !!setup.experiment, (wanted) =>
      changeSetup(store, { experiment: wanted ? state.experiment : undefined }),
    );
  }
  if (store.run.epoch === 0) return nothing;
  const about = {
    label: `With the weights trained so far${weightsAt ? ` (epoch ${formatCount(weightsAt)})` : ""}`,
    help: "It opens already trained. Without this, it opens before that training, and Play repeats it.",
  };
  return checkbox(about, weightsAt !== undefined, (wanted) => carryWeights(store, wanted));
}

/** For a button that is about to go, and would take the focus with it. */
function focusNext(button: EventTarget | null, selector: string): void {
  const frame = (button as Element).closest("dialog");
  requestAnimationFrame(() => frame?.querySelector<HTMLElement>(selector)?.focus());
}

function classSettings(context: Context, draft: Draft): unknown {
  const { store } = context;
  const { setup } = draft;
  const write = (key: "heading" | "instructions") => (event: Event) => {
    const { value } = event.target as HTMLInputElement;
    // The preview checks the whole setup again, which with a large table is too slow for each key.
    const isLarge = draft.link && draft.link.hash === undefined;
    if (event.type === "change" ? value !== (setup[key] ?? "") : !isLarge) changeSetup(store, { [key]: value });
  };
  const clear = ({ target }: Event) => {
    focusNext(target, "button.primary");
    openDraft(store);
  };
  const autoplay = { label: "Start playing at once", help: "Training starts as soon as the playground is on screen." };
  return html`<div class="share-settings">
    <label class="field" title="Shown above the playground, and the title of a file."><span>Heading</span>
      <input type="text" placeholder="Can two units learn XOR?" .value=${setup.heading ?? ""}
        @input=${write("heading")} @change=${write("heading")} />
    </label>
    <label class="field" title="Plain text, shown under the heading."><span>Instructions</span>
      <textarea rows="3" .value=${setup.instructions ?? ""}
        @input=${write("instructions")} @change=${write("instructions")}></textarea>
    </label>
    ${guard([setup.hide, setup.lock], () => permissions(context, setup))}
    <div>
      ${checkbox(autoplay, !!setup.autoplay, (wanted) => changeSetup(store, { autoplay: wanted }))}
      ${workChoice(context, draft)}
    </div>
    <div>
      <button title="Forgets the heading, instructions and ticks, and goes back to the plain link." @click=${clear}>Clear these choices</button>
    </div>
  </div>`;
}

function content(context: Context, draft: Draft): unknown {
  const expand = ({ target }: Event) => {
    focusNext(target, "input");
    customize(context.store);
  };
  if (draft.forClass) {
    return html`<div class="share-for-class">
      ${draft.about ? html`<div class="share-settings">${draft.about(context)}</div>` : classSettings(context, draft)}
      ${preview(context, draft)}${handover(context, draft)}
    </div>`;
  }
  return html`${handover(context, draft)}${workChoice(context, draft)}
    <div class="share-take share-more">
      <p><b>Teaching with it?</b><br /><span class="note">Add instructions, hide or lock controls, and embed it in a course.</span></p>
      <button title="Opens the choices for teachers, with a preview." @click=${expand}>Embed or customize</button>
    </div>
    <div class="share-more">${openLinkField(context)}</div>`;
}

export function shareButton({ store }: Context): unknown {
  return html`<button class="quiet" aria-haspopup="dialog" title="A link to exactly this run, or an embed for a course."
    @click=${() => openDraft(store)}>${icon("link")}Share</button>`;
}

export function shareDialog(context: Context): unknown {
  const draft = draftOf(context.state);
  const close = () => closeDraft(context.store);
  return draft && dialog(draft.about ? "Hand out" : "Share and embed", "share", close, content(context, draft));
}
