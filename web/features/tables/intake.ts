import type { Page, Surroundings } from "../../ui/listening.ts";
import { openFiles } from "./files.ts";
import { previewTable } from "./importing.ts";

const hasFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes("Files") ?? false;

/** Takes cells or a file from the clipboard. A single line is no table, and is left to go where it would. */
export function takePaste(page: Page, event: ClipboardEvent): void {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  const files = [...(event.clipboardData?.files ?? [])];
  // A spreadsheet puts a picture of the cells beside their text.
  if (/\S\s*[\r\n]\s*\S/.test(text)) {
    void previewTable(page.store, { name: "Pasted cells", contents: text });
  } else if (files.length > 0) {
    void openFiles(page, files);
  } else {
    return;
  }
  event.preventDefault();
}

/** Lets the Train view take dropped files and pasted cells. */
export function listenForFiles(page: Page, { view, root, isWholePage, signal }: Surroundings): void {
  // On a page of its own, a file dropped beside the view would otherwise replace the page.
  const zone = isWholePage ? document.documentElement : view;
  const onDrag = (event: DragEvent) => {
    if (!hasFiles(event)) return;
    const hasLeft = event.type === "dragleave" || event.type === "drop";
    view.toggleAttribute("data-dropping", !hasLeft);
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") void openFiles(page, [...(event.dataTransfer?.files ?? [])]);
  };
  for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) {
    zone.addEventListener(type, onDrag, { signal });
  }

  // A paste goes to the body unless a field has the focus, so it is the focus that says whose it is.
  const onPaste = (event: ClipboardEvent) => {
    const focused = root.activeElement;
    if (event.defaultPrevented || !(isWholePage || view.contains(focused))) return;
    if (focused?.matches(":read-write") || root.querySelector("dialog[open]:not(.table-dialog)")) return;
    takePaste(page, event);
  };
  document.addEventListener("paste", onPaste, { signal });
}
