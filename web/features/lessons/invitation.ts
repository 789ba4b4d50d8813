import lessons from "examples:lessons";
import { html, nothing } from "lit";
import type { Context } from "../../ui/context.ts";
import { iconButton } from "../../ui/controls.ts";
import { goToLesson } from "./go.ts";
import { progress, updateProgress } from "./progress.ts";

/** Read before the page writes an address of its own. */
const cameByLink = location.hash.length > 1;

export function lessonInvitation(context: Context): unknown {
  if (cameByLink || progress.of(context.state).invited) return nothing;
  const [first] = lessons;
  return html`<div class="lesson-offer">
    <button class="quiet" title=${first?.lesson?.summary} @click=${() => goToLesson(context, first?.name)}>
      New here? Take the first lesson
    </button>
    ${iconButton("close", "Dismiss the offer of a lesson", () => updateProgress(context.store, { invited: true }))}
  </div>`;
}
