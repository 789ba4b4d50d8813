// The side file in which teachers write lessons.

import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { messageOf } from "../../state/faults.ts";
import type { Store } from "../../state/store.ts";
import type { Context } from "../../ui/context.ts";
import { addFeature } from "../../ui/features.ts";
import { icon, iconButton } from "../../ui/icons.ts";
import { sourceOf } from "../teach/files.ts";
import { viewHeading } from "../teach/parts.ts";
import { followChallenge } from "./challenge-form.ts";
import { draftsDialog, showDrafts } from "./drafts-dialog.ts";
import { textField } from "./fields.ts";
import { handOutDraft, preview, saveFile } from "./hand-out.ts";
import { redo, undo } from "./history.ts";
import { openedDraft, openFile } from "./open.ts";
import { stage } from "./stage.ts";
import { change, type Editor } from "./state.ts";
import { stepList } from "./step-list.ts";
import styles from "./styles.css";

addFeature({ styles, follow: followChallenge });

const UNKEPT = "This browser will not keep the draft. Save it as a file before you leave.";

function bar(context: Context, { draft, earlier, undone }: Editor): TemplateResult {
  const { store } = context;
  const isEmpty = draft.steps.length === 0;
  const withSteps = (face: unknown, help: string, act: () => void, look = "") =>
    html`<button class=${look} aria-disabled=${isEmpty} title=${isEmpty ? "Add a step first." : help}
      @click=${() => isEmpty || act()}>${face}</button>`;
  return html`<div class="editor-bar">
    ${viewHeading("Write a lesson")}
    <div class="actions">
      ${iconButton("undo", "Undo the last change", () => undo(store), earlier.length === 0)}
      ${iconButton("redo", "Redo", () => redo(store), undone.length === 0)}
      <button aria-haspopup="dialog" title="Your other drafts, a new lesson, a file or a copy of a built-in lesson."
        @click=${() => showDrafts(store)}>Drafts</button>
      ${withSteps([icon("download"), "Save file"], "Downloads the lesson, to keep it or to edit it elsewhere.", () => saveFile(store))}
      ${withSteps([icon("play"), "Preview"], "Plays the lesson from the selected step.", () => preview(context))}
      ${withSteps("Hand out", "A link, a frame, one HTML file or a SCORM package.", () => handOutDraft(store), "primary")}
    </div>
  </div>`;
}

function aboutForm(store: Store, { draft }: Editor): TemplateResult {
  const field = (key: "title" | "language", label: string, help: string, placeholder: string) =>
    textField({
      label,
      help,
      placeholder,
      value: draft[key],
      set: (text) => change(store, { [key]: text }, { typingIn: key }),
    });
  return html`<div class="about-form">
    ${field("title", "Title", "Plain text, above every step.", "Why XOR needs a hidden layer")}
    ${field("language", "Language", "A code such as de, ar or zh, for screen readers and the choice of fonts.", "en")}
  </div>`;
}

export function editorView(context: Context): unknown {
  const { store } = context;
  const now = openedDraft(store);
  if (!now) return nothing;
  // The stage takes tables and experiments itself.
  const takeFile = (event: DragEvent) => {
    if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (event.type !== "drop" || !file) return;
    openFile(store, sourceOf(file)).catch((error) =>
      store.complain(`${file.name} could not be opened: ${messageOf(error)}.`),
    );
  };
  return html`<div class="lesson-editor" @dragover=${takeFile} @drop=${takeFile}>
    ${bar(context, now)}
    <section class="panel script" aria-label="Lesson">
      ${now.isUnkept ? html`<p class="notice error" role="alert">${UNKEPT}</p>` : nothing}
      ${keyed(now.id, aboutForm(store, now))}${stepList(context, now)}
    </section>
    ${stage(context, now)}${draftsDialog(context)}
  </div>`;
}
