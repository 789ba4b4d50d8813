// The training settings' controls, by the names that `hide` and `lock` know them by.

import { html, nothing } from "lit";
import type { Experiment, Schedule, Stop } from "../../../bindings/src/types/index.ts";
import { type Context, entryOf } from "../../ui/context.ts";
import { checkbox, numberField, numberSelect, select, shareSlider } from "../../ui/controls.ts";
import { standardizeBox } from "./data-panel.ts";
import { goalControls } from "./goal-controls.ts";

export type Fields = Record<string, () => unknown>;

function optimizerOptions({ store, state, catalog }: Context): unknown {
  const optimizer: Record<string, unknown> = state.settings.optimizer as never;
  return entryOf(catalog.optimizers, state.settings.optimizer.kind).options.map((option) =>
    numberSelect(
      { label: option.label, help: option.description },
      option.isShare ? catalog.ranges.share : catalog.ranges.penalty,
      Number(optimizer[option.name] ?? option.default),
      (value) => store.edit({ optimizer: { [option.name]: value } }),
    ),
  );
}

function scheduleControls({ store, state, catalog }: Context): unknown {
  const { schedule = { kind: "constant" } } = state.settings;
  const { epochs, factor } = catalog.ranges;
  const set = (change: object) => store.edit({ schedule: { ...schedule, ...change } });
  return html`<div class="line">
    ${select("schedule", catalog.schedules, schedule.kind, (kind) => store.edit({ schedule: kind as Schedule["kind"] }))}
    ${
      schedule.kind === "step"
        ? [
            numberSelect("stepEvery", epochs, schedule.every, (every) => set({ every })),
            numberSelect("stepFactor", factor, schedule.factor, (chosen) => set({ factor: chosen })),
          ]
        : nothing
    }
    ${schedule.kind === "cosine" ? numberSelect("cosineEpochs", epochs, schedule.epochs, (chosen) => set({ epochs: chosen })) : nothing}
  </div>`;
}

function stopControls({ store, state, catalog }: Context): unknown {
  const { stop = {} } = state.settings;
  const canValidate = (state.shown?.plane.validationRows ?? 0) > 0;
  const menu = (key: keyof Stop, topic: "stop" | "patience") =>
    numberSelect(
      topic,
      [0, ...catalog.ranges[key]],
      stop[key] ?? 0,
      (value) => store.edit({ stop: { ...stop, [key]: value || undefined } }),
      { 0: key === "epochs" ? "Never" : "Off" },
    );
  return html`<div class="line">
    ${menu("epochs", "stop")}<fieldset class="locked" ?disabled=${!canValidate}>${menu("patience", "patience")}</fieldset>
    ${canValidate ? nothing : html`<p class="caption">Early stopping needs a validation share.</p>`}
  </div>`;
}

/** Settings that change in the middle of a run. The first four are in plain sight. */
export function midRunFields(context: Context): Fields {
  const { store, state, catalog } = context;
  const { optimizer, batchSize, l1, l2, clip = 0 } = state.settings;
  const { ranges } = catalog;
  const setOptimizer = (change: Partial<typeof optimizer>) => store.edit({ optimizer: change });
  const hasOptions = entryOf(catalog.optimizers, optimizer.kind).options.length > 0;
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
    clip: () => numberSelect("clip", ranges.clip, clip, (norm) => store.edit({ clip: norm }), { 0: "Off" }),
    ...(hasOptions && { optimizerOptions: () => html`<div class="line">${optimizerOptions(context)}</div>` }),
    schedule: () => scheduleControls(context),
    stop: () => stopControls(context),
  };
}

function shareOfData({ store, state, catalog }: Context, key: "validationFraction" | "labelNoise"): unknown {
  const { data } = state.experiment;
  // A validation share that the user chooses takes the place of a table's own validation rows.
  const split = "split" in data && key === "validationFraction" && data.split;
  const rest = split && { split: split.map((part) => (part === "test" ? part : "train")) };
  return shareSlider(key, {
    value: data[key] ?? 0,
    range: catalog.ranges[key],
    disabled: catalog.datasets.some(({ name, fixed }) => name === data.kind && fixed),
    set: (share, dragging) => store.edit({ data: { ...data, ...rest, [key]: share } } as Experiment, { dragging }),
  });
}

/** Settings that start the run again. */
export function restartingFields(context: Context): Fields {
  const { store, state, catalog } = context;
  const { experiment } = state;
  const { init } = experiment;
  const classifies = state.shown?.plane.classes.length !== 0;
  const balance = (isOn: boolean) => store.edit({ classWeights: isOn ? "balanced" : "none" });
  return {
    validationFraction: () => shareOfData(context, "validationFraction"),
    ...(classifies && { labelNoise: () => shareOfData(context, "labelNoise") }),
    loss: () => select("loss", catalog.losses, experiment.loss, (loss) => store.edit({ loss })),
    init: () => html`<div class="line">
      ${select("init", catalog.initializers, init.kind, (kind) => store.edit({ init: { ...init, kind } }))}
      ${numberField("initScale", init.scale, (scale) => store.edit({ init: { ...init, scale } }))}
      ${numberSelect("initBias", [0, 0.1, "random"], init.bias, (bias) => store.edit({ init: { ...init, bias } }), { random: "Random" })}
    </div>`,
    shuffle: () => checkbox("shuffle", experiment.shuffle, (shuffle) => store.edit({ shuffle })),
    ...(experiment.data.standardize !== undefined && { standardize: () => standardizeBox(context) }),
    ...(classifies && {
      classWeights: () => checkbox("classWeights", experiment.classWeights === "balanced", balance),
    }),
  };
}
