import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { unsafeHTML } from "lit/directives/unsafe-html.js";
import { precisionNote } from "../../../bindings/src/export/formats.ts";
import { countOf, formatCount } from "../../../bindings/src/format.ts";
import { messageOf } from "../../state/faults.ts";
import { Slice } from "../../state/slice.ts";
import type { Store } from "../../state/store.ts";
import type { Context, Shown } from "../../ui/context.ts";
import { dialog } from "../../ui/dialog.ts";
import { download } from "../../ui/download.ts";
import { icon } from "../../ui/icons.ts";
import { pickFile, takesFiles } from "../tables/files.ts";
import { type Item, itemsFor, type Product } from "./items.ts";
import { toPng } from "./png.ts";

interface Exporting {
  item: Item;
  product?: Product;
  /** The product's, which stays as it is if a script moves the run on. */
  epoch?: number;
  /** What has just happened, or gone wrong. */
  said?: string;
}

const menuState = new Slice<Exporting | undefined>(undefined);

const close = (store: Store) => menuState.set(store, undefined);

function tell(store: Store, item: Item, part: Partial<Exporting>): void {
  if (menuState.of(store.state)?.item === item) menuState.update(store, part);
}

/** It pauses, so that every file is of the same epoch. */
async function choose(store: Store, item: Item): Promise<void> {
  menuState.set(store, { item });
  try {
    await store.run.pause();
    const { epoch, value } = await item.write(store, store.state.shown as Shown);
    tell(store, item, { epoch, product: value });
  } catch (error) {
    tell(store, item, { said: `This could not be written: ${messageOf(error)}.` });
  }
}

function sizeText(bytes: number): string {
  if (bytes < 1000) return countOf(bytes, "byte");
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** A binary file has nothing to show, so its place is taken by the way to use it. */
function onnxUsage(file: string, { precision }: Product, { plane }: Shown): string {
  const row = plane.centre.map((value) => Number(value.toPrecision(precision?.input === "float64" ? 10 : 3)));
  const rows = row.length > 16 ? `zeros((1, ${row.length})` : `array([[${row.join(", ")}]]`;
  return `import numpy as np
import onnxruntime

# Any number of rows, each of ${countOf(plane.inputs.length, "input")} in the data's own units.
rows = np.${rows}, dtype=np.${precision?.input})

session = onnxruntime.InferenceSession("${file}")
[outputs] = session.run(None, {"input": rows})
print(outputs)
`;
}

function preview({ item, product }: Exporting, shown: Shown): TemplateResult {
  // A figure is built from escaped text alone.
  const content = product?.figure
    ? unsafeHTML(product.figure.svg)
    : html`<pre>${product && (product.preview ?? onnxUsage(item.file, product, shown))}</pre>`;
  return html`<div class="preview" role="region" aria-label="Preview" tabindex="0" aria-busy=${!product}>${content}</div>`;
}

function actions(store: Store, { item, product, said }: Exporting, shown: Shown): TemplateResult {
  const button = (label: string, help: string, act: (ready: Product) => unknown, done?: string) => {
    const onClick = async () => {
      if (!product) return;
      try {
        await act(product);
        tell(store, item, { said: done });
      } catch {
        tell(store, item, { said: "The browser does not allow that here. Use Download." });
      }
    };
    return html`<button class=${label.startsWith("Download") ? "primary" : ""} title=${help} aria-disabled=${!product} @click=${onClick}>${label}</button>`;
  };
  // WebKit lets a page write to the clipboard only within the click, so what takes time goes in as a promise.
  const copy = (ready: Product) => {
    const text = ready.preview === undefined ? onnxUsage(item.file, ready, shown) : ready.blob;
    const contents = ready.figure
      ? new ClipboardItem({ "image/png": toPng(ready.figure) })
      : new ClipboardItem({ "text/plain": new Blob([text], { type: "text/plain" }) });
    return navigator.clipboard.write([contents]);
  };
  const savePng = async ({ figure }: Product) =>
    figure && download(item.file.replace(/svg$/, "png"), "image/png", await toPng(figure));
  const isPicture = item.file.endsWith(".svg");
  const type = isPicture ? "image/svg+xml" : "application/octet-stream";
  const cut = product?.isCut ? " · the preview is cut short" : "";
  return html`<div class="footer">
    <p class="note" role="status">${said ?? (product ? `${item.file} · ${sizeText(product.blob.size)}${cut}` : "Writing…")}</p>
    ${button("Copy", "Copies it to the clipboard, in full.", copy, "Copied.")}
    ${isPicture ? button("PNG", "Saves the picture as a PNG file.", savePng) : nothing}
    ${button(isPicture ? "Download SVG" : "Download", `Saves ${item.file}.`, ({ blob }) => download(item.file, type, blob))}
  </div>`;
}

function menu(context: Context, chosen: Item, shown: Shown): unknown {
  const { store } = context;
  const items = itemsFor(shown);
  const entry = (item: Item) => html`<button class="quiet" aria-pressed=${item === chosen} title=${item.description}
    @click=${() => choose(store, item)}>${item.label}</button>`;
  const open = html`<button class="quiet" title="Opens a challenge, or an experiment that was saved from here or by the command."
    @click=${() => pickFile(context, ".json", () => close(store))}>Open a file…</button>`;
  return [...new Set(items.map(({ group }) => group))].map(
    (group) => html`<div role="group" aria-label=${group}>
      <span class="caption">${group}</span>${items.filter((item) => item.group === group).map(entry)}
      ${group === "Experiment" && takesFiles(context) ? open : nothing}
    </div>`,
  );
}

function exportDialog(context: Context, exporting: Exporting, shown: Shown): TemplateResult {
  const { store } = context;
  const { item, product, epoch = shown.frame.metrics.epoch } = exporting;
  const { train, test } = shown.plane;
  const types = product?.precision && precisionNote(product.precision);
  const rows = html` <b>It contains all ${formatCount(train.count + test.count)} rows of the data.</b>`;
  const isUntrained = item.group === "Model" && epoch === 0 && !shown.experiment.weights;
  return dialog(
    `Export at epoch ${formatCount(epoch)}`,
    "export-dialog",
    () => close(store),
    html`<div class="export">
      <div class="menu">${menu(context, item, shown)}</div>
      <p>${item.description}${item.holdsRows && shown.experiment.data.kind !== "digits" ? rows : nothing}${types ? html` <b>${types}</b>` : nothing}${isUntrained ? " The network has not been trained yet." : ""}</p>
      ${keyed(item, preview(exporting, shown))}${actions(store, exporting, shown)}
    </div>`,
  );
}

export function exportMenu(context: Context): unknown {
  const { store, state } = context;
  const [exporting, { shown }] = [menuState.of(state), state];
  const open = async () => {
    await store.run.pause();
    const first = store.state.shown && itemsFor(store.state.shown).find(({ label }) => label === "PyTorch");
    if (first) await choose(store, first);
  };
  return html`<button class="quiet" aria-label="Export" title="Saves the network, the experiment, the data or a picture."
      @click=${open}>${icon("download")}<span class="export-word">Export</span></button>
    ${exporting && shown ? exportDialog(context, exporting, shown) : nothing}`;
}
