import type { Context } from "./context.ts";

/** Scrolls to what a click has asked for, once it is drawn. Nothing else may call this, since it moves a host page too. */
export function reveal({ root }: Context, selector: string, block: ScrollLogicalPosition = "nearest"): void {
  void root.host.ready.then(() => root.querySelector(selector)?.scrollIntoView({ block }));
}
