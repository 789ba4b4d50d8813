import { html, nothing, type TemplateResult } from "lit";
import { countOf } from "../../../bindings/src/format.ts";
import type { Store } from "../../state/store.ts";
import { isTable } from "../../state/worker/flat-table.ts";
import type { Context } from "../../ui/context.ts";
import { helpOf, labelOf } from "../../ui/help.ts";
import { icon } from "../../ui/icons.ts";
import { listening } from "../../ui/listening.ts";
import { isFree, isShown } from "../../ui/part.ts";
import { roving } from "../../ui/roving.ts";
import { drawingOf, startDrawing, stopDrawing } from "../draw/state.ts";
import { takesFiles } from "./files.ts";
import { chooseTable, previewTable, tableImportOf } from "./importing.ts";
import { listenForFiles } from "./intake.ts";
import { type Origin, originOf, sourceOf } from "./origin.ts";
import { tableDialog } from "./table-dialog.ts";

function drawButton({ store, state }: Context): TemplateResult {
  const toggle = ({ currentTarget }: Event) => {
    if (drawingOf(state)) return stopDrawing(store);
    startDrawing(store);
    // On a narrow screen this also brings the plot into sight.
    const view = (currentTarget as Element).closest(".train-view");
    requestAnimationFrame(() => view?.querySelector<HTMLElement>(".easel")?.focus());
  };
  return html`<button class="quiet draw" aria-pressed=${drawingOf(state) !== undefined} title=${helpOf("draw")} @click=${toggle}>
    ${icon("pencil")}${labelOf("draw")}
  </button>`;
}

async function chooseColumns(store: Store, origin: Origin): Promise<void> {
  const source = await sourceOf(store, origin);
  if (source) await previewTable(store, source, { ...origin.options });
}

/** What the data is, where no tile says so. */
export function ownDataNote(context: Context): unknown {
  const { store, state } = context;
  const { data } = state.experiment;
  if (!isTable(data)) return nothing;
  const rows = data.targets.length;
  const origin = originOf(context);
  const name = origin?.name ?? (data.bounds ? "Your drawing" : "A table");
  const about = data.targetName
    ? `${countOf(rows, data.image ? "picture" : "row")} → ${data.targetName}`
    : countOf(rows, "point");
  return html`<div class="own-note">
    <p title=${origin?.credit ?? `${name}: ${about}`}><b>${name}</b> <span class="note">${about}</span></p>
    ${
      (origin?.contents ?? origin?.copy) !== undefined && origin && isFree(context, "ownData")
        ? html`<button class="chip" title="Chooses the target and the inputs again."
            @click=${() => chooseColumns(store, origin)}>Columns</button>`
        : nothing
    }
  </div>`;
}

/** The ways to bring data of one's own. */
export function ownDataButtons(context: Context): TemplateResult {
  const { store } = context;
  return html`<div class="own-data" role="toolbar" aria-label="Your own data" ${roving()} ${takesFiles(context) ? listening(context, listenForFiles) : nothing}>
      ${isShown(context, "plot") && !context.state.shown?.plane.image ? drawButton(context) : nothing}
      <button class="quiet" title=${helpOf("table")} @click=${() => chooseTable(store)}>${icon("table")}${labelOf("table")}</button>
    </div>`;
}

export function ownDataDialog(context: Context): unknown {
  const tableImport = tableImportOf(context.state);
  return tableImport && isFree(context, "ownData") ? tableDialog(context, tableImport) : nothing;
}
