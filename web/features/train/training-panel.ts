import { html, nothing, type TemplateResult } from "lit";
import type { Goal, Measure, Plane } from "../../../bindings/src/types/index.ts";
import { type Context, entryOf } from "../../ui/context.ts";
import { checkbox, helpButton, numberField, numberSelect, popover, select } from "../../ui/controls.ts";
import type { Topic } from "../../ui/help.ts";
import { icon } from "../../ui/icons.ts";
import { isShown, part } from "../../ui/part.ts";
import { standardizeBox } from "./data-panel.ts";

export function goalControls(
  { catalog }: Context,
  goal: Goal | undefined,
  plane: Plane | undefined,
  setGoal: (goal: Goal) => void,
): TemplateResult {
  const [name, level] = (Object.entries(goal ?? {})[0] ?? []) as [Measure?, number?];
  const choices = catalog.goals.map((entry) => ({
    ...entry,
    disabled: (entry.isAccuracy && plane?.classes.length === 0) || (entry.onTest && plane?.test.count === 0),
  }));
  const choose = (chosen: string) => setGoal(chosen ? { [chosen]: entryOf(catalog.goals, chosen).suggested } : {});
  const levelField = (measure: Measure, value: number) => {
    const { isAccuracy } = entryOf(catalog.goals, measure);
    const scale = isAccuracy ? 100 : 1;
    const about = { label: isAccuracy ? "At least, %" : "At most", help: "The level that counts as converged." };
    const set = (typed: number) => setGoal({ ...goal, [measure]: Number((typed / scale).toPrecision(12)) });
    return numberField(about, Number((value * scale).toPrecision(12)), set);
  };
  return html`${select("goal", [{ name: "", label: "None" }, ...choices], name ?? "", choose)}
    ${name && level !== undefined ? levelField(name, level) : nothing}`;
}

type Fields = Record<string, () => unknown>;

/** Settings that change in the middle of a run, by the names of their controls. The first four are in plain sight. */
function midRunFields(context: Context): Fields {
  const { store, state, catalog } = context;
  const { optimizer, batchSize, l1, l2 } = state.settings;
  const { ranges } = catalog;
  const setOptimizer = (change: Partial<typeof optimizer>) => store.edit({ optimizer: change });
  return {
    optimizer: () => select("optimizer", catalog.optimizers, optimizer.kind, (kind) => setOptimizer({ kind })),
    learningRate: () =>
      numberSelect("learningRate", ranges.learningRate, optimizer.learningRate, (learningRate) =>
        setOptimizer({ learningRate }),
      ),
    batchSize: () => numberSelect("batchSize", ranges.batchSize, batchSize, (size) => store.edit({ batchSize: size })),
    goal: () => goalControls(context, state.settings.goal, state.shown?.plane, (goal) => store.edit({ goal })),
    l1: () => numberSelect("l1", ranges.penalty, l1, (rate) => store.edit({ l1: rate })),
    l2: () => numberSelect("l2", ranges.penalty, l2, (rate) => store.edit({ l2: rate })),
  };
}

function restartingFields(context: Context): Fields {
  const { store, state, catalog } = context;
  const { experiment } = state;
  const { init } = experiment;
  const biases = [...new Set([0, 0.1, "random", init.bias])].map((bias) => ({
    name: String(bias),
    label: bias === "random" ? "Random" : String(bias),
  }));
  const setBias = (name: string) => store.edit({ init: { ...init, bias: name === "random" ? name : Number(name) } });
  return {
    loss: () => select("loss", catalog.losses, experiment.loss, (loss) => store.edit({ loss })),
    init: () => [
      select("init", catalog.initializers, init.kind, (kind) => store.edit({ init: { ...init, kind } })),
      numberField("initScale", init.scale, (scale) => store.edit({ init: { ...init, scale } })),
      select("initBias", biases, String(init.bias), setBias),
    ],
    shuffle: () => checkbox("shuffle", experiment.shuffle, (shuffle) => store.edit({ shuffle })),
    standardize: () => standardizeBox(context),
  };
}

const IN_SIGHT = 4;

export function trainingPanel(context: Context): TemplateResult {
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
      ${show(rest.filter((name) => restarting[name]))}${part(context, "seed", seed)}
    </div>`,
  });
  const topics = names.flatMap((name) => (name === "init" ? [name, "initScale", "initBias"] : [name])) as Topic[];
  return html`<section class="panel training" aria-label="Training">
    <div class="fields">
      ${show(names.slice(0, IN_SIGHT))}
      <div class="actions">${rest.length > 0 ? more : nothing}${helpButton(context, "training", topics)}</div>
    </div>
  </section>`;
}
