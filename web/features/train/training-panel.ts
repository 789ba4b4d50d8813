import { html, nothing } from "lit";
import { type Context, entryOf } from "../../ui/context.ts";
import { helpButton, numberField, popover } from "../../ui/controls.ts";
import type { Topic } from "../../ui/help.ts";
import { icon } from "../../ui/icons.ts";
import { areLocked, folded, isShown, part } from "../../ui/part.ts";
import { pointable } from "../../ui/pointing.ts";
import { formulaButtons } from "../formula/data.ts";
import { midRunFields, restartingFields } from "./training-fields.ts";

/** The entries of the help for the controls that have other than one, under their own name. */
const TOPICS: Record<string, Topic[]> = {
  init: ["init", "initScale", "initBias"],
  stop: ["stop", "patience"],
  optimizerOptions: [],
};

const IN_SIGHT = 4;

function summary(context: Context): unknown[] {
  const { optimizer, batchSize } = context.state.settings;
  const words = {
    optimizer: entryOf(context.catalog.optimizers, optimizer.kind).label,
    learningRate: `learning rate ${optimizer.learningRate}`,
    batchSize: `batch size ${batchSize}`,
  };
  return Object.entries(words).map(([name, text]) => isShown(context, name) && text);
}

export function trainingPanel(context: Context): unknown {
  const { store, state } = context;
  const restarting = restartingFields(context);
  const fields = { ...midRunFields(context), ...restarting };
  const names = Object.keys(fields).filter((name) => isShown(context, name));
  const show = (some: string[]) => some.map((name) => part(context, name, fields[name] as () => unknown));
  // Where a teacher has hidden the usual ones, those that are left come out from behind More.
  const rest = names.slice(IN_SIGHT);
  const seed = () => numberField("seedNumber", state.experiment.seed, (typed) => store.edit({ seed: typed }), "1");
  const more = popover(context, {
    id: "more",
    label: "More training settings",
    look: "",
    face: html`${icon("sliders")}More`,
    content: () => html`<div class="more">
      ${show(rest.filter((name) => !restarting[name]))}
      <p class="note">Changing any of these starts the run again:</p>
      ${show(rest.filter((name) => restarting[name]))}${part(context, "seed", seed)}${formulaButtons(context)}
    </div>`,
  });
  const topics = names.flatMap((name) => TOPICS[name] ?? (name as Topic));
  const panel = html`<section class="panel training" aria-label="Training">
    <div class="fields">
      ${show(names.slice(0, IN_SIGHT))}
      <div class="actions">${rest.length > 0 ? pointable(context, rest, more) : nothing}${helpButton(context, "training", topics)}</div>
    </div>
  </section>`;
  return areLocked(context, names) ? folded("Training", summary(context), panel) : panel;
}
