import { html, nothing } from "lit";
import type { Context } from "./context.ts";
import { pointable } from "./pointing.ts";

export const isShown = ({ state }: Context, name: string): boolean => !state.hidden.has(name);

/** Whether the user can reach this control and change it. */
export const isFree = ({ state }: Context, name: string): boolean => !state.hidden.has(name) && !state.locked.has(name);

/** A control that `hide` and `lock` know by this name. */
export function part(context: Context, name: string, content: () => unknown): unknown {
  if (!isShown(context, name)) return nothing;
  const control = pointable(context, [name], content());
  return isFree(context, name) ? control : html`<fieldset class="locked" disabled>${control}</fieldset>`;
}

/** A panel that `hide` knows by this name. Locking it locks the controls in it. */
export function panel(context: Context, name: string, content: (context: Context) => unknown): unknown {
  return isShown(context, name) ? pointable(context, [name], content(context)) : nothing;
}

/** Whether none of these controls can be changed, and some of them are shown all the same. */
export function areLocked(context: Context, names: string[]): boolean {
  return names.some((name) => isShown(context, name)) && !names.some((name) => isFree(context, name));
}

/** A panel that is wholly locked, as one line that names its settings. It opens to show them. */
export function folded(title: string, settings: unknown[], body: unknown): unknown {
  return html`<details class="folded">
    <summary><b>${title}</b> <span class="note">Locked: ${settings.filter(Boolean).join(", ")}</span></summary>${body}
  </details>`;
}

/** Whether a teacher's view is on show. The run in Train is then out of sight, and not what to share or export. */
export const isTeaching = ({ state }: Context): boolean => ["make", "mark", "write"].includes(state.view);
