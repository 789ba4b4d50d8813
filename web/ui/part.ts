import { html, nothing } from "lit";
import type { Context } from "./context.ts";

export const isShown = ({ state }: Context, name: string): boolean => !state.hidden.has(name);

/** Whether the user can reach this control and change it. */
export const isFree = ({ state }: Context, name: string): boolean => !state.hidden.has(name) && !state.locked.has(name);

/** A control that `hide` and `lock` know by this name. */
export function part(context: Context, name: string, content: () => unknown): unknown {
  if (!isShown(context, name)) return nothing;
  return isFree(context, name) ? content() : html`<fieldset class="locked" disabled>${content()}</fieldset>`;
}

/** A panel that `hide` knows by this name. Locking it locks the controls in it. */
export function panel(context: Context, name: string, content: (context: Context) => unknown): unknown {
  return isShown(context, name) ? content(context) : nothing;
}
