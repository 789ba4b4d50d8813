import { html } from "lit";
import type { Destination } from "../../state/store.ts";
import type { Context } from "../../ui/context.ts";
import { popover } from "../../ui/controls.ts";
import { isShown } from "../../ui/part.ts";

const WAYS: [label: string, help: string, to: Destination][] = [
  ["Make a challenge", "A graded task that starts from this run.", { view: "make" }],
  ["Write a lesson", "Steps with your own words and questions.", { view: "lessons", lesson: undefined }],
  ["Mark answers", "From files, a zip or links to a sheet of marks.", { view: "mark" }],
];

/** A packed page has its script inside it, and no side files. */
const isPacked = !(document.currentScript as HTMLScriptElement | null)?.src;

/** A page that was packed or framed for a class, or that hides the way to other views, is for students. */
const isForTeachers = (context: Context) =>
  !!context.address && !isPacked && parent === window && isShown(context, "views") && isShown(context, "share");

/** The buttons that lead to the teacher's views, for a menu or a dialog. */
export function waysToTeach(context: Context): unknown {
  const go = ({ target }: Event, to: Destination) => {
    const panel = (target as Element).closest("dialog, [popover]") as HTMLElement;
    if (panel instanceof HTMLDialogElement) panel.close();
    else panel.hidePopover();
    context.store.navigate(to);
  };
  const way = ([label, help, to]: (typeof WAYS)[number]) =>
    html`<button aria-label=${label} title=${help} @click=${(event: Event) => go(event, to)}>
      <b>${label}</b><span class="note">${help}</span>
    </button>`;
  return isForTeachers(context) ? html`<div class="ways-to-teach">${WAYS.map(way)}</div>` : undefined;
}

export function teachMenu(context: Context): unknown {
  if (!isForTeachers(context)) return;
  const help = "Make a challenge, write a lesson, or mark a class's answers.";
  const content = () => waysToTeach(context);
  return popover(context, { id: "teach", label: "Teach", help, look: "quiet", face: "Teach", content });
}
