import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { capitalized, countOf, formatCount } from "../../../bindings/src/format.ts";
import type { TableColumn, TableOptions, TableOutline } from "../../../bindings/src/tables/types.ts";
import type { TableData } from "../../../bindings/src/types/index.ts";
import type { TableAnswer } from "../../state/worker/files.ts";
import { checkbox, select } from "../../ui/controls.ts";
import { dialog } from "../../ui/dialog.ts";
import { icon } from "../../ui/icons.ts";
import type { Page } from "../../ui/listening.ts";
import { pickFile } from "./files.ts";
import {
  chooseTable,
  closeTableDialog,
  IRIS_CREDIT,
  irisSample,
  previewTable,
  type TableImport,
  tableImportOf,
  useTable,
} from "./importing.ts";
import { takePaste } from "./intake.ts";
import type { TableSource } from "./origin.ts";

const COLUMNS_SHOWN = 1000;
const REASONS_SHOWN = 8;
const WORDS_SHOWN = 3;

const TASKS = [
  { name: "classification", label: "A class" },
  { name: "regression", label: "A number" },
];
const DECIMALS = [
  { name: "", label: "Choose…", disabled: true },
  { name: ".", label: "Point: 1,234.5" },
  { name: ",", label: "Comma: 1.234,5" },
];

type Choose = (part: TableOptions) => void;

function sources(page: Page): TemplateResult {
  return html`<div class="drop-zone">
      ${icon("table")}
      <p><b>Drop a CSV file here</b><br />One row for each example, and a column to predict.</p>
      <button class="primary" autofocus title="CSV, TSV or text in columns, a saved experiment, or a challenge." @click=${() => pickFile(page, "")}>Choose a file</button>
      <textarea rows="1" aria-label="Paste cells" placeholder="or paste cells from a spreadsheet"
        title="Copy the cells with their header row, and paste them here."
        @paste=${(event: ClipboardEvent) => takePaste(page, event, true)}></textarea>
    </div>
    <div class="sample">
      <p><b>No table to hand?</b> Tell three species of iris apart by four measurements of 150 flowers.
        <span class="note">${IRIS_CREDIT}</span></p>
      <button title="Opens a real table to try." @click=${() => previewTable(page.store, irisSample())}>Try iris</button>
    </div>
    <p class="note">Your table is read here, and never leaves this browser.</p>`;
}

function choices({ options, answer }: TableImport, outline: TableOutline, choose: Choose): TemplateResult {
  const { columns, header, notes } = outline;
  const target = options.target ?? columns.findIndex(({ role }) => role === "target");
  const task = options.task ?? (answer?.table?.experiment.data as TableData | undefined)?.task ?? "";
  const isInDoubt = options.decimal || /decimal mark|separate thousands/.test(`${answer?.problem}${notes}`);
  return html`<div class="fields">
    ${select(
      { label: "Predict", help: "The target: the column that the network learns to predict from the others." },
      columns.map(({ name }, index) => ({ name: String(index), label: name })),
      String(target),
      (index) => choose({ target: Number(index), task: undefined }),
    )}
    ${select(
      { label: "As", help: "A class is one of a few labels: classification. A number is an amount: regression." },
      task ? TASKS : [...DECIMALS.slice(0, 1), ...TASKS],
      task,
      (name) => choose({ task: name as TableOptions["task"] }),
    )}
    ${
      isInDoubt
        ? select(
            { label: "Decimal mark", help: "How to read numbers such as 1,234, where the file does not settle it." },
            DECIMALS,
            options.decimal ?? "",
            (mark) => choose({ decimal: mark as TableOptions["decimal"] }),
          )
        : nothing
    }
    ${checkbox(
      { label: "Has a header", help: "Whether a line of the file names the columns." },
      options.header ?? header,
      (has) => choose({ header: has }),
    )}
  </div>`;
}

function roleText({ role, kind, missing }: TableColumn, oneHot: number | undefined): string {
  if (role === "ignored") return "left out";
  const use = role === "target" ? "target" : oneHot ? `${oneHot} one-hot` : kind;
  return missing > 0 ? `${use}, ${formatCount(missing)} missing` : use;
}

function preview({ options, answer }: TableImport, outline: TableOutline, choose: Choose): TemplateResult {
  const columns = outline.columns.slice(0, COLUMNS_SHOWN);
  const { categories } = (answer?.table?.experiment.data ?? {}) as Partial<TableData>;
  const roles = (options.roles ?? {}) as ("input" | "ignored" | null)[];
  const setRole = (index: number, isInput: boolean) =>
    choose({
      target: options.target ?? outline.columns.findIndex(({ role }) => role === "target"),
      roles: columns.map((_, at) => (at !== index ? (roles[at] ?? null) : isInput ? "input" : "ignored")),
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
  return html`<div class="cells" role="region" aria-label="The first rows" tabindex="0">
    <table>
      <thead><tr>${columns.map(head)}</tr></thead>
      <tbody>
        ${outline.preview.map((row) => html`<tr>${columns.map(({ role }, at) => html`<td class=${role}>${row[at]?.slice(0, 80)}</td>`)}</tr>`)}
      </tbody>
    </table>
  </div>`;
}

function remarks({ columns, notes }: TableOutline, credit: string | undefined): TemplateResult {
  const leftOut = columns.filter(({ role }) => role === "ignored");
  const more = leftOut.length - REASONS_SHOWN;
  const reasons = leftOut.slice(0, REASONS_SHOWN).map(({ name, reason }) => html` <b>${name}</b> ${reason}.`);
  const unseen = columns.length > COLUMNS_SHOWN ? `, of which the first ${formatCount(COLUMNS_SHOWN)} are shown` : "";
  return html`${leftOut.length > 0 ? html`<p class="left-out">Left out:${reasons}${more > 0 ? ` And ${more} more.` : ""}</p>` : nothing}
    <p class="note">${countOf(columns.length, "column")}${unseen}. ${credit ?? notes.join(" ")}</p>`;
}

/** A tick for each word found among numbers, which stays once ticked so that it can be taken back. */
function missingWords({ missing = [] }: TableOptions, { columns }: TableOutline, choose: Choose): unknown {
  const found = columns.flatMap(({ strayWord }) => strayWord ?? []).slice(0, WORDS_SHOWN);
  const words = [...new Set([...missing, ...found])];
  const tick = (word: string) =>
    checkbox(
      { label: `Read “${word.slice(0, 40)}” as missing`, help: "Rows with this word in a column in use are dropped." },
      missing.includes(word),
      (wanted) => choose({ missing: wanted ? [...missing, word] : missing.filter((other) => other !== word) }),
    );
  return words.length > 0 ? html`<div class="fields">${words.map(tick)}</div>` : nothing;
}

function summary({ table, droppedRows }: TableAnswer): string {
  if (!table?.rows) return "";
  const { inputNames = [], classes } = table.experiment.data as TableData;
  const parts = [countOf(table.rows, "row"), countOf(inputNames.length, "input")];
  if (classes) parts.push(`${classes.length} classes`);
  if (droppedRows) parts.push(`${countOf(droppedRows, "row")} dropped for a missing cell`);
  return parts.join(" · ");
}

function reading(page: Page, table: TableImport, source: TableSource): TemplateResult {
  const { store } = page;
  const { answer = {}, progress } = table;
  const { outline, problem } = answer;
  const choose: Choose = (part) => void previewTable(store, source, { ...table.options, ...part });
  const isReading = progress !== undefined;
  const isReady = !isReading && answer.table !== undefined;
  const use = ({ currentTarget }: Event) => {
    if (isReady) useTable(page);
    if (!tableImportOf(store.state)) (currentTarget as Element).closest("dialog")?.close();
  };
  return html`
    ${outline ? [choices(table, outline, choose), preview(table, outline, choose), remarks(outline, source.credit)] : nothing}
    ${problem ? html`<p class="notice error" role="alert">${capitalized(problem).replace(/\.?$/, ".")}</p>` : nothing}
    ${outline ? missingWords(table.options, outline, choose) : nothing}
    <div class="footer">
      <p role="status">${isReading ? html`<progress aria-label="Reading" .value=${progress}></progress> Reading…` : summary(answer)}</p>
      <button title="Goes back to choose a file, or paste cells." @click=${() => chooseTable(store)}>Another table</button>
      <button class="primary" aria-disabled=${!isReady} title="Trains on this table. If it differs from the data in use, the run starts again." @click=${use}>Use this table</button>
    </div>`;
}

export function tableDialog(page: Page, table: TableImport): TemplateResult {
  const { source, answer } = table;
  return dialog(
    source?.name ?? "Use your own table",
    answer?.outline ? "table-dialog wide" : "table-dialog",
    () => closeTableDialog(page.store),
    source ? reading(page, table, source) : sources(page),
  );
}
