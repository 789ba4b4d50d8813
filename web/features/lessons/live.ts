import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { type Setup, toAttributes } from "../../../bindings/src/setup.ts";
import type { Context } from "../../ui/context.ts";
import { isShown } from "../../ui/part.ts";

/**
 * A playground of the lesson's own, which leaves the user's experiment alone. It lasts while `scene` stays the same,
 * so that an explanation stands beside the student's own result. Its events are not composed, and end at our root.
 */
export function livePart({ palette }: Context, scene: string, setup: Setup): unknown {
  const { experiment, compare, hide, open } = Object.fromEntries(toAttributes(setup));
  return keyed(
    scene,
    html`<mlp-playground theme=${palette.dark ? "dark" : "light"} experiment=${experiment} compare=${compare ?? nothing}
      hide=${hide} open=${open ?? nothing}></mlp-playground>`,
  );
}

/** Takes the experiment, as the student has left it, to the view that has all of its controls. */
export function openInFull(context: Context, { experiment, compare }: Setup): unknown {
  const { store, state } = context;
  if (!isShown(context, "views") || state.fixed.length > 0 || state.challenge) return nothing;
  const open = async ({ currentTarget }: Event) => {
    const live = (currentTarget as Element).closest(".lessons")?.querySelector("mlp-playground");
    await live?.ready;
    if (!live?.experiment) return;
    // The student may have opened one of a comparison's runs, which is not its base.
    if (compare) store.open(store.runtime.engine.complete(experiment), { view: "compare", compare });
    else store.open(live.experiment, { view: "train" });
  };
  return html`<button class="quiet full" title="Replaces your own experiment with this one, and shows every control."
    @click=${open}>Open in ${compare ? "Compare" : "Train"}</button>`;
}
