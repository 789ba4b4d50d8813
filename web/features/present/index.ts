// The way into the lecture layout. The layout itself is a side file.
import { html } from "lit";
import { messageOf } from "../../state/faults.ts";
import type { Context } from "../../ui/context.ts";
import { addFeature } from "../../ui/features.ts";
import { icon } from "../../ui/icons.ts";
import { isShown, panel } from "../../ui/part.ts";
import styles from "./button.css";
import { askForScreen } from "./full-screen.ts";

async function present(context: Context): Promise<void> {
  const screen = askForScreen(context.root.host);
  try {
    (await import("./view.ts")).beginLecture(context);
  } catch (error) {
    context.store.complain(`${messageOf(error)}.`);
    await screen;
    if (context.root.host.matches(":fullscreen")) await document.exitFullscreen();
  }
}

function onKey(context: Context, event: KeyboardEvent): void {
  const isModified = event.ctrlKey || event.metaKey || event.altKey;
  const isElsewhere = event.composedPath().some((one) => one instanceof HTMLDialogElement);
  if (event.key.toLowerCase() !== "p" || isModified || isElsewhere || !isShown(context, "present")) return;
  event.stopPropagation();
  void present(context);
}

const button = (context: Context) =>
  html`<button class="quiet present" aria-label="Present (P)" title="A layout for a lecture hall (P)."
    @click=${() => present(context)}>${icon("screen")}<span>Present</span></button>`;

addFeature({
  styles,
  onKey,
  slots: {
    header: (context) => panel(context, "present", () => button(context)),
  },
});
