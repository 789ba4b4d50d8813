import { html, nothing, type TemplateResult } from "lit";
import { capitalized, countOf, formatCount, formatNumber, formatShare } from "../../../bindings/src/format.ts";
import type { Cell } from "../../../bindings/src/predictions.ts";
import type { TableData } from "../../../bindings/src/types/index.ts";
import type { Predictions } from "../../state/worker/predicting.ts";
import type { AtEpoch } from "../../state/worker/reports.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { dialog } from "../../ui/dialog.ts";
import { download } from "../../ui/download.ts";
import { closePredictions, predict, predictingOf, typeRows } from "./state.ts";

const COLUMNS_SHOWN = 40;

/** The columns that the network reads, each with its values if it is text, and its cell in the table's first row. */
function columnsOf({ experiment, plane }: Shown): { name: string; values?: string[]; example: Cell }[] {
  const { categories = [], inputs } = experiment.data as TableData;
  const first = inputs[0] ?? [];
  return plane.inputs.flatMap((name, at) => {
    const category = categories.find(({ column, values }) => at >= column && at < column + values.length);
    if (!category) return { name, example: first[at] ?? "" };
    const example = category.values.find((_, value) => first[at + value] === 1) ?? "";
    return at === category.column ? { ...category, example } : [];
  });
}

function answerText(cell: Cell, name: Cell | undefined, column: number): string {
  if (typeof cell === "string") return cell;
  if (column > 0) return String(name).startsWith("p(") ? formatShare(cell) : formatNumber(cell);
  return cell.toLocaleString("en", { maximumSignificantDigits: 5 });
}

function results({ epoch, value: { given, answers, count, csv } }: AtEpoch<Predictions>): TemplateResult {
  const [names = [], ...rows] = answers;
  const own = (row: number) => given[row]?.slice(0, COLUMNS_SHOWN) ?? [];
  const line = (row: Cell[], at: number) =>
    html`<tr>${row.map((cell, column) => html`<td class="target">${answerText(cell, names[column], column)}</td>`)}
      ${own(at + 1).map((cell) => html`<td>${cell}</td>`)}</tr>`;
  const part = rows.length < count ? ` The first ${formatCount(rows.length)} are shown.` : "";
  const untrained = epoch === 0 ? " Press Play to train it." : "";
  return html`<div class="cells" role="region" aria-label="Predictions" tabindex="0"><table>
      <thead><tr>${names.map((name) => html`<th scope="col" class="target">${name}</th>`)}
        ${own(0).map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
      <tbody>${rows.map(line)}</tbody>
    </table></div>
    <div class="foot">
      <p class="note" role="status">${countOf(count, "row")}, answered by the network of epoch ${formatCount(epoch)}.${untrained}${part}</p>
      <button title="Saves your rows with the predictions beside them."
        @click=${() => download(`predictions-epoch-${epoch}.csv`, "text/csv", csv)}>Download CSV</button>
    </div>`;
}

export function predictDialog({ store, state }: Context, shown: Shown): unknown {
  const predicting = predictingOf(state);
  if (!predicting) return nothing;
  const { text, reply } = predicting;
  const columns = columnsOf(shown);
  const names = columns
    .slice(0, COLUMNS_SHOWN)
    .map(
      ({ name, values }, at) => html`${at > 0 ? ", " : ""}<b>${name}</b>${values ? ` (${values.join(" / ")})` : ""}`,
    );
  const more = columns.length > COLUMNS_SHOWN ? `, and ${formatCount(columns.length - COLUMNS_SHOWN)} more` : "";
  const onInput = ({ target, inputType }: InputEvent) => {
    typeRows(store, (target as HTMLTextAreaElement).value);
    if (inputType === "insertFromPaste") void predict(store);
  };
  const content = html`<p>Type or paste a row on each line, with ${names}${more}.</p>
    <textarea rows="4" wrap="off" spellcheck="false" autofocus aria-label="New rows" .value=${text} @input=${onInput}
      placeholder=${columns.map(({ example }) => example).join(", ")}></textarea>
    <div class="foot">
      <p class="note">Under a line of names, columns may come in any order, with others among them. An empty cell counts as
        its column's mean in training.</p>
      <button class="primary" title="Asks the network as it is now." ?disabled=${!text.trim()} @click=${() => predict(store)}>Predict</button>
    </div>
    ${reply?.problem ? html`<p class="notice error" role="alert">${capitalized(reply.problem)}.</p>` : nothing}
    ${reply?.predictions ? results(reply.predictions) : nothing}`;
  return dialog(`Predict ${shown.plane.target.name}`, "predict-dialog", () => closePredictions(store), content);
}
