import builtIn from "examples:lessons";
import { html, nothing } from "lit";
import { countOf } from "../../../bindings/src/format.ts";
import { openLink } from "../../../bindings/src/link.ts";
import { messageOf } from "../../state/faults.ts";
import { Slice } from "../../state/slice.ts";
import type { Store } from "../../state/store.ts";
import type { Context } from "../../ui/context.ts";
import { select } from "../../ui/controls.ts";
import { dialog } from "../../ui/dialog.ts";
import { icon, iconButton } from "../../ui/icons.ts";
import { pick } from "../teach/files.ts";
import { openCopy, openFile, openNew, openShelved } from "./open.ts";
import { type Shelved, shelve, shelved, unshelve } from "./shelf.ts";
import { editorOf } from "./state.ts";

/** While the dialog is open. A notice would be behind it, so it has its own. */
const listing = new Slice<{ drafts: Shelved[]; deleted?: Shelved; fault?: string } | undefined>(
  undefined,
  "navigation",
);

export async function showDrafts(store: Store, deleted?: Shelved): Promise<void> {
  listing.set(store, { drafts: await shelved(), deleted });
}

const titleOf = ({ lesson }: Shelved) => lesson.title || "Untitled lesson";

export function draftsDialog({ store, state, root }: Context): unknown {
  const { drafts, deleted, fault } = listing.of(state) ?? {};
  if (!drafts) return nothing;
  const open = async (act: () => unknown) => {
    try {
      await act();
      root.querySelector<HTMLDialogElement>("dialog.drafts")?.close();
    } catch (error) {
      listing.update(store, { fault: `That could not be opened: ${messageOf(error)}.` });
    }
  };
  const remove = async (entry: Shelved) => {
    if (entry.id === editorOf(store).id) openNew(store);
    await unshelve(entry.id);
    await showDrafts(store, entry);
  };
  const restore = (entry: Shelved) =>
    shelve(entry)
      .catch(() => {})
      .then(() => showDrafts(store));
  const row = (entry: Shelved) => html`<li>
    <button class="quiet" aria-current=${entry.id === editorOf(store).id} title="Opens this draft."
      @click=${() => open(() => openShelved(store, entry))}>
      <b dir="auto">${titleOf(entry)}</b>
      <span class="note">${countOf(entry.lesson.steps.length, "step")},
        ${new Date(entry.savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}</span>
    </button>
    ${iconButton("close", `Delete ${titleOf(entry)}`, () => remove(entry))}
  </li>`;
  const lessons = [
    { name: "", label: "Choose…", disabled: true },
    ...builtIn.map(({ name, title }) => ({ name, label: title })),
  ];
  const openPasted = ({ target }: Event) => {
    const { value } = target as HTMLInputElement;
    if (value.trim())
      void open(async () => openCopy(store, (await openLink(store.runtime.engine, value)).setup.lesson));
  };
  return dialog(
    "Drafts",
    "drafts",
    () => listing.set(store, undefined),
    html`<p class="note">Drafts are kept in this browser alone. Opening one leaves the others as they are.</p>
      <ul>${drafts.map(row)}</ul>
      ${deleted ? html`<p class="notice" role="status"><span>Deleted <bdi>${titleOf(deleted)}</bdi>.</span><button @click=${() => restore(deleted)}>Undo</button></p>` : nothing}
      <div class="form-row">
        <button title="Starts an empty lesson." @click=${() => open(() => openNew(store))}>${icon("plus")}New lesson</button>
        <button title="A saved lesson, or an HTML file or SCORM zip that was handed out."
          @click=${() => pick({ accept: ".json,.html,.zip,.txt" }, ([file]) => file && open(() => openFile(store, file)))}>Open a file</button>
      </div>
      ${select({ label: "Copy a built-in lesson", help: "The built-in one stays as it is." }, lessons, "", (name) => open(() => openCopy(store, name)))}
      <label class="field" title="Paste a lesson's link, and press Enter."><span>Copy a lesson from its link</span>
        <input type="text" inputmode="url" spellcheck="false" @change=${openPasted} />
      </label>
      ${fault ? html`<p class="notice error" role="alert">${fault}</p>` : nothing}`,
  );
}
