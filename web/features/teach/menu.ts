import { html } from "lit";
import type { Destination } from "../../state/store.ts";
import type { Context } from "../../ui/context.ts";
import { popover } from "../../ui/controls.ts";
import { isShown } from "../../ui/part.ts";

const WAYS: [label: string, help: string, to: Destination][] = [
  ["Make a challenge", "A graded task that starts from this run.", { view: "make" }],
  ["Write a lesson", "Steps with your own words and questions.", { view: "write", lesson: undefined, step: undefined }],
  ["Mark answers", "From files, a zip or links to a sheet of marks.", { view: "mark" }],
];

/** A packed page has its script inside it, and no side files. */
const isPacked = !(document.currentScript as HTMLScriptElement | null)?.src;

/** A page that was packed or framed for a class, or that hides the way to other views, is for students. */
export const isForTeachers = (context: Context) =>
  !!context.address && !isPacked && parent === window && isShown(context, "views") && isShown(context, "share");

export function teachMenu(context: Context): unknown {
  if (!isForTeachers(context)) return;
  // Going at once would remove the button before the browser has closed the menu for it.
  const go = (to: Destination) => setTimeout(() => context.store.navigate(to));
  const way = ([label, help, to]: (typeof WAYS)[number]) =>
    html`<button popovertarget="teach" popovertargetaction="hide" @click=${() => go(to)}>${label}</button>
      <p class="note">${help}</p>`;
  const help = "Make a challenge, write a lesson, or mark a class's answers.";
  const content = () => html`<div class="ways-to-teach">${WAYS.map(way)}</div>`;
  return popover(context, { id: "teach", label: "Teach", help, look: "quiet", face: "Teach", content });
}
