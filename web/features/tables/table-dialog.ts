import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { countOf, formatCount } from "../../../bindings/src/format.ts";
import { leftOutByReason } from "../../../bindings/src/tables/left-out.ts";
import type { TableColumn, TableOutline } from "../../../bindings/src/tables/types.ts";
import type { TableData } from "../../../bindings/src/types/index.ts";
import type { TableAnswer } from "../../state/worker/files.ts";
import { dialog } from "../../ui/dialog.ts";
import { icon } from "../../ui/icons.ts";
import type { Page } from "../../ui/listening.ts";
import { pictureViews } from "../pictures/on-demand.ts";
import { pickFile } from "./files.ts";
import {
  chooseTable,
  closeTableDialog,
  IRIS_CREDIT,
  irisSample,
  previewTable,
  rolesIn,
  type TableImport,
  tableImportOf,
  useTable,
  withRole,
} from "./importing.ts";
import { takePaste } from "./intake.ts";
import type { TableSource } from "./origin.ts";
import {
  type Choose,
  encodingChoice,
  picturesChoice,
  problemText,
  readingChoices,
  sheetChoice,
  tableChoices,
} from "./table-choices.ts";

const COLUMNS_SHOWN = 1000;
const TYPED = "Typed cells";

function sources(page: Page, typed = ""): TemplateResult {
  const readTyped = ({ currentTarget }: Event) => {
    const contents = ((currentTarget as Element).previousElementSibling as HTMLTextAreaElement).value;
    void previewTable(page.store, { name: TYPED, contents });
  };
  return html`<div class="drop-zone">
      ${icon("table")}
      <p><b>Drop a CSV or Excel file here</b><br />One row for each example, and a column to predict.</p>
      <button class="primary" autofocus title="CSV, TSV, text in columns, an .xlsx workbook, IDX files of pictures with their labels, a saved experiment, or a challenge." @click=${() => pickFile(page, "")}>Choose a file</button>
      <div class="typed">
        <textarea rows="1" .defaultValue=${typed} aria-label="Paste cells" placeholder="or paste or type cells"
          title="Paste cells with their header row, or type a row on each line with commas between its cells."
          @paste=${(event: ClipboardEvent) => (event.target as HTMLTextAreaElement).value || takePaste(page, event)}></textarea>
        <button title="Shows these cells as a table." @click=${readTyped}>Read these cells</button>
      </div>
    </div>
    <div class="sample">
      <p><b>No table to hand?</b> Tell three species of iris apart by four measurements of 150 flowers.
        <span class="note">${IRIS_CREDIT}</span></p>
      <button title="Opens a real table to try." @click=${() => previewTable(page.store, irisSample())}>Try iris</button>
    </div>
    <p class="note">Your table is read here, and never leaves this browser.</p>`;
}

function roleText({ role, kind, missing, marksSplit }: TableColumn, oneHot: number | undefined): string {
  if (role === "ignored") return marksSplit ? "split marks" : "left out";
  const use = role === "target" ? "target" : oneHot ? `${oneHot} one-hot` : kind;
  return missing > 0 ? `${use}, ${formatCount(missing)} missing` : use;
}

function preview({ options, answer }: TableImport, outline: TableOutline, choose: Choose): TemplateResult {
  const columns = outline.columns.slice(0, COLUMNS_SHOWN);
  const { categories } = (answer?.table?.experiment.data ?? {}) as Partial<TableData>;
  const roles = rolesIn(options);
  const setRole = (index: number, isInput: boolean) =>
    choose({
      ...withRole(options, index, isInput ? "input" : "ignored"),
      target: options.target ?? outline.columns.findIndex(({ role }) => role === "target"),
    });
  const head = (column: TableColumn, index: number) => {
    const { name, role, reason, canBeInput } = column;
    const isUsed = role === "target" || (roles[index] ?? role) === "input";
    const help = role === "target" ? "is the target" : (reason ?? "is an input. Untick it to leave it out");
    return html`<th scope="col" class=${role}>
      <label class="check" title="${name} ${help}.">
        <input type="checkbox" .checked=${live(isUsed)} ?disabled=${role === "target" || !canBeInput}
          @change=${() => setRole(index, !isUsed)} /><span>${name}</span>
      </label>
      <small>${roleText(column, categories?.find((category) => category.name === name)?.values.length)}</small>
    </th>`;
  };
  const cell = ({ role, readAs }: TableColumn, text = "", line = 0) =>
    html`<td class=${role}>${text.slice(0, 80)}${readAs?.[line] ? html` <b>→ ${readAs[line]}</b>` : nothing}</td>`;
  return html`<div class="cells" role="region" aria-label="The first rows" tabindex="0">
    <table>
      <thead><tr>${columns.map(head)}</tr></thead>
      <tbody>
        ${outline.preview.map((row, line) => html`<tr>${columns.map((column, at) => cell(column, row[at], line))}</tr>`)}
      </tbody>
    </table>
  </div>`;
}

function remarks(
  { columns, notes, decisions }: TableOutline,
  credit: string | undefined,
  showsColumns: boolean,
): TemplateResult {
  const groups = leftOutByReason(columns);
  const reasons = groups.map(({ names, more, reason }) => {
    const others = more > 0 ? ` and ${formatCount(more)} more` : "";
    return html` <b>${names.join(", ")}</b>${others}${names.length > 1 ? ": each" : ""} ${reason}.`;
  });
  const unseen = columns.length > COLUMNS_SHOWN ? `, of which the first ${formatCount(COLUMNS_SHOWN)} are shown` : "";
  const routine = notes.slice(0, notes.length - decisions.length);
  return html`<div class="remarks">
    ${decisions.length > 0 ? html`<p class="decisions">${decisions.join(" ")}</p>` : nothing}
    ${groups.length > 0 ? html`<p class="left-out">Left out:${reasons}</p>` : nothing}
    ${showsColumns ? html`<p class="note">${countOf(columns.length, "column")}${unseen}. ${credit ?? routine.join(" ")}</p>` : nothing}
  </div>`;
}

function summary({ table, droppedRows }: TableAnswer): string {
  if (!table?.rows) return "";
  const { inputNames = [], classes, image } = table.experiment.data as TableData;
  const parts = [countOf(table.rows, image ? "picture" : "row"), countOf(inputNames.length, "input")];
  if (classes) parts.push(`${classes.length} classes`);
  if (droppedRows) parts.push(`${countOf(droppedRows, "row")} dropped for a missing cell`);
  return parts.join(" · ");
}

function reading(page: Page, table: TableImport, source: TableSource): TemplateResult {
  const { store } = page;
  const { answer = {}, progress } = table;
  const { outline, problem } = answer;
  const readAnew: Choose = (options) => void previewTable(store, source, options);
  const choose: Choose = (part) => readAnew({ ...table.options, ...part });
  const typed = source.name === TYPED && typeof source.contents === "string" ? source.contents : undefined;
  const { image, inputNames } = (answer.table?.experiment.data ?? {}) as Partial<TableData>;
  const isReading = progress !== undefined;
  const isReady = !isReading && answer.table !== undefined;
  const use = ({ currentTarget }: Event) => {
    if (isReady) useTable(page);
    if (!tableImportOf(store.state)) (currentTarget as Element).closest("dialog")?.close();
  };
  return html`
    ${
      outline || answer.sheets || answer.encoding
        ? html`<div class="fields">
            ${sheetChoice(answer, (sheet) => readAnew({ sheet }))} ${encodingChoice(answer, readAnew)}
            ${outline && !image ? tableChoices(table, outline, choose) : nothing}
            ${Array.isArray(source.contents) ? nothing : picturesChoice(table.options, !!image, readAnew)}
          </div>`
        : nothing
    }
    ${outline ? [image ? pictureViews(store)?.picturePreview(outline, { image, inputNames }) : preview(table, outline, choose), remarks(outline, source.credit, !image)] : nothing}
    ${problem ? html`<p class="notice error" role="alert">${problemText(problem, answer.option)}</p>` : nothing}
    ${outline ? readingChoices(store.state, table, outline, choose) : nothing}
    <div class="footer">
      <p role="status">${isReading ? html`<progress aria-label="Reading" .value=${progress}></progress> Reading…` : summary(answer)}</p>
      <button title="Goes back to choose a file, or paste cells." @click=${() => chooseTable(store, typed)}>${typed ? "Edit the cells" : "Another table"}</button>
      <button class="primary" aria-disabled=${!isReady} title="Trains on this table. If it differs from the data in use, the run starts again." @click=${use}>Use this table</button>
    </div>`;
}

export function tableDialog(page: Page, table: TableImport): TemplateResult {
  const { source, answer } = table;
  return dialog(
    source?.name ?? "Use your own table",
    answer?.outline ? "table-dialog wide" : "table-dialog",
    () => closeTableDialog(page.store),
    source ? reading(page, table, source) : sources(page, table.typed),
  );
}
