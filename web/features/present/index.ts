// The way into the lecture layout. The layout itself is a side file.
import { messageOf } from "../../state/faults.ts";
import type { Context } from "../../ui/context.ts";
import { addFeature } from "../../ui/features.ts";
import { iconButton } from "../../ui/icons.ts";
import { isShown, panel } from "../../ui/part.ts";
import styles from "./button.css";

async function present(context: Context): Promise<void> {
  // A browser grants the whole screen only just after a key or a click. Where it does not, the layout fills the window.
  const screen = context.root.host.requestFullscreen?.().catch(() => {});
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

addFeature({
  styles,
  onKey,
  slots: {
    header: (context) => panel(context, "present", () => iconButton("screen", "Present (P)", () => present(context))),
  },
});
